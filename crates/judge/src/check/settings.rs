//! What a check is given.

use std::time::Duration;

use gabarito_runner::Executor;

use crate::events::Events;
use crate::problem::Problem;

/// How to check solutions of one problem.
#[derive(Clone, Copy)]
pub struct Check<'a> {
    /// Builds and runs the programs.
    pub executor: &'a dyn Executor,
    /// The problem.
    pub problem: &'a Problem,
    /// Decides the generated inputs.
    pub seed: u64,
    /// How many inputs to generate, if not the usual number.
    pub runs: Option<usize>,
    /// The most to spend on shrinking.
    pub shrinking: Budget,
    /// Whether somebody is waiting for it, so that a search of no set length gives up inputs when it gets slow.
    pub is_awaited: bool,
    /// Told what is going on.
    pub events: &'a Events<'a>,
}

impl Check<'_> {
    /// Whether it is one of a class's many, which share the machine and must not depend on its load.
    pub fn is_for_class(&self) -> bool {
        matches!(self.shrinking, Budget::Estimated(_))
    }
}

/// An amount of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// By the clock.
    Clock(Duration),
    /// By adding up a fixed estimate for each step, so that the result does not depend on the machine's load.
    Estimated(Duration),
}

impl Budget {
    /// No time at all.
    pub const NONE: Self = Self::Clock(Duration::ZERO);
}
