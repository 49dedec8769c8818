//! gabarito's engine: opens a problem, checks a solution, grades a class and exports. The `gabarito`
//! command only draws what this returns. The API is not stable; `gabarito-solve` is the one that is.
//!
//! Results are plain, serialisable values whose [`Message`]s hold both languages. Progress goes to a
//! [`Sink`], which can cancel. A program that uses this must call [`serve_if_helper`] first thing in
//! `main`, as `examples/check.rs` does: solutions are started by copies of the running program.

mod answers;
mod audit;
mod beside;
mod cancel;
mod check;
mod error;
mod exercises;
pub mod export;
mod grading;
mod headline;
mod list;
mod listed;
pub mod markdown;
mod opinions;
mod outcome;
pub mod pasted;
mod problem;
mod reply;
mod report;
pub mod statement;
mod submissions;
mod suspect;
mod trace;
mod unanswered;

pub use audit::{Audit, Remark};
pub use beside::is_solution;
pub use check::CheckOptions;
pub use error::{Error, did_you_mean};
pub use exercises::{Exercise, embedded_files};
pub use gabarito_diagnosis::{Code, Finding, Level, Question};
pub use gabarito_judge::marking::{Aggregation, GroupMark, Mark};
pub use gabarito_judge::{AnswerSource, Event, Origin, Sink, Tallies, Tally, Tolerance, Verdict};
pub use gabarito_message::{Locale, Localize, Message};
pub use gabarito_runner::serve_if_helper;
pub use gabarito_syntax::Location;
pub use gabarito_trace::{Recording, Step};
pub use grading::{
    Class, FailedTest, Grade, GradeOptions, Lesson, Part, RESULTS_FOLDER, Side, Suggestion, TestFailures, Total,
    score_of,
};
pub use headline::{Headline, Tone};
pub use list::List;
pub use listed::{ListedTest, TestKind};
pub use outcome::{Failure, Outcome, Run};
pub use problem::{Compare, Options, Problem};
pub use report::{Report, Stance};
pub use suspect::Suspect;
pub use unanswered::check_reply;
