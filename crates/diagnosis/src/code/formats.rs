//! The formats of C's `printf` and `scanf`.

use std::ops::Range;

use gabarito_runner::regex;

use super::spot::Spot;

/// One `%` of a format that takes an argument.
pub(crate) struct Conversion<'a> {
    /// The string that it is in.
    pub format: Spot<'a>,
    /// Where in that string's text.
    pub bytes: Range<usize>,
    pub width: Option<usize>,
    /// `d`, `s`, `[` and so on.
    pub letter: char,
    pub argument: Option<Spot<'a>>,
}

impl Conversion<'_> {
    pub fn text(&self) -> &str {
        &self.format.text()[self.bytes.clone()]
    }

    /// The whole format, with this conversion written another way.
    pub fn rewritten(&self, new: &str) -> String {
        let mut text = self.format.text().to_owned();
        text.replace_range(self.bytes.clone(), new);
        text
    }
}

/// The conversions of a call whose format is a plain string; nothing for any other.
pub(crate) fn conversions(call: Spot<'_>) -> Vec<Conversion<'_>> {
    let mut arguments = call
        .arguments()
        .into_iter()
        .skip(usize::from(call.callee().starts_with(['f', 's']) && call.callee() != "scanf"));
    let Some(format) = arguments.next().filter(|format| format.kind() == "string_literal") else { return Vec::new() };
    let pattern = regex!(r"%(\*?)[-+ #0]*(\d*)(?:\.\d*)?(?:I64|[hlLzjt]*)([a-zA-Z%]|\[\^?\]?[^\]]*\])");
    let taking = pattern.captures_iter(format.text()).filter(|found| found[1].is_empty() && &found[3] != "%");
    let conversion = |found: regex::Captures<'_>| Conversion {
        format,
        bytes: found.get_match().range(),
        width: found[2].parse().ok(),
        letter: char::from(found[3].as_bytes()[0]),
        argument: arguments.next(),
    };
    taking.map(conversion).collect()
}
