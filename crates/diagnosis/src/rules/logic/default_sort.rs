//! JavaScript's `sort()` on numbers.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::DefaultSort],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::JavaScript])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    for call in case.subject.calls(regex!(r"\.sort$")).into_iter().filter(|call| call.arguments().is_empty()) {
        let Some(arguments) = call.field("arguments") else { continue };
        let message = msg!(
            "With no function to compare by, sort() orders numbers as text: 10 comes before 9.",
            "Sem uma função de comparação, sort() ordena números como texto: 10 vem antes de 9."
        );
        findings.propose(Code::DefaultSort, call, message, Edits::replacing(arguments, "((a,b)=>a-b)"));
    }
}
