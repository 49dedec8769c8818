//! Seeking the small changes with which a program passes.

mod batch;
mod exams;
mod program;
mod search;

pub(crate) use exams::Exams;
pub(crate) use program::Mutants;
pub(crate) use search::{Mend, Search};
