//! Small changes to a C or C++ program, all built at once, so that trying one costs only a run.

mod change;
mod expressions;
mod program;
mod repeated;
mod statements;

pub(crate) use change::{Change, Kind};
pub(crate) use program::Changed;
