//! Guessing an `input.format` from examples and a statement. Every example fits the result; that is
//! all that is sure of it.
//!
//! `stated` reads the statement, `search` finds the shape, `naming` ties the two together, and `writer` writes the format.

mod bounds;
mod cases;
mod chains;
mod column;
mod draft;
mod naming;
mod ranges;
mod reading;
mod relations;
mod search;
mod sections;
mod shape;
mod spelling;
mod stated;
mod texts;
mod unlikeliness;
mod values;
mod wording;
mod writer;

pub use cases::Cases;
pub use draft::{Draft, Example, Stretched, infer, misfits, normalised};
pub use wording::{is_shortened, speaks_of_blank_lines};
