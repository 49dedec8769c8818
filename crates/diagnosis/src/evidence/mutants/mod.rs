//! One program that holds all the mutants, and running them.

pub(super) mod batch;
mod program;

pub(crate) use program::Mutants;
