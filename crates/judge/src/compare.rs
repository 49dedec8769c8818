//! Holding an output against the answer.

use std::borrow::Cow;
use std::sync::Arc;

use crate::Fault;
use crate::package::Tool;

/// How an output is held against the answer.
#[derive(Clone)]
pub enum Comparison {
    /// Word by word.
    Words {
        /// Whether `YES` differs from `yes`.
        case_sensitive: bool,
        /// How far a number may be from the answer's.
        tolerance: Tolerance,
    },
    /// By output validators of the problem's own, which get these extra arguments.
    Checkers(Vec<Arc<Tool>>, Vec<String>),
}

impl Default for Comparison {
    fn default() -> Self {
        Self::Words { case_sensitive: true, tolerance: Tolerance::default() }
    }
}

/// A number passes when it is within either bound. With neither, numbers are just words.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    /// The largest difference.
    pub absolute: Option<f64>,
    /// The largest difference, as a share of the answer.
    pub relative: Option<f64>,
}

/// What the right words with other whitespace come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LayoutPolicy {
    /// A presentation error.
    #[default]
    Error,
    /// Accepted, with a note.
    Note,
    /// Accepted.
    Ignore,
}

/// The result of a comparison.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    Same,
    OtherLayout,
    /// The right text, but for accents that one side has in UTF-8 and the other in Windows-1252.
    OtherEncoding,
    /// With what a checker had to say, if there is one.
    Different(Option<String>),
}

impl Likeness {
    /// Whether the words are right, and their form is worth a note or an error under `policy`.
    pub fn is_blemished(&self, policy: LayoutPolicy) -> bool {
        *self == Self::OtherEncoding || *self == Self::OtherLayout && policy != LayoutPolicy::Ignore
    }
}

pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
}

/// As UTF-8, or else as Windows-1252.
pub(crate) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    std::str::from_utf8(bytes)
        .map_or_else(|_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

/// A finite decimal number.
pub(crate) fn number(word: &[u8]) -> Option<f64> {
    std::str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Comparison {
    pub(crate) fn compare(&self, input: &[u8], expected: &[u8], actual: &[u8]) -> Result<Likeness, Fault> {
        if let Self::Checkers(checkers, arguments) = self {
            let refusal =
                checkers.iter().find_map(|checker| checker.refusal(arguments, input, expected, actual).transpose());
            return Ok(refusal.transpose()?.map_or(Likeness::Same, |said| Likeness::Different(Some(said))));
        } else if expected == actual {
            return Ok(Likeness::Same);
        }
        // Editors drop the final newline of an answer file, which is no fault of the solution's.
        let lacks_only_final_newline = || {
            !expected.ends_with(b"\n")
                && actual.strip_suffix(b"\n").is_some_and(|rest| spacing(expected).eq(spacing(rest)))
        };
        let mut is_recoded = false;
        let mut matches = |word: &[u8], other: &[u8]| {
            let is_same = self.same_word(word, other);
            is_recoded |= !is_same;
            is_same || self.same_word(decoded(word).as_bytes(), decoded(other).as_bytes())
        };
        let mut printed = words(actual);
        let all_match = words(expected).all(|word| printed.next().is_some_and(|other| matches(word, other)));
        Ok(if !all_match || printed.next().is_some() {
            Likeness::Different(None)
        } else if is_recoded {
            Likeness::OtherEncoding
        } else if spacing(expected).eq(spacing(actual)) || lacks_only_final_newline() {
            Likeness::Same
        } else {
            Likeness::OtherLayout
        })
    }

    /// Whether `actual` will do in place of the word `expected`.
    pub fn same_word(&self, expected: &[u8], actual: &[u8]) -> bool {
        let &Self::Words { case_sensitive, tolerance } = self else { return expected == actual };
        let is_near = || {
            let (expected, actual) = number(expected).zip(number(actual))?;
            let bound = [tolerance.absolute, tolerance.relative.map(|share| share * expected.abs())]
                .into_iter()
                .flatten()
                .reduce(f64::max)?;
            // Decimals are not exact in binary: 0.31 - 0.30 is a hair over 0.01.
            Some((expected - actual).abs() <= bound + 4.0 * f64::EPSILON * expected.abs().max(bound))
        };
        expected == actual || !case_sensitive && expected.eq_ignore_ascii_case(actual) || is_near() == Some(true)
    }
}

/// The whitespace before each word, and after the last.
pub(crate) fn spacing(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let (space, after) = text.split_at(text.iter().take_while(|&&byte| is_space(byte)).count());
        rest = (!after.is_empty()).then(|| &after[after.iter().take_while(|&&byte| !is_space(byte)).count()..]);
        Some(space)
    })
}
