//! Holding an output against the answer.

use std::borrow::Cow;
use std::sync::Arc;

use gabarito_runner::{Interaction, Invocation, Program};
use gabarito_solve::text::{Encoding, decode};

use crate::error::JudgeError;
use crate::setup::output_parts;

/// What a checker gives an output that it accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// These points.
    Points(f64),
    /// This share of the test's points.
    Share(f64),
}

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

/// A program that talks to a solution as it runs.
pub trait Interactor: Send + Sync {
    /// Its name in messages.
    fn name(&self) -> &str;

    /// Talks to `program`, on the test with this input and answer. It gets `extra` after the usual arguments.
    fn interact(
        &self,
        extra: &[String],
        test: [&[u8]; 2],
        program: &Program,
        solution: Invocation<'_>,
    ) -> Result<Interaction, JudgeError>;
}

/// How an output is held against the answer.
#[derive(Clone)]
pub enum Comparison {
    /// Word by word.
    Words(Words),
    /// By output validators of the problem's own, which get these extra arguments.
    Checkers(Vec<Arc<dyn Checker>>, Vec<String>),
    /// By a program that talks to the solution as it runs, and gets these extra arguments.
    Interactor(Arc<dyn Interactor>, Vec<String>),
}

impl Default for Comparison {
    fn default() -> Self {
        Self::Words(Words::default())
    }
}

/// What a comparison word by word lets pass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Words {
    /// Whether `YES` differs from `yes`.
    pub case: LetterCase,
    /// How far a number may be from the answer's.
    pub tolerance: Tolerance,
    /// Whether the lines may come in any order; or the words, in an answer of one line.
    pub any_order: bool,
    /// Whether any whitespace will do on these tests, though it counts on the problem's others.
    pub any_spacing: bool,
    /// Whether the words are a Python value, which may be written in several ways.
    pub of_calls: bool,
}

/// Which letters may be in the other case, from the strictest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LetterCase {
    /// None.
    #[default]
    Sensitive,
    /// A to Z, as in the ICPC's default validator.
    IgnoredInAscii,
    /// All, the accented ones too.
    Ignored,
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
    /// Other words, which the problem's checker calls a presentation error: BOCA's does for `PAR` in place of `Par`.
    OtherForm,
    /// Wrong, with what a checker had to say, if there is one.
    Different(Option<String>),
    /// Nothing, since the answer is not known.
    Unchecked,
}

impl Match {
    /// Whether the words are right, and their form is worth a note or an error under `policy`.
    pub fn has_layout_fault(&self, policy: LayoutPolicy) -> bool {
        matches!(self, Self::OtherEncoding | Self::OtherForm)
            || *self == Self::OtherLayout && policy != LayoutPolicy::Ignore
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

/// A program's output as text, for a message.
pub fn readable(output: &[u8]) -> Cow<'_, str> {
    // This byte is EOF printed as a character far more often than it is a "ÿ".
    if output.contains(&0xFF) {
        return Vec::from_iter(output.split(|&byte| byte == 0xFF).map(readable)).join("\\xff").into();
    }
    output_text(output, Encoding::Windows1252)
}

/// A program's output as text, with the words that are not UTF-8 read in `encoding`. One output may have both: a C
/// program prints its own accents as its source was saved, and those of the input as it got them.
pub(crate) fn output_text(output: &[u8], encoding: Encoding) -> Cow<'_, str> {
    if let Ok(text) = std::str::from_utf8(output) {
        return text.into();
    }
    let word_text = |word: &[u8]| match std::str::from_utf8(word) {
        Ok(text) => text.to_owned(),
        Err(_) => match decode(word.to_vec(), Some(encoding)) {
            Ok((text, _)) => text,
            Err(_) => String::from_utf8_lossy(word).into_owned(),
        },
    };
    output.split_inclusive(|&byte| is_space(byte)).map(word_text).collect()
}

