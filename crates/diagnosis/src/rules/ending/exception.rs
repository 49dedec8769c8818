//! The line of an uncaught exception, and what it means.

use gabarito_syntax::{Location, Node};

use super::meanings::{MEANINGS, explain};
use crate::code::Code;
use crate::evidence::{Case, Stop};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    codes: &CODES,
    stage: Stage::Ending,
    needs: &[Need::Absent(Code::SecondScanner)],
    check: Examine::Run(check),
};
const CODES: [Code; MEANINGS.len() + 1] = crate::rules::meanings::codes(MEANINGS, Code::StoppedHere);
const EFFECTS: [Code; 8] = [
    Code::WrongType,
    Code::IndexOutside,
    Code::EndlessRecursion,
    Code::EmptyCollection,
    Code::NullPointer,
    Code::MissingKey,
    Code::DivisionByZero,
    Code::StoppedHere,
];

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(exception) = &case.trial.exception else { return };
    // C++ has no stack trace.
    let running = || case.profile().filter(|profile| profile.stop == Stop::Crashed)?.last;
    let node = case.subject.innermost(&exception.frames).or_else(running);
    // A language with no grammar here has lines, and no statements.
    let line = || exception.frames.iter().find_map(|(path, line)| Location::of_line(case.subject.file(path)?, *line));
    let location = node.and_then(Node::location).or_else(line);
    let finding = match explain(exception, node) {
        Some(finding) => finding,
        None if location.is_some() => {
            Finding::note(Code::StoppedHere, wording::stopped_here()).with("kind", &exception.name)
        }
        None => return,
    };
    // Where it stopped says less than the change that mends it, unless the exception itself names the mistake.
    let is_only_an_effect = EFFECTS.contains(&finding.code) && findings.has(Code::SmallChange);
    findings.add(if is_only_an_effect { Proof::Observed } else { Proof::Confirmed }, finding.located(location));
}
