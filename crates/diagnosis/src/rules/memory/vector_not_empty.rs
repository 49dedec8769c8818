//! `vector<int> v(n)`, and then `v.push_back(x)`.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family, Node};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::VectorNotEmpty],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let made_with_size = |call: Node<'a>| {
        let vector = case.subject.variables.meant_by(call.field("function")?.field("argument")?)?;
        Some((vector.name, vector.value.filter(|size| size.text().starts_with('('))?))
    };
    if let Some((name, size)) = case.subject.calls(regex!(r"\.push_back$")).into_iter().find_map(made_with_size) {
        let message = msg!(
            "{} starts with that many zeros, and push_back adds after them.",
            "{} já começa com essa quantidade de zeros, e push_back acrescenta depois deles.",
            name.shown()
        );
        findings.propose(Code::VectorNotEmpty, size, message, Edits::replacing(size, " "));
    }
}
