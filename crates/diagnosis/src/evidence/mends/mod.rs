//! Seeking the small changes with which a program passes.

mod exams;
mod search;

pub(crate) use exams::Exams;
pub(crate) use search::{Mend, Search};
