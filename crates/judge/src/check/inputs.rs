//! The new inputs of a search for suspects, and the time that there is for them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gabarito_format::{InputId, Trend};

use super::warm::Answers;
use crate::problem::{Generator, Rules};

/// When a search gives up all but its smallest and largest inputs.
pub(super) struct Deadline {
    at: Option<Instant>,
    was_met: AtomicBool,
}

impl Deadline {
    /// That long from now, or never.
    pub fn after(time: Option<Duration>) -> Self {
        Self { at: time.map(|time| Instant::now() + time), was_met: AtomicBool::new(false) }
    }

    /// Whether it cost the search any input.
    pub fn was_met(&self) -> bool {
        self.was_met.load(Relaxed)
    }
}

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
    pub deadline: &'a Deadline,
}

impl Inputs<'_> {
    pub fn total(self) -> usize {
        self.count + Trend::ALL.len()
    }

    /// Whether there is no time for this one. There always is for the extremes, where programs break most.
    pub fn is_too_late(self, index: usize) -> bool {
        let is_extreme = index == 0 || index + 1 >= self.count;
        let is_too_late = !is_extreme && self.deadline.at.is_some_and(|at| Instant::now() >= at);
        self.deadline.was_met.fetch_or(is_too_late, Relaxed);
        is_too_late
    }

    pub fn get(self, index: usize) -> Option<Vec<u8>> {
        let input = match index.checked_sub(self.count) {
            None if self.is_too_late(index) => None,
            None => self.generator.generate(InputId { seed: self.seed, index, count: self.count }).ok(),
            Some(nth) => self.generator.generate_orderly(self.seed, *Trend::ALL.get(nth)?),
        };
        // The others may be programs, and are asked only about an input that fails.
        input.filter(|input| {
            self.rules
                .validators
                .first()
                .is_none_or(|first| first.cost() > Default::default() || matches!(first.rejection(input), Ok(None)))
        })
    }
}
