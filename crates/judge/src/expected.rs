//! An answer, and where it came from.

use serde::{Deserialize, Serialize};

/// Who says that an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AnswerSource {
    /// A stored test.
    Test,
    /// The trusted solution.
    Reference,
    /// Another program, which nobody vouches for.
    Opinion,
    /// The student, who was asked.
    Student,
}

/// What an output is held against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// This answer, which may well be empty.
    Known(Vec<u8>, AnswerSource),
    /// Nothing: any output will do.
    Unknown,
}

impl Expected {
    /// The answer, if it is known.
    pub fn known(&self) -> Option<&[u8]> {
        match self {
            Self::Known(answer, _) => Some(answer),
            Self::Unknown => None,
        }
    }

    /// Where the answer came from, if it is known.
    pub fn source(&self) -> Option<AnswerSource> {
        match self {
            Self::Known(_, source) => Some(*source),
            Self::Unknown => None,
        }
    }

    /// The text to show or to search, which is empty for an unknown answer.
    pub fn text(&self) -> &[u8] {
        self.known().unwrap_or_default()
    }
}
