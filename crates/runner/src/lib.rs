//! Internal to gabarito, with no stable API: finds, compiles and runs programs under limits, in a
//! sandbox. All OS-specific code and all `unsafe` live here.

mod allocator;
mod build;
mod execution;
mod languages;
mod pool;
mod protocol;
mod sources;
mod streams;
mod syntax;
mod toolchain;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod os;
#[cfg(not(target_os = "linux"))]
#[path = "unsupported.rs"]
mod os;

pub use allocator::HugePageAllocator;
pub use build::{BuildError, Flavour, Program, cache_folder, digest};
pub use execution::{Ending, Execution, Guard, Invocation, Limits};
pub use languages::{LANGUAGES, Language};
pub use os::{missing_guards, signal_name};
pub use pool::{Runner, serve_if_helper};
pub use sources::{Files, MAX_SOURCE_BYTES, SourceError, Sources, is_clutter, is_source_name};
pub use streams::{read_large, stdin_file, unbuffered_stdout};
pub use syntax::regex;
pub use toolchain::Toolchain;
