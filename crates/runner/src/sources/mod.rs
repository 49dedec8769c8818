//! From files as students save them to one program with one entry point.

mod entry;
mod gather;
mod paths;
mod program_files;
mod test_script;

pub use paths::{is_clutter, is_source_name};
pub use program_files::Sources;
