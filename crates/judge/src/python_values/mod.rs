//! Python's values as text: reading them, and telling whether two are the same.

mod literal;
mod result;

pub(crate) use literal::{Literal, listed};
pub(crate) use result::is_same_result;
