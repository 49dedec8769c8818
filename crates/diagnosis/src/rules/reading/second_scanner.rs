//! A second `Scanner` of `System.in`, which finds that the first has taken the input.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Family, Node};

use crate::code::Code;
use crate::evidence::{Case, Role};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::SecondScanner],
    stage: Stage::Ending,
    needs: &[Need::Language(&[Family::Java]), Need::Profile],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(exception) = case.trial.exception.as_ref().filter(|found| found.name == "NoSuchElementException") else {
        return;
    };
    let times_made = |made: Node<'a>| match made.statement() {
        Some(statement) => case.profile().and_then(|profile| profile.times(statement, Role::Statement)).unwrap_or(0),
        // A field's.
        None => 1,
    };
    let mut scanners = case.subject.find("object_creation_expression");
    scanners.retain(|made| regex!(r"Scanner\s*\(\s*System.in").is_match(made.text()));
    if scanners.into_iter().map(times_made).sum::<u64>() > 1 {
        let message = msg!(
            "The program makes more than one Scanner for System.in. The first takes the input ahead of time, and this one finds nothing left: use just one.",
            "O programa cria mais de um Scanner para System.in. O primeiro pega a entrada adiantado, e este não encontra mais nada: use um só."
        );
        let node = case.subject.innermost(&exception.frames);
        findings.add(Proof::Confirmed, Finding::note(Code::SecondScanner, message).at(node));
    }
}
