//! JavaScript's `split("\n")` on an input that ends with a line break.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::EmptyLastLine],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::JavaScript])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    for call in case.subject.calls(regex!(r"\.split$")) {
        let text = call.field("function").and_then(|method| method.field("object"));
        if let Some(text) = text.filter(|_| call.field_text("arguments").contains("\\n")) {
            let message = msg!(
                "The input ends with a line break, so split gives one more line, an empty one. trim() before it removes that.",
                "A entrada termina com uma quebra de linha, então split dá uma linha a mais, vazia. Um trim() antes a remove."
            );
            findings.propose(Code::EmptyLastLine, call, message, Edits::wrapping(text, "", ".trimEnd()"));
        }
    }
}
