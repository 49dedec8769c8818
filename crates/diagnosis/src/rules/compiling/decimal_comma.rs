//! `float rate = 0,15;`.

use gabarito_message::msg;
use gabarito_runner::regex;

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::DecimalComma], stage: Stage::Compiling, needs: &[], check: Examine::Source(check) };

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let Some(error) = submission.compile_error() else { return };
    let has_comma = error.location.as_ref().is_some_and(|line| regex!(r"=[^=(]*\b\d+,\d").is_match(&line.text));
    if has_comma && error.text.contains("before numeric constant") {
        let message = msg!(
            "In code, decimals follow a point: 0.15, not 0,15.",
            "No código, as casas decimais vêm após um ponto: 0.15, e não 0,15."
        );
        findings.add(Proof::Confirmed, Finding::note(Code::DecimalComma, message).located(error.location));
    }
}
