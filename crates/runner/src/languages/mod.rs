//! The languages. A new one is a module here, and an entry in [`ALL`].

mod c;
mod cpp;
mod executable;
mod java;
mod javascript;
mod python;
mod rust;
mod sanitizer;

pub use c::C;
pub use cpp::CPP;
pub(crate) use executable::{BUILD_AND_RUN, EXECUTABLE, SCRIPT};
pub use java::{JAVA, needs_java_25};
pub use javascript::JAVASCRIPT;
pub use python::{PYTHON, PYTHON_2};
pub use rust::RUST;
pub use sanitizer::{Defect, SanitizerReport};

use crate::language::Language;

/// Every language that is known by its files' endings.
pub static ALL: [&Language; 7] = [&C, &CPP, &PYTHON, &JAVA, &JAVASCRIPT, &RUST, &PYTHON_2];

/// The language of a source file.
pub(crate) fn of_file(name: &str, bytes: &[u8]) -> Option<&'static Language> {
    let claimant = ALL.into_iter().find(|language| (language.claims)(name, bytes));
    claimant.or_else(|| ALL.into_iter().find(|language| language.is_source(name)))
}
