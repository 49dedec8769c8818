//! What a statement says, wherever it came from.

use std::collections::BTreeMap;

use gabarito_message::Message;

/// An example, as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The input.
    pub input: String,
    /// The answer.
    pub answer: String,
    /// Whether it may have been cut wrongly from the page, or is shortened there.
    pub is_doubtful: bool,
}

/// What a statement says.
#[derive(Default)]
pub(crate) struct Stated {
    pub title: String,
    pub text: String,
    pub is_interactive: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    pub tolerance: Option<String>,
    pub examples: Vec<Sample>,
    pub doubts: Vec<Message>,
}

/// Whether one input has two answers among these, which no program could give.
pub(crate) fn contradict(examples: &[Sample]) -> bool {
    let mut answers = BTreeMap::new();
    examples.iter().any(|example| *answers.entry(&example.input).or_insert(&example.answer) != &example.answer)
}
