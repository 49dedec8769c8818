//! Holding an output against the answer.

use std::borrow::Cow;
use std::sync::Arc;

use gabarito_solve::text::{Encoding, decode};

use crate::error::JudgeError;
use crate::marking::Score;
use crate::package::Tool;

/// An output validator.
pub trait Checker: Send + Sync {
    /// Its ruling on `output`, and the points that it gives, if any. It gets `arguments` after the usual ones.
    fn judge(
        &self,
        arguments: &[String],
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<(Match, Option<Score>), JudgeError>;
}

/// How an output is held against the answer.
#[derive(Clone)]
pub enum Comparison {
    /// Word by word.
    Words {
        /// Whether `YES` differs from `yes`.
        case_sensitive: bool,
        /// How far a number may be from the answer's.
        tolerance: Tolerance,
        /// Whether the lines may come in any order; or the words, in an answer of one line.
        any_order: bool,
    },
    /// By output validators of the problem's own, which get these extra arguments.
    Checkers(Vec<Arc<dyn Checker>>, Vec<String>),
    /// By a program that talks to the solution as it runs, and gets these extra arguments.
    Interactor(Arc<Tool>, Vec<String>),
}

impl Default for Comparison {
    fn default() -> Self {
        Self::Words { case_sensitive: true, tolerance: Tolerance::default(), any_order: false }
    }
}

/// A number passes when it is within either bound. With neither, numbers are just words.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    /// The largest difference.
    pub absolute: Option<f64>,
    /// The largest difference, as a share of the answer.
    pub relative: Option<f64>,
    /// Whether it also sees the number in a word such as `16.03,`. The ICPC format does not.
    pub inside_words: bool,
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
pub enum Match {
    /// Right.
    Same,
    /// The right words, with other whitespace.
    OtherLayout,
    /// The right text, but for accents in an 8-bit encoding.
    OtherEncoding,
    /// Wrong, with what a checker had to say, if there is one.
    Different(Option<String>),
}

impl Match {
    /// Whether the words are right, and their form is worth a note or an error under `policy`.
    pub fn has_layout_fault(&self, policy: LayoutPolicy) -> bool {
        *self == Self::OtherEncoding || *self == Self::OtherLayout && policy != LayoutPolicy::Ignore
    }
}

/// Whether the byte parts words.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The runs of bytes between whitespace.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
}

/// A program's output as text, for a message. Only bytes that are not UTF-8 are taken for another encoding.
pub fn readable(output: &[u8]) -> Cow<'_, str> {
    match String::from_utf8_lossy(output) {
        Cow::Owned(lossy) => decode(output.to_vec(), None).map_or(lossy, |(text, _)| text).into(),
        utf8 => utf8,
    }
}