/// A finite decimal number.
pub fn number(word: &[u8]) -> Option<f64> {
    std::str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Comparison {
    /// Holds `actual` against `expected`.
    pub fn compare(&self, input: &[u8], expected: &[u8], actual: &[u8]) -> Result<Match, JudgeError> {
        if let Self::Checkers(checkers, arguments) = self {
            let input = crate::setup::split_input(input).0;
            let mut rulings = checkers
                .iter()
                .map(|checker| checker.judge(arguments, input, expected, actual).map(|(matched, _)| matched));
            return rulings.find(|ruling| !matches!(ruling, Ok(Match::Same))).unwrap_or(Ok(Match::Same));
        } else if expected == actual
            || matches!(self, Self::Words(Words { of_calls: true, .. }))
                && crate::python_values::is_same_result(input, expected, actual)
        {
            return Ok(Match::Same);
        } else if let &Self::Words(rules @ Words { any_order: true, .. }) = self {
            let by_words = expected.trim_ascii().iter().all(|&byte| byte != b'\n');
            // No line may move from one written file to another, or to the screen.
            let each_sorted = |text| {
                let parts = output_parts(text).into_iter().map(|part| sorted(part, by_words));
                parts.collect::<Vec<_>>().join("»\n".as_bytes())
            };
            let [expected, actual] = [expected, actual].map(each_sorted);
            let in_order = Self::Words(Words { any_order: false, any_spacing: false, ..rules });
            return Ok(match in_order.compare(input, &expected, &actual)? {
                Match::OtherLayout => Match::Different(None),
                other => other,
            });
        }
        let any_spacing = matches!(self, Self::Words(Words { any_spacing: true, .. }));
        // Editors drop the final newline of an answer file, which is no fault of the solution's.
        let lacks_only_final_newline = || {
            !expected.ends_with(b"\n")
                && actual.strip_suffix(b"\n").is_some_and(|rest| spacing(expected).eq(spacing(rest)))
        };
        let mut is_recoded = false;
        let mut matches = |word: &[u8], other: &[u8]| {
            let is_same = self.same_word(word, other);
            is_recoded |= !is_same;
            // A source saved as ANSI prints its accents as they were saved.
            is_same || self.same_word(readable(word).as_bytes(), readable(other).as_bytes())
        };
        let mut printed = words(actual);
        let all_match = words(expected).all(|word| printed.next().is_some_and(|other| matches(word, other)));
        Ok(if !all_match || printed.next().is_some() {
            Match::Different(None)
        } else if is_recoded {
            Match::OtherEncoding
        } else if any_spacing || spacing(expected).eq(spacing(actual)) || lacks_only_final_newline() {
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

    /// The same comparison of words, with another tolerance. A checker keeps its own.
    pub fn with_tolerance(&self, tolerance: Tolerance) -> Self {
        match self {
            &Self::Words(rules) => Self::Words(Words { tolerance, ..rules }),
            checkers => checkers.clone(),
        }
    }

    /// The same comparison of words, but blind to letter case or to order, if asked.
    pub fn relaxed(&self, ignores_case: bool, ignores_order: bool) -> Self {
        let &Self::Words(mut rules) = self else { return self.clone() };
        if ignores_case {
            rules.case = LetterCase::Ignored;
        }
        rules.any_order |= ignores_order;
        Self::Words(rules)
    }

    /// Whether `actual` will do in place of the word `expected`.
    pub fn same_word(&self, expected: &[u8], actual: &[u8]) -> bool {
        let &Self::Words(Words { case, tolerance, .. }) = self else { return expected == actual };
        let is_same_but_for_case = || match case {
            LetterCase::Sensitive => false,
            LetterCase::IgnoredInAscii => expected.eq_ignore_ascii_case(actual),
            LetterCase::Ignored => readable(expected).to_lowercase() == readable(actual).to_lowercase(),
        };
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
            || is_same_but_for_case()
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
