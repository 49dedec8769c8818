//! How alike two cells of a table are.

/// What a word is, whatever its value: a whole number, a real one, or text.
fn kind(word: &str) -> u8 {
    u8::from(word.parse::<f64>().is_ok()) + u8::from(word.parse::<i128>().is_ok())
}

/// From 0, for two texts that could be the same cell of two examples.
pub(super) fn unlikeness(one: &[&str], other: &[&str]) -> u32 {
    let kinds = |lines: &[&str]| {
        lines.first().map_or(Vec::new(), |line| line.split_whitespace().map(|word| kind(word).min(1)).collect())
    };
    let first_word = |lines: &[&str]| {
        lines.first().and_then(|line| line.split_whitespace().next()).unwrap_or_default().replace(char::is_numeric, "")
    };
    let differences = [
        (kinds(one).first() != kinds(other).first(), 5),
        (kinds(one) != kinds(other), 3),
        (first_word(one) != first_word(other), 1),
        (one.len() != other.len(), 1),
    ];
    differences.iter().filter(|(differs, _)| *differs).map(|(_, cost)| cost).sum()
}
