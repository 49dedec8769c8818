//! What a statement says in words about the arrangement of its input and output.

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

/// Whether it counts something as "N-1 integers" does.
pub(super) fn counts_one_less(statement: &str) -> bool {
    static ONE_LESS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[A-Za-z] ?[-−–] ?1\$* +\p{L}{4}"));
    ONE_LESS.is_match(statement)
}

/// Whether its sentences speak of stopping, and name this value other than as a bound.
pub(super) fn may_stop_at(statement: &str, value: &str) -> bool {
    static STOPS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)termin|encerr|\bpar(?:e|ar)\b|até que|\bf(?:im|inal)\b|\bstop|until|\bends?\b"));
    let names = |line: &str| {
        let words: Vec<&str> =
            line.split_whitespace().map(|word| word.trim_matches(['.', ',', '(', ')', '"'])).collect();
        let is_sentence = words.iter().filter(|word| word.starts_with(char::is_alphabetic)).count() >= 4;
        is_sentence
            && (words.contains(&value) && !line.contains(['≤', '<'])
                || value.starts_with('-') && line.contains("negativ"))
    };
    STOPS.is_match(statement) && statement.lines().any(names)
}

/// The sentence that introduces a count of cases.
pub(super) fn count_of_cases(statement: &str) -> Option<&str> {
    static COUNT: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"[^.\n]*(?:número|quantidade|number)(?: [A-Za-z])? (?:de|of) (?:casos|test)[^.\n]*"));
    COUNT.find(statement).map(|sentence| sentence.as_str())
}
