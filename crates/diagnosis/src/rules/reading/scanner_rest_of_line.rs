//! Java's `nextLine()` right after `nextInt()`.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::LeftoverNewline],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::Java])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let (lines, tokens): (Vec<_>, Vec<_>) =
        case.subject.calls(regex!(r"\bnext\w*$")).into_iter().partition(|call| call.field_text("name") == "nextLine");
    if tokens.is_empty() {
        return;
    }
    for call in lines.into_iter().filter(|call| !call.is_discarded()) {
        let Some(scanner) = call.field("object") else { continue };
        let message = msg!(
            "nextLine() after nextInt() or next() reads the empty rest of that line, and not the next one.",
            "nextLine() depois de nextInt() ou next() lê o resto vazio daquela linha, e não a próxima."
        );
        findings.propose(Code::LeftoverNewline, call, message, Edits::wrapping(scanner, "", r#".skip("[ \\t]*\\R?")"#));
    }
}
