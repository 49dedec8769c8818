//! Grading a class.

mod class;
mod roster;
mod stored;
mod submission;

pub use class::{Class, Grade, GradeOptions};
pub use stored::RESULTS_FOLDER;
