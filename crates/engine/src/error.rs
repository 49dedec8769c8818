//! Why a job was not done.

use std::io;
use std::path::Path;

use gabarito_judge::JudgeError;
use gabarito_message::{Localize, Message, msg, quoted, shown_path};

/// Why a job was not done.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The sink cancelled it.
    #[error("cancelled")]
    Cancelled,
    /// The cause, and the place.
    #[error(transparent)]
    Failed(#[from] Message),
}

impl Error {
    /// A failure to use the file or folder at `path`.
    pub fn at(path: &Path, error: &io::Error) -> Self {
        Message::about(&shown_path(path), error).into()
    }
}

impl From<JudgeError> for Error {
    fn from(error: JudgeError) -> Self {
        match error {
            JudgeError::Cancelled => Self::Cancelled,
            error => error.to_message().into(),
        }
    }
}

/// A question that offers `meant` in place of what was typed.
pub fn did_you_mean(meant: &str) -> Message {
    msg!("Did you mean {}?", "Você quis dizer {}?", quoted(meant))
}
