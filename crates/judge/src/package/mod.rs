//! Problems as users keep them: a folder of tests, an ICPC package, an `input.format`, or a mix.

mod answers;
mod calibration;
mod contents;
mod error;
mod icpc;
mod icpc_limits;
mod load;
mod pairs;
mod reference;
mod settings;
mod tools;

pub use answers::choose_answers;
pub use contents::Package;
pub use error::PackageError;
pub use reference::trust;
pub use tools::Tool;
