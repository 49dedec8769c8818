//! What kind of value a field holds, by the words that it was seen with.

use std::collections::BTreeSet;

pub(super) enum Column {
    Numbers {
        least: f64,
        most: f64,
        /// The most decimals seen.
        places: usize,
        /// Whether some had fewer.
        has_fewer: bool,
    },
    Choice(Vec<String>),
    Words {
        /// As in a regular expression, without the brackets.
        class: String,
        shortest: usize,
        longest: usize,
    },
}

/// How many decimals a number has, if it is written plainly.
fn decimals(word: &str) -> Option<usize> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |digits: &str| (1..=18).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = is_digits(whole)
        && is_digits(decimals)
        && (whole == "0" || !whole.starts_with('0'))
        && (unsigned == word || word.parse() != Ok(0.0));
    is_plain.then(|| if unsigned.contains('.') { decimals.len() } else { 0 })
}

impl Column {
    pub fn of(words: &[&str]) -> Self {
        if let Some(places) = words.iter().map(|word| decimals(word)).collect::<Option<BTreeSet<usize>>>() {
            let (least, most) = words
                .iter()
                .filter_map(|word| word.parse::<f64>().ok())
                .fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
            let (least, most) = if words.is_empty() { (1.0, 1.0) } else { (least, most) };
            return Self::Numbers {
                least,
                most,
                places: places.last().copied().unwrap_or(0),
                has_fewer: places.len() > 1,
            };
        }
        let distinct: BTreeSet<&str> = words.iter().copied().collect();
        if distinct.len() <= 6
            && 3 * distinct.len() <= words.len() + 2
            && words.len() >= 3
            && !distinct.iter().any(|word| word.contains(['\\', ' ']))
        {
            return Self::Choice(distinct.into_iter().map(String::from).collect());
        }
        Self::of_text(words)
    }

    pub fn of_text(words: &[&str]) -> Self {
        let lengths: BTreeSet<usize> = words.iter().map(|word| word.chars().count()).collect();
        let mut letters: BTreeSet<char> = words.iter().flat_map(|word| word.chars()).collect();
        let mut class = String::new();
        // A few letters, each seen often, are the whole alphabet.
        if letters.len() > 4 || words.iter().map(|word| word.len()).sum::<usize>() < 3 * letters.len() {
            for (low, high) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
                class.extend(letters.range(low..=high).next().map(|_| format!("{low}-{high}")));
                letters.retain(|letter| !(low..=high).contains(letter));
            }
        }
        for letter in letters {
            class.extend((letter.is_ascii_punctuation() && !"<>".contains(letter)).then_some('\\'));
            class.push(letter);
        }
        Self::Words {
            class,
            shortest: lengths.first().copied().unwrap_or(1),
            longest: lengths.last().copied().unwrap_or(1),
        }
    }
}

/// The least of 10, 20, 50, 100 and so on that is at least `value`.
pub(super) fn round_up(value: f64) -> f64 {
    let rounds = (1..19).flat_map(|exponent| [1.0, 2.0, 5.0].map(|factor| factor * 10f64.powi(exponent)));
    rounds.into_iter().find(|round| *round >= value).unwrap_or(value * 2.0)
}
