//! Grading a class.

mod class;
mod roster;
mod stored;
mod strength;
mod submission;

pub use class::{Class, Grade, GradeOptions};
pub use stored::RESULTS_FOLDER;
pub use strength::Suggestion;
