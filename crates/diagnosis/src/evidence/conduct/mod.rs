//! How a program goes about its work, for a course's rules. Hidden tests are run too, and nothing of them is told.

mod constructs;
mod leaks;
mod recursion;
mod runs;
mod trial_code;

pub(crate) use constructs::uses;
pub(crate) use leaks::Leaks;
pub(crate) use recursion::Recursion;
