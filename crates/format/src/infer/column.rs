//! What a field holds, by the words that it was seen with.

use std::collections::BTreeSet;

/// Numbers that are written plainly.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub least: f64,
    pub most: f64,
    pub count: usize,
    /// The most decimals seen.
    pub places: usize,
    /// Whether some had fewer.
    pub has_fewer: bool,
}

/// Its value, if it is written in digits.
pub(super) fn as_number(word: &str) -> Option<f64> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let is_digits =
        unsigned.starts_with(|first: char| first.is_ascii_digit()) && !unsigned.contains(char::is_alphabetic);
    word.parse().ok().filter(|_| is_digits)
}

/// How many decimals a number has, if it is written plainly.
fn decimals(word: &str) -> Option<usize> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |digits: &str| (1..=19).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = is_digits(whole)
        && is_digits(decimals)
        && (whole == "0" || !whole.starts_with('0'))
        && (unsigned == word || word.parse() != Ok(0.0));
    is_plain.then(|| if unsigned.contains('.') { decimals.len() } else { 0 })
}

impl Numbers {
    pub fn of(words: &[&str]) -> Option<Self> {
        let places = words.iter().map(|word| decimals(word)).collect::<Option<BTreeSet<usize>>>()?;
        let values = || words.iter().filter_map(|word| as_number(word));
        Some(Self {
            least: values().reduce(f64::min).unwrap_or(1.0),
            most: values().reduce(f64::max).unwrap_or(1.0),
            count: words.len(),
            places: places.last().copied().unwrap_or(0),
            has_fewer: places.len() > 1,
        })
    }
}

/// The character as a regular expression's class has it.
pub(super) fn escaped(letter: char) -> String {
    if letter.is_ascii_punctuation() && !"<>".contains(letter) { format!("\\{letter}") } else { letter.into() }
}

/// The characters that words like these have, as in a regular expression, without the brackets.
pub(super) fn class_of(words: &[&str]) -> String {
    let mut letters: BTreeSet<char> = words.iter().flat_map(|word| word.chars()).collect();
    let mut class = String::new();
    // A few letters, each seen often, are the whole alphabet.
    if letters.len() > 4 || words.iter().map(|word| word.len()).sum::<usize>() < 3 * letters.len() {
        for (low, high) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
            class.extend(letters.range(low..=high).next().map(|_| format!("{low}-{high}")));
            letters.retain(|letter| !(low..=high).contains(letter));
        }
    }
    class + &letters.into_iter().map(escaped).collect::<String>()
}

/// The least of 10, 20, 50, 100 and so on that is at least `value`.
pub(super) fn round_up(value: f64) -> f64 {
    let rounds = (1..19).flat_map(|exponent| [1.0, 2.0, 5.0].map(|factor| factor * 10f64.powi(exponent)));
    rounds.into_iter().find(|round| *round >= value).unwrap_or(value * 2.0)
}
