//! Tables that give a plain sentence for what a compiler or an exception says.

use gabarito_message::Message;
use gabarito_syntax::Node;
use regex::Regex;

use crate::code::Code;
use crate::finding::Finding;

/// One row. The first whose pattern matches is the one that counts.
pub struct Meaning {
    pub code: Code,
    pub pattern: fn() -> &'static Regex,
    pub message: fn(&Found<'_>) -> Message,
}

/// What a row's pattern matched, and where in the source.
pub struct Found<'t> {
    parts: Vec<&'t str>,
    pub node: Option<Node<'t>>,
}

impl Found<'_> {
    /// A group of the pattern, counting only those that took part in the match.
    pub fn part(&self, nth: usize) -> &str {
        self.parts.get(nth).copied().unwrap_or_default()
    }
}

pub fn look_up(table: &[Meaning], text: &str, node: Option<Node<'_>>) -> Option<Finding> {
    table.iter().find_map(|row| {
        let captures = (row.pattern)().captures(text)?;
        let parts = captures.iter().skip(1).flatten().map(|part| part.as_str()).collect();
        Some(Finding::note(row.code, (row.message)(&Found { parts, node })))
    })
}

/// The codes of a table's rows, and one more.
pub const fn codes<const N: usize>(table: &[Meaning], other: Code) -> [Code; N] {
    let mut codes = [other; N];
    let mut row = 0;
    while row < table.len() {
        codes[row] = table[row].code;
        row += 1;
    }
    codes
}
