//! What `grade` offers the teacher for stronger tests.

use serde::{Deserialize, Serialize};

pub(super) const MAX_SUGGESTED: usize = 3;

/// An input worth adding to the tests.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Suggestion {
    /// The input.
    pub input: String,
    /// The reference's answer.
    pub answer: String,
    /// Whether its format was only guessed from the tests.
    pub is_guess: bool,
    /// Those who pass every stored test and fail this input, besides those of the suggestions before it.
    pub students: Vec<String>,
    /// With no reference, there is no `answer` and no `students`, but the answers that split the class, the commonest first.
    #[serde(default)]
    pub sides: Vec<Side>,
}

/// The students who give one answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    /// The answer.
    pub answer: String,
    /// Their names.
    pub students: Vec<String>,
}
