//! Internal to gabarito, with no stable API: judges solutions, and shrinks their failures. It sees
//! what a [`Problem`] can do, and never which problem it is.

mod blob;
mod check;
pub mod compare;
mod doubt;
mod error;
mod events;
mod expected;
mod hidden;
mod included;
mod interactive;
mod kind;
pub mod marking;
pub mod package;
mod parallel;
mod problem;
mod proof;
mod reference_run;
mod rules;
mod shrink;
mod solution;
mod streams;
mod test;
pub mod tree;
mod trial;
mod untrusted;
mod verdict;

pub use blob::Blob;
pub use check::{
    BrokenRelation, Budget, Candidate, Candidates, Check, Dispute, Failure, Judgement, Listed, Note, Objection, Origin,
    Outcome, Relation, Shrinking, Suite, Suspect, Tallies, Tally,
};
pub use compare::{Comparison, LayoutPolicy, LetterCase, Match, Tolerance, Words};
pub use doubt::Doubt;
pub use error::{JudgeError, Rejection, Role};
pub use events::{Event, Events, Sink};
pub use expected::{AnswerSource, Expected};
pub use kind::{ExitCode, Kind, Running};
pub use problem::{Edge, Generator, Hints, Problem, Reference, Rule, tidied};
pub use proof::{InputSource, LimitSource};
pub use rules::{Rules, Validator};
pub use shrink::{Shrunk, shrink};
pub use solution::Solution;
pub use test::Test;
pub use trial::Trial;
pub use untrusted::{Answered, Opinion};
pub use verdict::Verdict;
