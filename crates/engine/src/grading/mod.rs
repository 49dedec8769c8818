//! Grading a class.

mod class;
mod grade;
mod lessons;
mod list;
mod matching;
mod names;
mod roster;
mod splits;
mod stored;
mod strength;
mod submission;
mod suggestion;

pub use class::{Class, GradeOptions};
pub use grade::{FailedTest, Grade, score_of};
pub use lessons::{Lesson, TestFailures};
pub use list::{Part, Total};
pub use stored::RESULTS_FOLDER;
pub use suggestion::{Side, Suggestion};
