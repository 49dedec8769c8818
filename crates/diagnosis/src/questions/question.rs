//! One question.

use gabarito_message::Message;
use serde::{Deserialize, Serialize};

/// An input, and what the program prints for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    /// The input.
    pub input: String,
    /// What the program prints.
    pub output: String,
    /// Why this input is worth working out by hand.
    pub why: Message,
    /// The line of the program that `why` speaks of.
    pub line: Option<usize>,
    /// What some opinions print instead.
    pub opinion: Option<String>,
}

impl Question {
    pub(super) fn new(input: &[u8], output: &[u8], why: Message) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { input: text(input), output: text(output), why, line: None, opinion: None }
    }
}
