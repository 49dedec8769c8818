//! Grading a class.

mod class;
mod roster;
mod splits;
mod stored;
mod strength;
mod submission;
mod suggestion;

pub use class::{Class, Grade, GradeOptions};
pub use stored::RESULTS_FOLDER;
pub use suggestion::{Side, Suggestion};
