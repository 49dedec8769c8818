//! Judging a solution: the search for a failing input, one given input, or a fixed suite.

mod conclude;
mod deadline;
mod doubtful;
mod evidence;
mod given;
mod grade;
mod guess;
mod inputs;
mod judgement;
mod mutations;
mod reading;
mod reduce;
mod search;
mod settings;
mod stretching;
mod suite;
mod suspects;
#[cfg(test)]
mod tests;
mod warm;

pub use judgement::{Failure, Judgement, Note, Origin, Outcome, Shrinking, Suspect, Tallies, Tally};
pub use settings::{Budget, Check};
pub use suite::Suite;
