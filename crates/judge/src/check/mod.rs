//! Judging a solution: the search for a failing input, one given input, or a fixed suite.

mod conclude;
mod evidence;
mod grade;
mod guess;
mod inputs;
mod judgement;
mod mutations;
mod reduce;
mod search;
mod settings;
mod suspects;
#[cfg(test)]
mod tests;
mod warm;
mod warm_suite;

pub use judgement::{Failure, Judgement, Note, Origin, Outcome, Shrinking, Suspect, Tallies, Tally};
pub use settings::{Budget, Check};
