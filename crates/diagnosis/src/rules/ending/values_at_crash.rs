//! The values with which a division or an index went wrong, added to the finding that tells of it.

use gabarito_message::{Message, msg};
use gabarito_syntax::Node;

use crate::code::Code;
use crate::evidence::{Case, History, Role};
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::values::{listed, shown, truth};

pub static RULE: Rule = Rule { codes: &[], stage: Stage::Advice, needs: &[Need::Profile], check: Examine::Run(check) };

/// A `while` that has turned fewer times may well be right.
const MANY_TURNS: usize = 20;

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let has_crashed = case.trial.verdict == gabarito_judge::Verdict::RuntimeError;
    let Some(finding) = findings.strongest().filter(|_| has_crashed) else { return };
    let lacks_values = finding.code == Code::IndexOutside && !case.subject.family().is_typed();
    if finding.code != Code::DivisionByZero && !lacks_values {
        return;
    }
    let Some(history) = case.history().filter(|history| history.is_whole()) else { return };
    let last = history.values().last().filter(|value| value.role == Role::Read).and_then(|value| value.node.statement());
    let Some(statement) = last.filter(|it| finding.location.as_ref().is_some_and(|at| at.line == it.line())) else { return };
    for sentence in [operands(history, statement), unending_loop(history, statement)].into_iter().flatten() {
        finding.message = Message::new(|locale| format!("{} {}", finding.message.get(locale), sentence.get(locale)));
    }
}

fn operands<'a>(history: &History<'a>, statement: Node<'a>) -> Option<Message> {
    let reads = history.reads_before(history.values().len(), statement);
    let last = reads.iter().skip(reads.len().saturating_sub(3));
    let items: Vec<String> = last.filter_map(|(_, read)| Some(format!("{} = {}", read.node.shown(), shown(read)?))).collect();
    let values = listed(&items)?;
    Some(msg!(locale => "It ran with {}.", "A linha rodou com {}.", values.get(locale)))
}

fn unending_loop<'a>(history: &History<'a>, statement: Node<'a>) -> Option<Message> {
    let test = statement.outer_loop().filter(|looping| looping.keyword() == "while")?.condition()?;
    let outcomes: Vec<bool> = history.values().iter().filter(|it| it.role == Role::Test && it.node == test).map(truth).collect();
    let (turns, line) = (outcomes.len(), test.line());
    (turns >= MANY_TURNS && !outcomes.contains(&false)).then(|| {
        msg!(
            "It got that far because {}, in line {line}, was true all {turns} times and never ended the loop.",
            "Chegou a isso porque {}, na linha {line}, foi verdadeira todas as {turns} vezes e nunca encerrou o laço.",
            test.shown()
        )
    })
}
