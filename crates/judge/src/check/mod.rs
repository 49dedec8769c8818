//! Judging a solution: the search for a failing input, one given input, or a fixed suite.

mod conclude;
mod evidence;
mod grade;
mod judgement;
mod reduce;
mod search;
mod settings;
#[cfg(test)]
mod tests;

pub use judgement::{Failure, Judgement, Note, Origin, Outcome, Shrinking, Tallies, Tally};
pub use settings::{Budget, Check};
