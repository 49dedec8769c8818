//! An input with its answer.

use std::sync::{Arc, OnceLock};

use crate::blob::{Blob, Legacy};
use crate::error::JudgeError;
use crate::expected::{AnswerSource, Expected};
use crate::rules::Rules;

/// An input with its answer.
#[derive(Clone)]
pub struct Test {
    /// What messages call it.
    pub name: String,
    /// Whether the statement shows it.
    pub is_example: bool,
    /// Whether it was made for this run, and answered by the reference.
    pub is_generated: bool,
    /// Whether students may not see it.
    pub is_hidden: bool,
    /// The input.
    pub input: Blob,
    /// The answer.
    pub answer: Blob,
    /// If several files claim to be the answer and they differ, all of them, by name.
    pub rival_answers: Vec<(String, Blob)>,
    /// Its group's own rules.
    pub rules: Option<Rules>,
    /// The problem's files that it is made of.
    pub files: Vec<String>,
    /// Makes another input that the test may mean. Passing on either one is a pass.
    pub(crate) other_reading: Option<Arc<dyn Fn() -> Vec<u8> + Send + Sync>>,
    /// The file or setting that says to run it in a way that gabarito cannot.
    pub unsupported: Option<String>,
    /// How the file that it was cut from was read, if that is not Unicode.
    pub(crate) cut_from: Option<Legacy>,
    /// Asked once, however many students fail the test.
    pub(crate) reference_run: Arc<OnceLock<ReferenceRun>>,
}

/// What the trusted solution does on a stored test.
pub(crate) enum ReferenceRun {
    /// It prints the answer; or there is none, or it cannot finish.
    NoObjection,
    /// It prints this, which is not quite the answer.
    Prints(Vec<u8>),
    Crashes,
}

impl Test {
    /// A test that is no example, under the problem's own rules.
    pub fn new(name: String, input: Blob, answer: Blob) -> Self {
        Self {
            name,
            is_example: false,
            is_generated: false,
            is_hidden: false,
            input,
            answer,
            rival_answers: Vec::new(),
            rules: None,
            files: Vec::new(),
            other_reading: None,
            unsupported: None,
            cut_from: None,
            reference_run: Arc::default(),
        }
    }

    /// The same test, hidden from students or not.
    pub fn hidden_if(self, is_hidden: bool) -> Self {
        Self { is_hidden, ..self }
    }

    /// Its answer, and where that came from.
    pub fn expected(&self) -> Result<Expected, JudgeError> {
        let source = if self.is_generated { AnswerSource::Reference } else { AnswerSource::Test };
        Ok(Expected::Known(self.answer.text()?.into_bytes(), source))
    }

    /// How it is read, if its input or its answer is not Unicode.
    pub(crate) fn legacy(&self) -> Result<Option<Legacy>, JudgeError> {
        let is_ascii = |blob: &Blob| blob.bytes().is_ok_and(|bytes| bytes.is_ascii());
        if is_ascii(&self.input) && is_ascii(&self.answer) {
            return Ok(None);
        }
        Ok(self.cut_from.or(self.answer.legacy()?).or(self.input.legacy()?))
    }
}
