//! Internal to gabarito, with no stable API: describes, validates and generates inputs.

pub mod ctd;
pub mod infer;
mod language;
mod random;

pub use language::{Format, Mismatch, MismatchKind, SyntaxError, SyntaxErrorKind, Trend, Unsatisfiable, VERSION};
pub use random::{InputId, Rng};
