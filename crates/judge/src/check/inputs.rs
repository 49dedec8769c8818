//! The new inputs of a search for suspects.

use gabarito_format::{InputId, Trend};

use super::deadline::Deadline;
use super::warm::Answers;
use crate::problem::Generator;
use crate::rules::Rules;

/// Where inputs come from, and what makes one valid.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a> {
    pub generator: &'a dyn Generator,
    pub rules: &'a Rules,
    pub answers: Answers,
    pub seed: u64,
    /// The index to start at, where those before it were tried already.
    pub first: usize,
    /// How many there are, from small to large, before the orderly ones.
    pub count: usize,
    /// The index to stop before, if not all are to be tried.
    pub end: Option<usize>,
    /// What an input may go on with, by a rule that is not known.
    pub optional_end: Option<&'a str>,
    pub deadline: &'a Deadline,
}

impl Inputs<'_> {
    pub fn total(self) -> usize {
        self.end.unwrap_or(self.count + Trend::ALL.len())
    }

    /// Whether there is no time for this one. There always is for the extremes, where programs break most.
    pub fn is_too_late(self, index: usize) -> bool {
        let is_extreme = index == 0 || index + 1 >= self.count;
        !is_extreme && self.deadline.cuts()
    }

    pub fn get(self, index: usize) -> Option<Vec<u8>> {
        let input = match index.checked_sub(self.count) {
            None if self.is_too_late(index) => None,
            None => self.generator.generate(InputId { seed: self.seed, index, count: self.count }).ok(),
            Some(nth) => self.generator.generate_orderly(self.seed, *Trend::ALL.get(nth)?),
        };
        // The others may be programs, and are asked only about an input that fails.
        let quick_validator = self.rules.validators.first().filter(|first| first.cost().is_zero());
        let input =
            input.filter(|input| quick_validator.is_none_or(|first| matches!(first.rejection(input), Ok(None))))?;
        Some(self.rules.as_sent(&input).to_vec())
    }
}
