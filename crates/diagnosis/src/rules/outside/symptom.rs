//! What the failed run shows from outside, which is a fact whatever its cause is.

use gabarito_judge::compare::{readable, words};
use gabarito_message::{msg, quoted};
use gabarito_runner::Ending;

use crate::code::Code;
use crate::evidence::SYMPTOM_CODES;
use crate::evidence::{Blame, Case};
use crate::finding::{Finding, Level};
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule = Rule { codes: SYMPTOM_CODES, stage: Stage::Symptom, needs: &[], check: Examine::Run(check) };

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(mut symptom) = case.symptom.clone() else { return };
    // "Leap Year" for "Not Leap Year" is the other answer, and not this one with a word lost.
    if matches!(case.blame, Blame::Value(_)) && is_another_answer(case) {
        symptom.level = Level::Note;
    }
    if symptom.code == Code::NumberFormat {
        symptom = joined_numbers(case).unwrap_or(symptom);
    }
    let is_of_answer_file = matches!(symptom.code, Code::AnswerWhitespace | Code::AnswerNoBreakSpace);
    // A program that sleeps would sleep through every experiment.
    let sleeps = case.trial.execution.ending == Ending::WallLimit;
    findings.is_closed = case.subject.check.problem.running.uses_streams() && (is_of_answer_file || sleeps);
    findings.set_symptom(symptom);
}

/// `01` for `1` is no way of writing it, if its digits were printed apart.
fn joined_numbers(case: &Case<'_>) -> Option<Finding> {
    let output = &case.trial.execution.stdout;
    let byte = case.blame.byte()?;
    let start = output[..byte].iter().rposition(u8::is_ascii_whitespace).map_or(0, |gap| gap + 1);
    let word = words(&output[start..]).next()?;
    let prints = case.faithful_profile()?.prints.iter();
    let mut inside = prints.filter(|(_, bytes)| start < bytes.end && bytes.end < start + word.len());
    let (printer, first) = inside.next()?;
    let (before, after) = word.split_at(first.end - start);
    let [whole, before, after] = [word, before, after].map(|text| quoted(&readable(text)));
    let message = msg!(
        "{whole} is not one number: line {} prints {before}, and then {after} is printed with nothing between them.",
        "{whole} não é um número só: a linha {} imprime {before}, e depois {after} é impresso sem nada entre eles.",
        printer.line()
    );
    Some(Finding::pattern(Code::MissingSpace, message))
}

/// Whether the output is a line of words that some stored test has as its whole answer.
fn is_another_answer(case: &Case<'_>) -> bool {
    let line = case.trial.execution.stdout.trim_ascii();
    if line.contains(&b'\n') || !line.iter().any(u8::is_ascii_alphabetic) {
        return false;
    }
    let tests = case.subject.check.problem.visible_tests();
    let mut alike = tests.iter().take(50).filter(|test| test.answer.size() <= 2 * line.len() as u64 + 8);
    alike.any(|test| test.answer.text().is_ok_and(|answer| answer.trim().as_bytes() == line))
}
