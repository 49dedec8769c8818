//! What Python's bare `except:` caught, if that is where the output ended.

use gabarito_message::{clipped, msg};
use gabarito_runner::Mode;
use gabarito_syntax::{Edits, Family};

use super::meanings::explain;
use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::HiddenException],
    stage: Stage::Ending,
    needs: &[Need::Language(&[Family::Python])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    if case.trial.exception.is_none()
        && case.ends_early()
        && let Some(finding) = hidden(case)
    {
        findings.add(Proof::Confirmed, finding);
    }
}

fn hidden(case: &Case<'_>) -> Option<Finding> {
    let subject = case.subject;
    let mut bare = subject.find("except_clause");
    bare.retain(|clause| clause.children().len() == 1);
    let line = bare.first()?.line();
    // The copy catches only the end of the input, which is what such a clause is mostly for.
    let mut edits = Edits::default();
    for keyword in bare.iter().filter_map(|clause| clause.descendants().nth(1)) {
        edits.wrap(keyword, "", " EOFError");
    }
    let program = subject.build(subject.sources().edited(&edits), Mode::Judge).ok()?;
    let execution = subject.run(&program, &case.trial.input).filter(|run| run.stdout == case.trial.execution.stdout)?;
    let exception = program.exception(&execution.stderr_text())?;
    let node = subject.innermost(&exception.frames)?;
    let meaning = explain(&exception, Some(node)).map(|finding| finding.message).unwrap_or_default();
    let message = msg!(locale =>
        "This line raises {}, and the bare `except` in line {line} hides it. {}",
        "Esta linha causa um {}, e o `except` sem tipo da linha {line} o esconde. {}",
        clipped(&exception.name, 40), meaning.get(locale)
    );
    Some(Finding::defect(Code::HiddenException, message).at(node))
}
