//! `==` between two Strings of Java.

use gabarito_message::msg;
use gabarito_syntax::{Edits, Family, Kind, Node};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::TextComparedByAddress],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::Java])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let is_string = |side: &Node<'a>| {
        let whole = case.subject.variables.indexed_by(*side);
        side.is(Kind::String) || whole.is_some_and(|(variable, _)| variable.type_name.starts_with("String"))
    };
    let mut comparisons = case.subject.find(Kind::Binary);
    comparisons.retain(|node| ["==", "!="].contains(&node.operator()) && !node.text().ends_with("null"));
    comparisons.retain(|node| node.children().iter().any(is_string));
    let Some(&first) = comparisons.iter().find(|node| case.may_have_run(**node)) else { return };
    let mut edits = Edits::default();
    for node in comparisons {
        let not = if node.operator() == "!=" { "!" } else { "" };
        edits.replace(
            node,
            format!("{not}java.util.Objects.equals({},{})", node.field_text("left"), node.field_text("right")),
        );
    }
    let message = msg!(
        "`==` asks whether two Strings are the same object, and not whether they have the same letters: that is equals().",
        "`==` pergunta se duas Strings são o mesmo objeto, e não se têm as mesmas letras: para isso há equals()."
    );
    findings.propose(Code::TextComparedByAddress, first, message, edits);
}
