//! Questions about source code that several analysers ask, and ways to rewrite it.

mod calls;
mod edits;
mod formats;
mod spot;
mod variables;

pub(crate) use calls::{CALLS, arguments, library_calls};
pub(crate) use edits::Edits;
pub(crate) use formats::{Conversion, conversions};
pub(crate) use spot::{FUNCTIONS, LOOPS, Spot, in_code, spots};
pub(crate) use variables::{Variable, Variables};
