//! `x ^ 2` for a square.

use gabarito_message::msg;
use gabarito_syntax::{Edits, Family, Kind};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::CaretAsPower], stage: Stage::Slip, needs: &[], check: Examine::Run(check) };

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    // What the copy calls, and what the student is told of.
    let (function, right) = match case.subject.family() {
        Family::C => (Some("__builtin_pow"), "pow"),
        Family::Java => (Some("(int)Math.pow"), "Math.pow"),
        Family::JavaScript | Family::Python => (None, "**"),
        Family::Other => return,
    };
    let mut edits = Edits::default();
    let mut first_run = None;
    for operation in case.subject.find(Kind::Binary).into_iter().filter(|operation| operation.operator() == "^") {
        // `^` binds loosely, so the tree's operands hold more than the base and the exponent.
        let nearest = |side, inner| std::iter::successors(operation.field(side), |part| part.field(inner)).last();
        let Some((base, exponent)) = nearest("left", "right").zip(nearest("right", "left")) else { continue };
        let Some(caret) = operation.field("operator") else { continue };
        if let Some(function) = function {
            edits.wrap(base, format!("{function}("), "");
            edits.replace(caret, ",");
            edits.wrap(exponent, "", ")");
        } else {
            edits.replace(caret, "**");
        }
        if case.may_have_run(operation) {
            first_run.get_or_insert(caret);
        }
    }
    if let Some(caret) = first_run {
        let message = msg!(
            "`^` is not a power: it is the exclusive or of the bits, so 3 ^ 2 is 1. Multiply, or use `{right}`.",
            "`^` não é potência: é o ou exclusivo dos bits, e 3 ^ 2 dá 1. Multiplique, ou use `{right}`."
        );
        findings.propose(Code::CaretAsPower, caret, message, edits);
    }
}
