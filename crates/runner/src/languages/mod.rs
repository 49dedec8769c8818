//! The languages. A new one is a module here, and an entry in [`ALL`].

mod c;
mod cpp;
mod csharp;
mod executable;
mod gnu;
mod go;
mod java;
mod javascript;
mod kotlin;
mod mingw;
mod pascal;
mod python;
mod rust;
mod sanitizer;

pub use c::{C, GDB};
pub use cpp::CPP;
pub(crate) use cpp::is_about_newer_cpp;
pub use csharp::CSHARP;
pub(crate) use executable::{BUILD_AND_RUN, EXECUTABLE, SCRIPT};
pub use go::GO;
pub use java::{JAVA, needs_java_25};
pub use javascript::JAVASCRIPT;
pub use kotlin::KOTLIN;
pub use pascal::PASCAL;
pub use python::{PYPY, PYTHON, PYTHON_2};
pub use rust::RUST;
pub use sanitizer::{Defect, SanitizerReport};

use crate::language::Language;

/// Every language that is known by its files' endings.
pub static ALL: [&Language; 12] =
    [&C, &CPP, &PYTHON, &JAVA, &JAVASCRIPT, &RUST, &CSHARP, &GO, &KOTLIN, &PASCAL, &PYPY, &PYTHON_2];

/// The language of a source file.
pub(crate) fn of_file(name: &str, bytes: &[u8]) -> Option<&'static Language> {
    let claimant = ALL.into_iter().find(|language| (language.claims)(name, bytes));
    claimant.or_else(|| ALL.into_iter().find(|language| language.is_source(name)))
}

/// The name of the file's language, if it is one that courses use and gabarito does not run.
pub(crate) fn not_run(name: &str) -> Option<&'static str> {
    let known = [
        ("por", "Portugol"),
        ("alg", "Portugol (VisuAlg)"),
        ("gpt", "Portugol"),
        ("rb", "Ruby"),
        ("php", "PHP"),
        ("lua", "Lua"),
        ("hs", "Haskell"),
        ("ts", "TypeScript"),
        ("swift", "Swift"),
        ("dart", "Dart"),
        ("scala", "Scala"),
        ("ml", "OCaml"),
        ("r", "R"),
        ("jl", "Julia"),
        ("f90", "Fortran"),
    ];
    known.into_iter().find(|(ending, _)| crate::language::has_ending(name, &[ending])).map(|(_, language)| language)
}
