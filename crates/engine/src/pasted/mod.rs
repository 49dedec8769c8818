//! A problem from a statement as it is copied from a judge's page, or from Competitive Companion's JSON.

mod companion;
mod examples;
mod page;
mod problem;
mod stated;

pub use problem::{Pasted, read};
