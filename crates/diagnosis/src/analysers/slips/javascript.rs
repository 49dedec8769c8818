//! Slips of JavaScript.

use gabarito_message::msg;

use super::common::{caret_as_power, missing_braces, stray_semicolons, text_as_number, wrong_slash};
use super::slip::Slip;
use crate::case::Case;
use crate::code::{CALLS, Edits, spots};

pub(crate) fn find<'a>(case: &Case<'a>) -> Vec<Slip<'a>> {
    let (calls, mut slips) = (spots(case.subject.files, CALLS), Vec::new());
    for &spot in calls.iter().filter(|call| call.callee().ends_with(".sort") && call.arguments().is_empty()) {
        let message = msg!(
            "With no function to compare by, sort() orders numbers as text: 10 comes before 9.",
            "Sem uma função de comparação, sort() ordena números como texto: 10 vem antes de 9."
        );
        slips.extend(spot.field("arguments").map(|none| Slip {
            code: "default-sort",
            spot,
            message,
            edits: Edits::replacing(none, "((a,b)=>a-b)"),
        }));
    }
    for &spot in
        calls.iter().filter(|call| call.callee().ends_with(".split") && call.field_text("arguments").contains("\\n"))
    {
        let message = msg!(
            "The input ends with a line break, so split gives one more line, an empty one. trim() before it removes that.",
            "A entrada termina com uma quebra de linha, então split dá uma linha a mais, vazia. Um trim() antes a remove."
        );
        let text = spot.field("function").and_then(|method| method.field("object"));
        slips.extend(text.map(|text| Slip {
            code: "empty-last-line",
            spot,
            message,
            edits: Edits::wrapping(text, "", ".trimEnd()"),
        }));
    }
    for &spot in calls.iter().rev().filter(|call| call.callee().ends_with(".split")) {
        slips.push(Slip {
            code: "text-as-number",
            spot,
            message: text_as_number(),
            edits: Edits::wrapping(spot, "", ".map(Number)"),
        });
    }
    slips.extend(wrong_slash(case).into_iter().chain(caret_as_power(case, "**")));
    slips.extend(stray_semicolons(case).chain(missing_braces(case)));
    slips
}
