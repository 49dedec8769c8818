//! A run recorded line by line, with its variables: Python by its own tracing, C and C++ through gdb.

pub(crate) mod copies;
mod recording;

pub use recording::{Recording, Step, record};
