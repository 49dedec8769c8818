//! Known slips. Each is read from the syntax tree, and said only if the program passes once it is undone.

pub(crate) mod c;
mod c_formats;
mod c_reading;
mod common;
pub(crate) mod java;
pub(crate) mod javascript;
pub(crate) mod python;
mod slip;

pub(crate) use common::{integer_division, stray_semicolon};
pub(crate) use slip::{Slip, find};
