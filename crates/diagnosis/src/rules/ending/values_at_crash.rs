//! The values with which a line crashed, added to the finding that tells of it.

use gabarito_message::{Message, msg};
use gabarito_syntax::{Kind, Node};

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
    let lacks_values = [Code::IndexOutside, Code::WrongType, Code::NullPointer].contains(&finding.code)
        && !case.subject.family().is_typed();
    if finding.code != Code::DivisionByZero && !lacks_values {
        return;
    }
    let Some(history) = case.history().filter(|history| history.is_whole()) else { return };
    let last =
        history.values().last().filter(|value| value.role == Role::Read).and_then(|value| value.node.statement());
    let Some(statement) = last.filter(|it| finding.location.as_ref().is_some_and(|at| at.line == it.line())) else {
        return;
    };
    if let Some(message) = missing_element(history, statement).filter(|_| finding.code == Code::IndexOutside) {
        finding.message = message;
        return;
    }
    for sentence in [operands(history, statement), unending_loop(history, statement)].into_iter().flatten() {
        finding.message = Message::new(|locale| format!("{} {}", finding.message.get(locale), sentence.get(locale)));
    }
}

/// The element that was being taken: the last one whose list was read, and that gave no value.
fn missing_element<'a>(history: &History<'a>, statement: Node<'a>) -> Option<Message> {
    let reads = history.reads_before(history.values().len(), statement);
    let value_of = |node: Node<'a>| {
        let mut latest = history.values().iter().rev().take_while(|value| value.role == Role::Read);
        latest.find(|value| value.node == node).filter(|_| !reads.is_empty())
    };
    let elements = statement.own_parts().into_iter().filter(|part| part.is(Kind::Index) && value_of(*part).is_none());
    let mut started = elements.filter_map(|element| Some((element, value_of(*element.children().first()?)?)));
    let (element, list) = started.next_back()?;
    let (name, content) = (list.node.shown(), shown(list)?);
    if ["[]", "()", "''"].contains(&content.as_str()) {
        return Some(msg!(
            "{name} is empty here, so {} does not exist. Either the empty case is not foreseen, or it should not be empty.",
            "{name} está vazio aqui, então {} não existe. Ou o caso vazio não foi previsto, ou ele não deveria estar vazio.",
            element.shown()
        ));
    }
    let index = *element.children().last()?;
    let parts = index.descendants().filter_map(|part| Some(format!("{} = {}", part.shown(), shown(value_of(part)?)?)));
    let values: Vec<String> = parts.take(2).chain([format!("{name} = {content}")]).collect();
    let values = listed(&values)?;
    Some(msg!(locale =>
        "{} does not exist, with {}. Places are counted from 0, so the last is the length minus 1.",
        "{} não existe, com {}. As posições começam em 0, então a última é o tamanho menos 1.",
        element.shown(), values.get(locale)
    ))
}

fn operands<'a>(history: &History<'a>, statement: Node<'a>) -> Option<Message> {
    let reads = history.reads_before(history.values().len(), statement);
    let last = reads.iter().skip(reads.len().saturating_sub(3));
    let items: Vec<String> =
        last.filter_map(|(_, read)| Some(format!("{} = {}", read.node.shown(), shown(read)?))).collect();
    let values = listed(&items)?;
    Some(msg!(locale => "It ran with {}.", "A linha rodou com {}.", values.get(locale)))
}

fn unending_loop<'a>(history: &History<'a>, statement: Node<'a>) -> Option<Message> {
    let test = statement.outer_loop().filter(|looping| looping.keyword() == "while")?.condition()?;
    let outcomes: Vec<bool> =
        history.values().iter().filter(|it| it.role == Role::Test && it.node == test).map(truth).collect();
    let (turns, line) = (outcomes.len(), test.line());
    (turns >= MANY_TURNS && !outcomes.contains(&false)).then(|| {
        msg!(
            "It got that far because {}, in line {line}, was true all {turns} times and never ended the loop.",
            "Chegou a isso porque {}, na linha {line}, foi verdadeira todas as {turns} vezes e nunca encerrou o laço.",
            test.shown()
        )
    })
}
