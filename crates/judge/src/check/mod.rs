//! Judging a solution: the search for a failing input, one given input, or a fixed suite.

mod answered;
mod candidates;
mod conclude;
mod deadline;
mod doubtful;
mod evidence;
mod given;
mod grade;
mod guess;
mod inputs;
mod judgement;
mod listed;
mod mutations;
mod opinions;
mod reading;
mod reduce;
mod relations;
mod search;
mod settings;
mod stretching;
mod suite;
mod suspects;
#[cfg(test)]
mod tests;
mod variations;
mod warm;

pub use candidates::{Candidate, Candidates};
pub use judgement::{
    Dispute, Failure, Judgement, Note, Objection, Origin, Outcome, Shrinking, Suspect, Tallies, Tally,
};
pub use listed::Listed;
pub use relations::{BrokenRelation, Relation};
pub use settings::{Budget, Check};
pub use suite::Suite;
