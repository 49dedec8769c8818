//! Programs that the kernel runs by itself.

use super::python;
use crate::language::Language;

/// A binary.
pub(crate) static EXECUTABLE: Language = Language { name: "executable", run: "{dir}/{entry}", ..Language::PLAIN };

/// A file that starts with `#!`. Its interpreter is unknown, so it gets the slowest's allowance.
pub(crate) static SCRIPT: Language = ANY_SCRIPT;

/// A folder of an ICPC package with a `build` script that makes a `run` script.
pub(crate) static BUILD_AND_RUN: Language = Language { name: "build script", build: "./build", ..ANY_SCRIPT };

const ANY_SCRIPT: Language = Language {
    name: "script",
    run: "{dir}/{entry}",
    environment: python::BASE.environment,
    exception: python::BASE.exception,
    time_factor: python::BASE.time_factor,
    startup_ms: python::BASE.startup_ms,
    runtime_mb: python::BASE.runtime_mb,
    starts_slowly: true,
    is_interpreted: true,
    ..Language::PLAIN
};
