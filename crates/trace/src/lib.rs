//! Internal to gabarito, with no stable API: records a run line by line, with its variables. Python is followed by its
//! own tracing, and C and C++ through gdb.

mod copies;
mod log;
mod recording;

pub use copies::unbuffered;
pub use log::{Frame, Value};
pub use recording::{Recording, Step, record};
