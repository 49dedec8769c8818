//! Patterns over a statement's words.

use std::sync::LazyLock;

use regex::Regex;

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// Whether the text mentions blank lines.
pub fn speaks_of_blank_lines(text: &str) -> bool {
    static BLANK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)linhas? (?:em branco|vazia)|(?:blank|empty) line"));
    BLANK.is_match(text)
}

/// Whether an example's text has dots that stand for what is left out, and are no row of a grid.
pub fn is_shortened(text: &str, statement: &str) -> bool {
    static DOTS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)(?:^|\s)(?:\.{3,6}|…|⋮|\. \. \.)(?:$|\s)"));
    static GRID: LazyLock<Regex> = LazyLock::new(|| pattern(r"[#*\w]\.+[#*A-Za-z]|[#*]\.|\.[#*]|\.{7}"));
    static DOT_AS_DATA: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"["'“‘`]\.["'”’`]| \. (?:and|or|e|ou) #|# (?:and|or|e|ou) \."#));
    DOTS.is_match(text) && !GRID.is_match(text) && !DOT_AS_DATA.is_match(statement)
}
