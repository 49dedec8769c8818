//! Java's `next()` for a text that has spaces in it.

use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    codes: &[Code::StopsAtSpace],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::Java])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    for call in case.subject.calls(regex!(r"\.next$")).into_iter().filter(|call| call.arguments().is_empty()) {
        let whole_line = format!(r#"{}.skip("\\s*").nextLine()"#, call.field_text("object"));
        findings.propose(
            Code::StopsAtSpace,
            call,
            wording::stops_at_space("next()"),
            Edits::replacing(call, whole_line),
        );
    }
}
