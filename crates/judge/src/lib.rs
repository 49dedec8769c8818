//! Internal to gabarito, with no stable API: judges solutions, and shrinks their failures. It sees
//! what a [`Problem`] can do, and never which problem it is.

mod blob;
mod check;
pub mod compare;
mod error;
mod events;
mod included;
mod interactive;
pub mod marking;
pub mod package;
mod parallel;
mod problem;
mod shrink;
mod solution;
pub mod tree;
mod trial;
mod verdict;

pub use blob::Blob;
pub use check::{Budget, Check, Failure, Judgement, Note, Origin, Outcome, Shrinking, Suspect, Tallies, Tally};
pub use compare::{Comparison, LayoutPolicy, Match, Tolerance};
pub use error::{JudgeError, Rejection, Role};
pub use events::{Event, Events, Sink};
pub use problem::{Edge, Generator, Hints, Problem, Reference, Rule, Rules, Test, Validator, tidied};
pub use shrink::{Shrunk, shrink};
pub use solution::Solution;
pub use trial::Trial;
pub use verdict::Verdict;
