//! Internal to gabarito, with no stable API: describes, validates and generates inputs.

pub mod ctd;
mod dice;
mod language;

pub use dice::{Dice, Slot};
pub use language::{Format, Mismatch, MismatchKind, SyntaxError, SyntaxErrorKind, Unsatisfiable, VERSION};
