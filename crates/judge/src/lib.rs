//! Internal to gabarito, with no stable API: judges solutions, and shrinks their failures. It sees
//! what a [`Problem`] can do, and never which problem it is.

mod blob;
mod calls;
mod check;
pub mod compare;
mod course_rules;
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
mod python_values;
mod reference_run;
mod rules;
mod setup;
mod shrink;
mod solution;
mod streams;
mod test;
pub mod tree;
mod trial;
mod trial_code;
mod untrusted;
mod verdict;

pub use blob::Blob;
pub use calls::{last_call, returns_a_value};
pub use check::{
    BrokenRelation, Budget, Candidate, Candidates, Check, Dispute, Failure, Judgement, Listed, Note, Objection, Origin,
    Outcome, Relation, Shrinking, Suite, Suspect, Tallies, Tally,
};
pub use compare::{Comparison, LayoutPolicy, LetterCase, Match, Tolerance, Words};
pub use course_rules::CourseRules;
pub use doubt::Doubt;
pub use error::{JudgeError, Rejection, Role};
pub use events::{Event, Events, Sink};
pub use expected::{AnswerSource, Expected};
pub use kind::{ExitCode, Kind, Running};
pub use problem::{Edge, Generator, Hints, Problem, Reference, Rule, tidied};
pub use proof::{InputSource, LimitSource};
pub use rules::{Rules, Validator};
pub use setup::{keeping_printed, output_parts, printed_len, split_input, written_file_at};
pub use shrink::{Shrunk, shrink};
pub use solution::Solution;
pub use test::Test;
pub use trial::Trial;
pub use trial_code::OWN_MAIN;
pub use untrusted::{Answered, Opinion};
pub use verdict::Verdict;