/// A finite decimal number.
pub fn number(word: &[u8]) -> Option<f64> {
    std::str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Comparison {
    /// Holds `actual` against `expected`.
    pub fn compare(&self, input: &[u8], expected: &[u8], actual: &[u8]) -> Result<Match, JudgeError> {
        if let Self::Checkers(checkers, arguments) = self {
            let mut rulings = checkers
                .iter()
                .map(|checker| checker.judge(arguments, input, expected, actual).map(|(matched, _)| matched));
            return rulings.find(|ruling| !matches!(ruling, Ok(Match::Same))).unwrap_or(Ok(Match::Same));
        } else if expected == actual {
            return Ok(Match::Same);
        } else if let &Self::Words { case_sensitive, tolerance, any_order: true } = self {
            let by_words = expected.trim_ascii().iter().all(|&byte| byte != b'\n');
            let [expected, actual] = [expected, actual].map(|text| sorted(text, by_words));
            return Self::Words { case_sensitive, tolerance, any_order: false }.compare(input, &expected, &actual).map(
                |matched| match matched {
                    Match::OtherLayout => Match::Different(None),
                    other => other,
                },
            );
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
            is_same || self.is_same_in_legacy_encoding(word, other) || self.is_same_in_legacy_encoding(other, word)
        };
        let mut printed = words(actual);
        let all_match = words(expected).all(|word| printed.next().is_some_and(|other| matches(word, other)));
        Ok(if !all_match || printed.next().is_some() {
            Match::Different(None)
        } else if is_recoded {
            Match::OtherEncoding
        } else if spacing(expected).eq(spacing(actual)) || lacks_only_final_newline() {
            Match::Same
        } else {
            Match::OtherLayout
        })
    }

    /// The points that a checker gives an output that it accepts.
    pub fn score(&self, input: &[u8], expected: &[u8], actual: &[u8]) -> Result<Option<Score>, JudgeError> {
        let Self::Checkers(checkers, arguments) = self else { return Ok(None) };
        checkers
            .iter()
            .find_map(|checker| checker.judge(arguments, input, expected, actual).map(|(_, score)| score).transpose())
            .transpose()
    }

    /// A source saved in Notepad or in a DOS editor prints its accents as they were saved.
    fn is_same_in_legacy_encoding(&self, word: &[u8], legacy: &[u8]) -> bool {
        let reads_as_word = |encoding| {
            decode(legacy.to_vec(), Some(encoding)).is_ok_and(|(text, _)| self.same_word(word, text.as_bytes()))
        };
        std::str::from_utf8(legacy).is_err() && [Encoding::Windows1252, Encoding::Cp850].into_iter().any(reads_as_word)
    }

    /// The same comparison of words, with another tolerance. A checker keeps its own.
    pub fn with_tolerance(&self, tolerance: Tolerance) -> Self {
        match self {
            &Self::Words { case_sensitive, any_order, .. } => Self::Words { case_sensitive, tolerance, any_order },
            checkers => checkers.clone(),
        }
    }

    /// The same comparison of words, but blind to letter case or to order, if asked.
    pub fn relaxed(&self, ignores_case: bool, ignores_order: bool) -> Self {
        match self {
            &Self::Words { case_sensitive, tolerance, any_order } => Self::Words {
                case_sensitive: case_sensitive && !ignores_case,
                tolerance,
                any_order: any_order || ignores_order,
            },
            checkers => checkers.clone(),
        }
    }

    /// Whether `actual` will do in place of the word `expected`.
    pub fn same_word(&self, expected: &[u8], actual: &[u8]) -> bool {
        let &Self::Words { case_sensitive, tolerance, .. } = self else { return expected == actual };
        let is_near = |expected: &[u8], actual: &[u8]| {
            let (expected, actual) = number(expected).zip(number(actual))?;
            let bound = [tolerance.absolute, tolerance.relative.map(|share| share * expected.abs())]
                .into_iter()
                .flatten()
                .reduce(f64::max)?;
            // Decimals are not exact in binary: 0.31 - 0.30 is a hair over 0.01.
            Some((expected - actual).abs() <= bound + 4.0 * f64::EPSILON * expected.abs().max(bound))
        };
        let is_near_inside = || {
            let (decimal, a, b) = (gabarito_runner::regex!(r"-?\d+\.\d+"), readable(expected), readable(actual));
            let mut pairs = decimal.find_iter(&a).zip(decimal.find_iter(&b));
            decimal.split(&a).eq(decimal.split(&b))
                && pairs.all(|(a, b)| is_near(a.as_str().as_bytes(), b.as_str().as_bytes()) == Some(true))
        };
        expected == actual
            || !case_sensitive && readable(expected).to_lowercase() == readable(actual).to_lowercase()
            || is_near(expected, actual) == Some(true)
            || tolerance.inside_words && is_near_inside()
    }
}

/// The lines that are not blank, or the words, one to a line and in an order that ignores case and notation.
fn sorted(text: &[u8], by_words: bool) -> Vec<u8> {
    let lines =
        text.split(|&byte| byte == b'\n').map(|line| words(line).collect::<Vec<_>>()).filter(|line| !line.is_empty());
    let mut items: Vec<Vec<&[u8]>> =
        if by_words { words(text).map(|word| vec![word]).collect() } else { lines.collect() };
    items.sort_by_cached_key(|item| {
        let key = |word: &&[u8]| {
            number(word).map_or_else(|| Err(readable(word).to_lowercase()), |value| Ok((value * 1e6) as i128))
        };
        (item.iter().map(key).collect::<Vec<_>>(), item.clone())
    });
    items.iter().flat_map(|item| [item.join(&b' '), b"\n".to_vec()]).flatten().collect()
}

/// The whitespace before each word, and after the last.
pub fn spacing(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let (space, after) = text.split_at(text.iter().take_while(|&&byte| is_space(byte)).count());
        rest = (!after.is_empty()).then(|| &after[after.iter().take_while(|&&byte| !is_space(byte)).count()..]);
        Some(space)
    })
}

impl Tolerance {
    /// `bound` as both the absolute and the relative one, if it is a sensible number.
    pub fn either_way(bound: f64) -> Option<Self> {
        (bound.is_finite() && bound >= 0.0).then_some(Self {
            absolute: Some(bound),
            relative: Some(bound),
            inside_words: true,
        })
    }
}
