//! What makes an input valid and an output right.

use std::sync::Arc;
use std::time::Duration;

use crate::compare::Comparison;
use crate::error::{JudgeError, Rejection};
use crate::kind::ExitCode;
use crate::proof::InputSource;

/// What makes an input valid and an output right.
#[derive(Clone, Default)]
pub struct Rules {
    /// How an output is held against the answer.
    pub comparison: Comparison,
    /// An input is one that a judge could send when all of these accept it.
    pub validators: Vec<Arc<dyn Validator>>,
    /// What the exit code must be.
    pub exit_code: ExitCode,
    /// Whether a new input goes without the line break at its end, because every test does.
    pub omits_final_newline: bool,
}

impl Rules {
    /// What vouches for an input that is no test, and that none of the validators rejects.
    pub(crate) fn new_input_source(&self) -> InputSource {
        if self.validators.is_empty() { InputSource::Unchecked } else { InputSource::Validated }
    }

    /// A new input, as programs get it.
    pub(crate) fn as_sent<'a>(&self, input: &'a [u8]) -> &'a [u8] {
        if self.omits_final_newline { input.strip_suffix(b"\n").unwrap_or(input) } else { input }
    }

    /// The first validator's objection to `input`, if any has one.
    pub fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, JudgeError> {
        let ended;
        let mut input = crate::setup::split_input(input).0;
        if self.omits_final_newline && !input.ends_with(b"\n") {
            ended = [input, b"\n"].concat();
            input = &ended;
        }
        self.validators.iter().find_map(|validator| validator.rejection(input).transpose()).transpose()
    }
}

/// A test of whether a judge could send an input.
pub trait Validator: Send + Sync {
    /// Why it could not, if it could not.
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, JudgeError>;

    /// About how long a small input takes it, on any machine.
    fn cost(&self) -> Duration {
        Duration::ZERO
    }
}
