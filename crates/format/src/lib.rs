//! Internal to gabarito, with no stable API: describes, validates and generates inputs.

pub mod ctd;
mod language;
mod random;

pub use language::{Format, Mismatch, MismatchKind, SyntaxError, SyntaxErrorKind, Unsatisfiable, VERSION};
pub use random::{InputId, Rng};
