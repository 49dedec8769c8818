//! Slips of Python.

use gabarito_message::msg;

use super::common::{caret_as_power, integer_division, text_as_number, wrong_slash};
use super::slip::Slip;
use crate::case::Case;
use crate::code::{CALLS, Edits, spots};

pub(crate) fn find<'a>(case: &Case<'a>) -> Vec<Slip<'a>> {
    let (files, mut edits) = (case.subject.files, Edits::default());
    let is_kept_as_text = |call: &crate::code::Spot<'a>| {
        call.text().starts_with("input(")
            && call.parent().is_some_and(|up| {
                up.kind() == "assignment" || up.parent().is_some_and(|user| user.is(CALLS) && user.callee() == "sorted")
            })
    };
    let texts: Vec<_> = spots(files, CALLS).into_iter().filter(is_kept_as_text).collect();
    for &call in &texts {
        if call.callee().ends_with(".split") {
            edits.wrap(call, "list(map(int,", "))")
        } else {
            edits.wrap(call, "int(", ")")
        }
    }
    let mut slips = Vec::from_iter(texts.first().map(|&spot| Slip {
        code: "text-as-number",
        spot,
        message: text_as_number(),
        edits,
    }));
    slips.extend(wrong_slash(case).into_iter().chain(caret_as_power(case, "**")));
    for spot in spots(files, &["binary_operator"]) {
        let (code, other, message) = match spot.operator() {
            "//" => ("integer-division", "/", integer_division(&spot.shown())),
            "/" => (
                "real-division",
                "//",
                msg!(
                    "`/` always gives a real number: 6 / 2 is 3.0. The division of integers is `//`.",
                    "`/` sempre dá um número real: 6 / 2 dá 3.0. A divisão de inteiros é `//`."
                ),
            ),
            _ => continue,
        };
        slips.extend(spot.field("operator").map(|operator| Slip {
            code,
            spot,
            message,
            edits: Edits::replacing(operator, other),
        }));
    }
    slips
}
