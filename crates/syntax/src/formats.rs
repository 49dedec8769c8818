//! The formats of C's `printf` and `scanf`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::kind::Kind;
use crate::tree::Node;

/// Its groups are the star that drops a value, the width, and the letter.
static CONVERSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"%(\*?)[-+ #0]*(\d*)(?:\.\d*)?(?:I64|[hlLzjt]*)([a-zA-Z%]|\[\^?\]?[^\]]*\])").expect("it is valid")
});

/// One `%` of a format that takes an argument.
pub struct Conversion<'a> {
    /// The string that it is in.
    pub format: Node<'a>,
    /// Where in that string's text.
    pub bytes: Range<usize>,
    /// The 5 of `%5s`.
    pub width: Option<usize>,
    /// `d`, `s`, `[` and so on.
    pub letter: char,
    /// The argument that goes with it.
    pub argument: Option<Node<'a>>,
}

impl Conversion<'_> {
    /// As it is written.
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
pub fn conversions(call: Node<'_>) -> Vec<Conversion<'_>> {
    let callee = call.callee();
    // `fprintf` and `sscanf` take their stream or text first.
    let before_format = usize::from(callee.starts_with(['f', 's']) && callee != "scanf");
    let mut arguments = call.arguments().into_iter().skip(before_format);
    let Some(format) = arguments.next().filter(|format| format.is(Kind::String)) else { return Vec::new() };
    let taking = CONVERSION.captures_iter(format.text()).filter(|found| found[1].is_empty() && &found[3] != "%");
    let conversion = |found: regex::Captures<'_>| Conversion {
        format,
        bytes: found.get_match().range(),
        width: found[2].parse().ok(),
        letter: char::from(found[3].as_bytes()[0]),
        argument: arguments.next(),
    };
    taking.map(conversion).collect()
}
