//! Guessing an `input.format` from examples and a statement. Every example fits the result; that is
//! all that is sure of it.

mod bounds;
mod column;
mod draft;
mod reading;
mod relations;
mod search;
mod shape;
mod wording;
mod writer;

pub use draft::{Draft, Example, infer, normalised};
pub use wording::speaks_of_blank_lines;
