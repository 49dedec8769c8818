//! What a statement says, wherever it came from.

use gabarito_format::infer::Example;
use gabarito_message::Message;

/// What a statement says.
#[derive(Default)]
pub(super) struct Stated {
    pub title: String,
    pub text: String,
    pub is_interactive: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    pub tolerance: Option<String>,
    pub examples: Vec<Example>,
    pub doubts: Vec<Message>,
}
