//! `%I64d`, which only Windows knows.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family, conversions};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::c_formats;

pub static RULE: Rule = Rule {
    codes: &[Code::WindowsFormat],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let calls = case.subject.calls(regex!("f$"));
    let mut all = calls.iter().flat_map(|call| conversions(*call));
    let Some(first) = all.find(|conversion| conversion.text().contains("I64")) else { return };
    let mut edits = Edits::default();
    c_formats::rewrite(&calls, &mut edits, |old| Some(old.text().replace("I64", "ll")));
    let message = msg!("`%I64d` works only on Windows: use `%lld`.", "`%I64d` só funciona no Windows: use `%lld`.");
    findings.propose(Code::WindowsFormat, first.format, message, edits);
}
