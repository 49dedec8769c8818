//! Telling whether an input is one that students may not see.

use std::collections::HashSet;

use gabarito_runner::digest;

use crate::blob::Blob;
use crate::compare::words;

/// The inputs of hidden tests. Another input with the same words would give one away, and its answer too.
#[derive(Clone, Debug, Default)]
pub struct HiddenInputs(HashSet<String>);

impl HiddenInputs {
    pub(crate) fn add(&mut self, input: &Blob) {
        // One that cannot be read stops the grading when its turn comes.
        if let Ok(text) = input.text() {
            self.0.insert(digest(words(text.as_bytes())));
        }
    }

    /// Whether `input` is one of them, whitespace aside.
    pub fn contains(&self, input: &[u8]) -> bool {
        !self.0.is_empty() && self.0.contains(&digest(words(input)))
    }
}
