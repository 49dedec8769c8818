//! How a command ends.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::{messages, terminal};

/// The end of a command that did its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Exit 0: done, accepted or valid.
    Done,
    /// Exit 1: the solution or the input was judged wrong.
    Wrong,
    /// Exit 2, with the reason already in the result.
    NotJudged,
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(outcome as u8)
    }
}

/// The end of a command that could not do its job.
#[derive(Debug)]
pub enum Fatal {
    /// A translated message, in which users' text is already escaped.
    Message(String),
    /// Whoever was reading the output has left.
    ClosedPipe,
}

pub type Result<T> = std::result::Result<T, Fatal>;

impl Fatal {
    /// A failure to use the file or folder at `path`.
    pub fn at(path: &Path, error: &io::Error) -> Self {
        Self::Message(format!("{}: {}", terminal::path(path), messages::io_error(error)))
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Message(message) => {
                terminal::error(&message);
                ExitCode::from(2)
            }
        }
    }
}

impl From<String> for Fatal {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<gabarito_judge::Fault> for Fatal {
    fn from(fault: gabarito_judge::Fault) -> Self {
        Self::Message(messages::faults::fault(&fault))
    }
}

/// For writes to standard output; files go through [`Fatal::at`].
impl From<io::Error> for Fatal {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::ClosedPipe;
        }
        let cause = messages::io_error(&error);
        Self::Message(tr!("cannot write the output: {cause}", "não foi possível escrever a saída: {cause}"))
    }
}
