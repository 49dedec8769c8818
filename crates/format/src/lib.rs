//! Internal to gabarito, with no stable API: describes, validates and generates inputs.

mod dice;

pub use dice::{Dice, Slot};
