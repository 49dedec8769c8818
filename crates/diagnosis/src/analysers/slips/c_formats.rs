//! Slips in the formats that C and C++ print with.

use gabarito_message::msg;
use gabarito_runner::regex;

use super::slip::Slip;
use crate::case::Case;
use crate::code::{Conversion, Edits, Spot, conversions};

pub(super) fn formats<'a>(calls: &[Spot<'a>], ending: &'static str) -> impl Iterator<Item = Vec<Conversion<'a>>> {
    calls.iter().filter(move |call| call.callee().ends_with(ending)).map(|call| conversions(*call))
}

/// Rewrites each conversion of one format for which `new` has a text.
pub(super) fn rewrite<'a>(
    edits: &mut Edits<'a>,
    conversions: &[Conversion<'a>],
    new: impl Fn(&Conversion<'a>) -> Option<String>,
) {
    let Some(format) = conversions.first().map(|first| first.format) else { return };
    let mut text = format.text().to_owned();
    conversions
        .iter()
        .rev()
        .filter_map(|old| Some((old, new(old)?)))
        .for_each(|(old, new)| text.replace_range(old.bytes.clone(), &new));
    if text != format.text() {
        edits.replace(format, text);
    }
}

pub(super) fn windows_format<'a>(calls: &[Spot<'a>]) -> Option<Slip<'a>> {
    let (mut edits, all) = (Edits::default(), Vec::from_iter(formats(calls, "f")));
    all.iter().for_each(|format| rewrite(&mut edits, format, |old| Some(old.text().replace("I64", "ll"))));
    let spot = all.iter().flatten().find(|conversion| conversion.text().contains("I64"))?.format;
    let message = msg!("`%I64d` works only on Windows: use `%lld`.", "`%I64d` só funciona no Windows: use `%lld`.");
    Some(Slip { code: "windows-format", spot, message, edits })
}

/// `printf("n")` for the value of `n`.
pub(super) fn quoted_variable<'a>(case: &Case<'a>, call: Spot<'a>) -> Option<Slip<'a>> {
    let &[spot] = &call.arguments()[..] else { return None };
    let name = regex!(r#"^"\s*(\w+)(?:\s|\\n)*"$"#)
        .captures(spot.text())
        .filter(|_| call.callee() == "printf")?
        .get(1)?
        .as_str();
    case.subject
        .variables
        .visible_at(call)
        .find(|variable| variable.name.text() == name && variable.holds_integers() && variable.is_number())?;
    let message = msg!(
        "Between quotes, `{name}` is only text. To print the variable's value, the format needs a `%d`.",
        "Entre aspas, `{name}` é só texto. Para imprimir o valor da variável, o formato precisa de um `%d`."
    );
    Some(Slip {
        code: "variable-in-quotes",
        spot,
        message,
        edits: Edits::replacing(spot, format!("{},{name}", spot.text().replacen(name, "%d", 1))),
    })
}
