//! Small changes to a stored test, for when nothing better makes inputs.

use gabarito_format::{InputId, Rng};
use gabarito_runner::regex;

use crate::error::{JudgeError, Rejection};
use crate::problem::Generator;
use crate::rules::Validator;

/// The text with one to three of its numbers changed, or copied over another. `is_free` says which may change.
pub(super) fn mutated(text: &str, rng: &mut Rng, is_free: impl Fn(i64) -> bool) -> Vec<u8> {
    let found =
        regex!(r"\S+").find_iter(text).filter_map(|word| Some((word.range(), word.as_str().parse::<i64>().ok()?)));
    let numbers: Vec<_> = found.filter(|(_, value)| is_free(*value)).collect();
    let mut chosen: Vec<usize> = (0..rng.size(1, 3).min(numbers.len())).map(|_| rng.index(numbers.len())).collect();
    chosen.sort_unstable();
    chosen.dedup();
    let mut text = text.to_owned();
    for (bytes, value) in chosen.into_iter().rev().map(|index| numbers[index].clone()) {
        let other = rng.pick(&numbers).1;
        let new = rng.pick(&[
            other,
            other,
            value.saturating_add(1),
            value.saturating_sub(1),
            value / 2,
            value.saturating_mul(2),
            1,
        ]);
        text.replace_range(bytes, &new.to_string());
    }
    text.into_bytes()
}

/// Stored tests whose shape is unknown. Their numbers stay within what the tests hold, and any that could be a count stays as it is.
pub(super) struct Mutations(pub Vec<String>);

impl Mutations {
    fn range(&self) -> std::ops::RangeInclusive<i64> {
        let numbers =
            || self.0.iter().flat_map(|test| test.split_whitespace()).filter_map(|word| word.parse::<i64>().ok());
        numbers().min().unwrap_or(0)..=numbers().max().unwrap_or(0)
    }
}

impl Generator for Mutations {
    fn generate(&self, id: InputId) -> Result<Vec<u8>, JudgeError> {
        let test = &self.0[id.index % self.0.len()];
        let words = test.split_whitespace().count() as i64;
        Ok(mutated(test, &mut id.rng(), |value| value < -1 || value > words))
    }

    fn usual_runs(&self, is_slow: bool) -> usize {
        if is_slow { 30 } else { 100 }
    }
}

impl Validator for Mutations {
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, JudgeError> {
        let (text, range) = (String::from_utf8_lossy(input), self.range());
        let is_like = |test: &String| {
            let words = test.split_whitespace().count() as i64;
            let may_change = |old: &str, new: &str| {
                old.parse::<i64>().is_ok_and(|old| old < -1 || old > words)
                    && new.parse().is_ok_and(|new| range.contains(&new))
            };
            let pairs = || test.split_whitespace().zip(text.split_whitespace());
            test.lines()
                .map(|line| line.split_whitespace().count())
                .eq(text.lines().map(|line| line.split_whitespace().count()))
                && pairs().all(|(old, new)| old == new || may_change(old, new))
        };
        Ok((!self.0.iter().any(is_like)).then(|| Rejection::Line(1, Default::default())))
    }
}
