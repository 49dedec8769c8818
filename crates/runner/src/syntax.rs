//! Telling code from comments and strings, well enough to search it.

use regex::{Captures, Regex};
use std::sync::LazyLock;

/// How a language writes comments and strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    C,
    JavaScript,
    Rust,
    Hash,
}

const SLASH_COMMENT: &str = r"//[^\n]*|/\*(?s:.*?)\*/";
const DOUBLE: &str = r#""(?:[^"\\\n]|\\(?s:.))*""#;
const SINGLE: &str = r"'(?:[^'\\\n]|\\(?s:.))*'";
const CHARACTER: &str = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'";
const TRIPLE: &str = r#""""(?s:.*?)"""|'''(?s:.*?)'''"#;

/// Compiles a pattern of gabarito's own, in which any text of the user's is escaped.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

fn pattern(comment: &str, strings: &[&str]) -> Regex {
    regex(&format!("({comment})|{}", strings.join("|")))
}

static PATTERNS: [LazyLock<Regex>; 4] = [
    LazyLock::new(|| pattern(SLASH_COMMENT, &[TRIPLE, DOUBLE, CHARACTER])),
    LazyLock::new(|| pattern(SLASH_COMMENT, &[DOUBLE, SINGLE, r"`[^`]*`"])),
    LazyLock::new(|| pattern(SLASH_COMMENT, &[r##"r#"(?s:.*?)"#"##, r#""(?:[^"\\]|\\(?s:.))*""#, CHARACTER])),
    LazyLock::new(|| pattern(r"#[^\n]*", &[TRIPLE, DOUBLE, SINGLE])),
];

impl Syntax {
    /// The source with its comments, and perhaps its strings, turned into spaces byte for byte.
    pub fn blanked(self, source: &str, strings_too: bool) -> String {
        let blank = |found: &Captures<'_>| match found.get(1) {
            None if !strings_too => found[0].to_owned(),
            _ => found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect(),
        };
        PATTERNS[self as usize].replace_all(source, blank).into_owned()
    }
}
