//! `abs` on a real number.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::IntegerAbs],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let calls = case.subject.calls(regex!("^abs$"));
    let Some(&first) = calls.first().filter(|call| regex!(r"\b(?:float|double)\b").is_match(call.file.text())) else {
        return;
    };
    let mut edits = Edits::default();
    for name in calls.iter().filter_map(|call| call.field("function")) {
        edits.replace(name, "__builtin_fabs");
    }
    let message = msg!(
        "abs is for integers, and drops the fraction. For float and double there is fabs.",
        "abs é para inteiros, e descarta a fração. Para float e double existe fabs."
    );
    findings.propose(Code::IntegerAbs, first, message, edits);
}
