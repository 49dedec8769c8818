//! How a command ends.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use gabarito_engine::{Error, Locale, Localize, Message};
use gabarito_judge::JudgeError;
use gabarito_message::msg;

use crate::terminal;

/// The end of a command that did its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// 0: done, accepted or valid.
    Done,
    /// 1: the solution or the input was judged wrong.
    Wrong,
    /// 2, with the reason already in the result.
    NotJudged,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// The end of a command that could not do its job.
#[derive(Debug, thiserror::Error)]
pub enum Fatal {
    #[error(transparent)]
    Message(#[from] Message),
    /// Whoever was reading the output has left.
    #[error("closed pipe")]
    ClosedPipe,
}

pub type Result<T> = std::result::Result<T, Fatal>;

impl Fatal {
    /// A failure to use the file or folder at `path`.
    pub fn at(path: &Path, error: &io::Error) -> Self {
        Error::at(path, error).into()
    }

    pub fn report(self, locale: Locale) -> ExitCode {
        match self {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Message(message) => {
                terminal::error(locale, message.get(locale));
                Exit::NotJudged.into()
            }
        }
    }
}

impl From<Error> for Fatal {
    fn from(error: Error) -> Self {
        match error {
            Error::Failed(message) => message.into(),
            Error::Cancelled => JudgeError::Cancelled.into(),
        }
    }
}

impl From<JudgeError> for Fatal {
    fn from(error: JudgeError) -> Self {
        error.to_message().into()
    }
}

/// For writes to standard output; files go through [`Fatal::at`].
impl From<io::Error> for Fatal {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::ClosedPipe;
        }
        msg!(locale => "cannot write the output: {}", "não foi possível escrever a saída: {}", error.localize(locale))
            .into()
    }
}
