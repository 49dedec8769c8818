//! The many ways in which pages write mathematics, each made plain.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::wording::pattern;

/// A number in plain text, with its powers and products.
pub(super) const NUMBER: &str = r"-? ?\d+(?:\.\d+)?(?:\*10\^?\d{1,2}|\^\d{1,4}|[eE]\d{1,2})?(?: ?[-+] ?[1-9]\b)?";

/// In this order.
static SPELLINGS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let spellings = [
        (r"[\u{A0}\u{2009}\u{202F}]", " "),
        // A browser copies a rendered exponent or subscript onto a line of its own.
        (r"\b(10|2) \n(\d{1,2})\n ?", "$1^$2"),
        (r"([A-Za-z]) \n([\w,+−]{1,5})\n\u{200B}\n ?", "${1}_$2"),
        (r"\n([,)]| [(a-z])", "$1"),
        (r"\\(?:leqslant|leqq?)|\\le\b|[≦⩽]|<=|&le;", "≤"),
        (r"\\le(\d)", "≤$1"),
        (r"\\(?:geqslant|geqq?)|\\ge\b|[≧⩾]|>=|&ge;", "≥"),
        (r"\\neq|\\ne\b|!=", "≠"),
        (r"\\lt|＜", "<"),
        (r"\\gt|＞", ">"),
        (r"\\[lcv]dots|\\dots|[…⋯⋮]", " ... "),
        (r"\\(?:cdot|times)|[⋅·×∗]", "*"),
        (r"[−–]", "-"),
        (r"∣|\\[lr]?vert", "|"),
        (r"(\d)(?:\{,\}|\\,)(\d)", "$1,$2"),
        (r" ?\\[,;! ] ?", " "),
        (r"[${}`\u{200B}\u{2061}]|\\(?:text|mathit|mathrm|rm|left|right|\(|\))|\\", ""),
        // A list that is spelt out in order, as in `x_1 < x_2 < ... < x_N`.
        (r"\b([A-Za-z])_[01] *[<≤] *(?:\w_[12] *[<≤] *)?\.\.+ *[<≤] *\w_\w(?:-1)?", "${1}_i"),
        (r"(\d) ?[*xX] ?10", "${1}*10"),
        (r"(\d)\*\*(\d)", "$1^$2"),
        (r"(\d) ?\^ ?(\d)", "$1^$2"),
        (r"\b(\d{1,3})[., ](000)[., ](000)[., ](000)\b|\b(\d{1,3})[., ](000)[., ](000)\b", "$1$2$3$4$5$6$7"),
        (r"\b([1-9]\d{0,2})[.,](\d{3})[.,](\d{3})(?:[.,](\d{3}))?\b", "$1$2$3$4"),
        (r"\b([1-9]\d{0,2})[., ](000)\b", "$1$2"),
    ];
    spellings.into_iter().map(|(from, to)| (pattern(from), to)).collect()
});

/// The statement with one way of writing each sign, letter and number.
pub(super) fn plain(statement: &str) -> String {
    let mut text = String::new();
    let mut last_mark = None;
    for found in unwrapped(statement).chars() {
        let (mark, letter) = plain_character(found);
        if mark != last_mark {
            text.extend(mark);
        }
        text.push(letter);
        last_mark = mark;
    }
    let text = SPELLINGS.iter().fold(text, |text, (from, to)| from.replace_all(&text, *to).into_owned());
    with_flattened_powers(text)
}

/// Without the line breaks that only keep a paragraph narrow, as a PDF's do.
fn unwrapped(statement: &str) -> String {
    const MIN_FULL_LINE: usize = 55;
    static GOES_ON: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:\p{Ll}{2}|[aeoé] \p{L}{2}|\d[\d.,]* \p{Ll}|\d[\d.,]*[.,](?: |$))"));
    let mut text = String::new();
    let mut is_open = false;
    for line in statement.lines().map(|line| line.strip_suffix("  ").unwrap_or(line)) {
        if is_open && GOES_ON.is_match(line) {
            text.pop();
            text.push(' ');
        }
        text += line;
        text.push('\n');
        is_open = line.len() >= MIN_FULL_LINE && !line.trim_end().ends_with(['.', ':']);
    }
    text
}

/// The character itself, and the mark of its being raised or lowered.
fn plain_character(found: char) -> (Option<char>, char) {
    const MATHEMATICAL_LETTERS: std::ops::RangeInclusive<char> = '𝐀'..='𝚣';
    let among = |fancy: &str, plain: &str| plain.chars().nth(fancy.chars().position(|other| other == found)?);
    if let Some(digit) = among("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789") {
        (Some('^'), digit)
    } else if let Some(index) = among("₀₁₂₃₄₅₆₇₈₉ᵢⱼₙ", "0123456789ijn") {
        (Some('_'), index)
    } else if MATHEMATICAL_LETTERS.contains(&found) {
        // Each style has the capitals, and then the small letters.
        let nth = (found as usize - *MATHEMATICAL_LETTERS.start() as usize) % 52;
        (None, ('A'..='Z').chain('a'..='z').nth(nth).unwrap_or(found))
    } else {
        (None, if found == 'ℎ' { 'h' } else { found })
    }
}

/// A copy from a browser turns 10^5 into 105, and 2^31 into 231. One that kept any power kept them all.
fn with_flattened_powers(text: String) -> String {
    static POWER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:10|2)\^\d"));
    static FLAT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:(10)([2-9]|1[258])|(2)(3[012]|6[34]))\b(\.\d)?"));
    if POWER.is_match(&text) {
        return text;
    }
    let raised = |found: &Captures<'_>| match (found.get(1).or(found.get(3)), found.get(2).or(found.get(4))) {
        (Some(base), Some(exponent)) if found.get(5).is_none() => format!("{}^{}", base.as_str(), exponent.as_str()),
        _ => found[0].to_owned(),
    };
    FLAT.replace_all(&text, raised).into_owned()
}

/// The value of what [`NUMBER`] matches.
pub(super) fn number(text: &str) -> Option<f64> {
    let text = text.replace(' ', "");
    if let Some(at) = text.rfind(['-', '+']).filter(|&at| at > 0) {
        return Some(nudged(number(&text[..at])?, text[at..].parse().ok()?));
    }
    if let Some(rest) = text.strip_prefix('-') {
        return number(rest).map(|size| -size);
    }
    if let Some((factor, exponent)) = text.split_once("*10") {
        return format!("{factor}e{}", exponent.trim_start_matches('^')).parse().ok();
    }
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(base.parse::<f64>().ok()?.powi(exponent.parse().ok()?));
    }
    text.parse().ok().filter(|_| text.starts_with(|first: char| first.is_ascii_digit()))
}

/// The sum, which moves even where `value` is too large for `change` to show.
pub(super) fn nudged(value: f64, change: f64) -> f64 {
    match value + change {
        sum if sum != value || change == 0.0 => sum,
        _ if change < 0.0 => value.next_down(),
        _ => value.next_up(),
    }
}
