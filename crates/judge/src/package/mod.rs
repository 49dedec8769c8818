//! Problems as users keep them: a folder of tests, an ICPC package, an `input.format`, or a mix.

mod answers;
mod boca;
mod calibration;
pub(crate) mod checkers;
mod contents;
mod doctests;
mod dodona;
mod error;
mod expectations;
mod icpc;
mod icpc_limits;
mod icpc_scoring;
mod load;
mod marking;
mod one_file;
mod pairs;
mod polygon;
mod reference;
mod settings;
mod subtasks;
mod supplies;
mod tools;
mod vpl;
mod yaml;

pub use answers::choose_answers;
pub use contents::Package;
pub use error::PackageError;
pub use expectations::Expectation;
pub use one_file::{CLASSROOM_FILES, without_hidden_tests};
pub use reference::trust;
pub(crate) use tools::LIMITS as TOOL_LIMITS;
pub use tools::Tool;
pub use vpl::is_vpl_tag;
