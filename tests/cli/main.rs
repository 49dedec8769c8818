//! The real binary, end to end.

mod basics;
mod solve;
mod support;
