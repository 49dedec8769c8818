//! The way that a wrong value took: the line that printed it, and the statements or the test behind that.

use gabarito_judge::compare::{number, readable};
use gabarito_message::{Message, msg};
use gabarito_syntax::{Kind, Node};

use super::steps::{self, Step};
use crate::code::Code;
use crate::evidence::{Case, History, Role, Value};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::values::{giver, shown, true_or_false, truth, with_operands};

pub static RULE: Rule = Rule {
    codes: &[Code::ChosenBy, Code::PrintedBy, Code::ComputedBy],
    stage: Stage::LastResort,
    needs: &[Need::Profile],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(byte) = case.blame.byte().filter(|_| case.faithful_profile().is_some()) else { return };
    let printer = case.printer();
    if printer.is_none() && case.last_printer().is_some() {
        return;
    }
    let trail = case.history().filter(|history| history.is_whole()).and_then(|history| {
        let end = history.values().partition_point(|value| value.printed <= byte);
        follow(case, history, end, printer, byte)
    });
    if let Some(finding) = trail.or_else(|| Some(Finding::note(Code::PrintedBy, only_printed()).at(printer?))) {
        findings.add(Proof::Trail, finding);
    }
}

/// `end` is how many values the run had had when it printed the wrong byte.
fn follow<'a>(
    case: &Case<'a>,
    history: &History<'a>,
    end: usize,
    printer: Option<Node<'a>>,
    byte: usize,
) -> Option<Finding> {
    let is_wrong = |value: &Value<'a>| spells(value, &case.trial.execution.stdout, byte);
    let Some(printer) = printer else {
        // A driver prints what the student's function returned.
        let last = end.checked_sub(1).filter(|&last| history.values()[last].role == Role::Return)?;
        let result = &history.values()[last];
        if result.node.find(Kind::Name).is_empty() {
            return chosen(history, last, result.node, false);
        }
        return is_wrong(result).then(|| computed(history, &steps::back_from(case, history, last)))?;
    };
    let reads = history.reads_before(end, printer);
    if reads.is_empty() {
        return printer
            .find(Kind::Name)
            .iter()
            .all(|name| case.subject.variables.origin(*name).is_none())
            .then(|| chosen(history, end, printer, true))?;
    }
    // Of two that have the wrong text, either may be the right one.
    let mut wrong: Vec<_> = reads.iter().filter(|(_, read)| is_wrong(read) && is_printed_whole(read.node)).collect();
    wrong.dedup_by_key(|(_, read)| read.node.text());
    let followed =
        if let [(index, _)] = wrong[..] { computed(history, &steps::back_from(case, history, *index)) } else { None };
    followed
        .or_else(|| Some(Finding::note(Code::PrintedBy, printed(&with_operands(history, end, printer))).at(printer)))
}

/// Whether it goes to the output as it is, and is no part of a calculation.
fn is_printed_whole(read: Node<'_>) -> bool {
    read.parent().is_some_and(|up| match up.kind() {
        Kind::Binary => up.operator() == "<<" || !up.find(Kind::String).is_empty(),
        Kind::Index => false,
        _ => true,
    })
}

/// Whether the value is what the output has at this byte: its word, or its whole line.
fn spells(value: &Value<'_>, output: &[u8], byte: usize) -> bool {
    let around = |is_gap: fn(&u8) -> bool| {
        let start = output[..byte].iter().rposition(is_gap).map_or(0, |gap| gap + 1);
        readable(output[start..].split(is_gap).next().unwrap_or_default()).into_owned()
    };
    let text = value.text.trim_matches(['\'', '"']);
    if [around(|byte| *byte == b'\n'), around(u8::is_ascii_whitespace)].iter().any(|printed| printed == text) {
        return !text.is_empty();
    }
    let printed = around(|byte| !byte.is_ascii_digit() && !b"-.".contains(byte));
    let decimals = printed.trim_end_matches('.').split_once('.').map_or(0, |(_, decimals)| decimals.len());
    number(text.as_bytes()).is_some_and(|value| format!("{value:.decimals$}") == printed.trim_end_matches('.'))
}

/// The last test before a line that gives a fixed text.
fn chosen<'a>(history: &History<'a>, end: usize, line: Node<'a>, prints: bool) -> Option<Finding> {
    let index = history.values()[..end].iter().rposition(|value| value.role == Role::Test)?;
    let test = &history.values()[index];
    let branch = test.node.statement().filter(|statement| statement.is(Kind::If))?;
    if !branch.chain_start().contains(line) {
        return None;
    }
    let result = if prints {
        msg!("printed the first wrong text", "imprimiu o primeiro texto errado")
    } else {
        msg!("returned the wrong result", "retornou o resultado errado")
    };
    let message = msg!(locale =>
        "This condition was {}{}, and that led to line {}, which {}.",
        "Esta condição foi {}{}, e isso levou à linha {}, que {}.",
        true_or_false(truth(test)).get(locale), with_operands(history, index, test.node).get(locale), line.line(), result.get(locale)
    );
    Some(Finding::note(Code::ChosenBy, message).at(test.node))
}

/// `steps` go back in time.
fn computed<'a>(history: &History<'a>, steps: &[Step<'_, 'a>]) -> Option<Finding> {
    let wrong = shown(steps.first()?.value)?;
    // What only passed the value on is right, as far as is known.
    let source = steps.iter().find(|step| !step.only_passes_on)?;
    if let Some((test, change)) = steps::blocked_change(history, source) {
        let message = msg!(
            "{} still has its first value, {wrong}: this condition never let line {} change it.",
            "{} ainda tem o valor inicial, {wrong}: esta condição nunca deixou a linha {} mudá-lo.",
            source.value.node.shown(),
            change.line()
        );
        return Some(Finding::note(Code::ComputedBy, message).with("name", source.value.node.text()).at(test));
    }
    let told: Vec<Message> = steps.iter().rev().filter_map(|step| tell(history, step)).collect();
    let message = msg!(locale =>
        "The wrong value, {wrong}, came this way: {}.",
        "O valor errado, {wrong}, veio por este caminho: {}.",
        Vec::from_iter(told.iter().map(|step| step.get(locale))).join("; ")
    );
    let place = source.value.node;
    let finding = Finding::note(Code::ComputedBy, message).with("name", place.base_name().map(Node::text));
    Some(finding.at(if source.value.role == Role::Write { giver(place) } else { place }))
}

fn tell<'a>(history: &History<'a>, step: &Step<'_, 'a>) -> Option<Message> {
    let Value { node, role, .. } = *step.value;
    let (line, value) = (node.line(), shown(step.value)?);
    let operands =
        if step.only_passes_on { Message::default() } else { with_operands(history, step.index, step.maker()) };
    Some(match role {
        Role::Return => {
            msg!(locale => "line {line} returned {value}{}", "a linha {line} retornou {value}{}", operands.get(locale))
        }
        _ => msg!(locale =>
            "line {line} made {} {value}{}",
            "a linha {line} deixou {} valendo {value}{}",
            node.shown(), operands.get(locale)
        ),
    })
}

fn printed(operands: &Message) -> Message {
    msg!(locale =>
        "This line printed the first wrong value{}. It may only have passed on a mistake made earlier.",
        "Esta linha imprimiu o primeiro valor errado{}. Ela pode só ter repassado um erro cometido antes.",
        operands.get(locale)
    )
}

fn only_printed() -> Message {
    printed(&Message::default())
}
