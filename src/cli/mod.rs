//! The command line's shape.

/// A text of the help in English and in Portuguese. clap's attributes cannot be given the language, so `help` picks later.
macro_rules! both {
    ($en:literal, $pt:literal $(,)?) => {
        concat!($en, "¦", $pt)
    };
}

mod commands;
mod help;
mod judging;
mod language;
mod rules;
mod usage_error;

use std::ffi::OsString;

use clap::FromArgMatches;
use gabarito_engine::Locale;

pub use commands::{Audit, Command, Explain, Export, Form, Gen, Open, Size, Solve, Validate};
pub use help::command;
pub use judging::{Check, Grade, Judging, Subject, Target, Trace};
pub use language::locale;

use crate::fatal::Result;

/// Parses the arguments. Help and the version end the process here.
pub fn parse(arguments: &[OsString], locale: Locale) -> Result<Command> {
    let command = command(locale, |name| arguments.iter().any(|argument| argument == name));
    let parsed = command.try_get_matches_from(arguments).and_then(|matches| Command::from_arg_matches(&matches));
    parsed.map_err(|error| usage_error::message(&error).unwrap_or_else(|| error.exit()).into())
}
