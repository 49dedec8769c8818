//! `input.format`: one description of an input, which both validates and generates it.
//! The language is documented in docs/input-format.md.

mod condition;
mod cursor;
mod error;
mod generate;
mod graphs;
mod mismatch;
mod number;
mod parse;
mod parse_condition;
mod parse_item;
mod parse_pattern;
mod pattern;
mod spread;
mod tree;
mod trend;
mod validate;

pub use error::{SyntaxError, SyntaxErrorKind};
pub use generate::Unsatisfiable;
pub use mismatch::{Mismatch, MismatchKind};
pub use parse::VERSION;
pub use tree::Format;
pub use trend::Trend;
