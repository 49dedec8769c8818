//! The statement that was running when a C or C++ program died. This needs no sanitizer.

use gabarito_message::{Message, msg};
use gabarito_runner::{Ending, signal_name};

use crate::code::Code;
use crate::evidence::{Case, Stop};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    codes: &[Code::DivisionByZero, Code::BadPointer, Code::StoppedHere],
    stage: Stage::Ending,
    needs: &[Need::Profile],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let ending @ Ending::Signalled(signal) = case.trial.execution.ending else { return };
    let crashed = case.profile().filter(|profile| profile.stop == Stop::Crashed && profile.execution.ending == ending);
    let Some(statement) = crashed.and_then(|profile| profile.last) else { return };
    let finding = match signal_name(signal).as_str() {
        "SIGFPE" => Finding::note(Code::DivisionByZero, wording::division_by_zero()),
        "SIGSEGV" => Finding::note(Code::BadPointer, foreign_memory()),
        _ => Finding::note(Code::StoppedHere, wording::stopped_here()),
    };
    findings.add(Proof::Observed, finding.at(statement));
}

fn foreign_memory() -> Message {
    msg!(
        "The program crashed here, on memory that is not its own: look at this line's indexes and pointers.",
        "O programa quebrou aqui, em memória que não é dele: confira os índices e ponteiros desta linha."
    )
}
