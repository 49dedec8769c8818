//! Internal to gabarito, with no stable API: finds, compiles and runs programs under limits, in a
//! sandbox. All OS-specific code and all `unsafe` live here.

mod allocator;
mod build;
mod busy;
mod cache;
mod dialogue;
mod error;
mod execution;
mod executor;
mod language;
pub mod languages;
mod named_streams;
mod platform;
mod pool;
mod program;
mod protocol;
mod scratch;
#[cfg(test)]
mod scripted;
mod serve;
mod sources;
mod stderr;
mod streams;
mod supervise;
mod toolchain;
mod warm;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
#[path = "unix/mod.rs"]
mod os;
#[cfg(windows)]
#[path = "windows/mod.rs"]
mod os;

pub use allocator::HugePageAllocator;
pub use cache::{cache_folder, digest, write_atomically};
pub use error::{BuildError, SourceError};
pub use execution::{Dialogue, Interaction};
pub use execution::{Ending, Execution, Guard, Invocation, Limits, ShellLimit};
pub use executor::{Executor, Runner};
pub use language::{Exception, Files, Language, MAX_SOURCE_BYTES, Mode};
pub use os::{has_own_console, missing_guards, signal_name};
pub use pool::serve_if_helper;
pub use program::{ALIAS_MARK, BuildOptions, Program};
pub use sources::{Sources, is_clutter, is_source_name};
pub use streams::{read_large, stdin_file, unbuffered_stdout};
pub use supervise::{MOST_SCRATCH_BYTES, MOST_SCRATCH_ENTRIES};
pub use toolchain::Toolchain;
pub use warm::Rigour;

/// Compiles a pattern of gabarito's own, once. For a pattern with a user's text in it, use the `regex` crate.
#[macro_export]
macro_rules! regex {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<::regex::Regex> =
            std::sync::LazyLock::new(|| ::regex::Regex::new($pattern).expect("the pattern is valid"));
        &*PATTERN
    }};
}
