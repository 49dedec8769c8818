//! What a student has in place of an answer key. None of it gives a verdict, or counts in a mark.

use gabarito_runner::Sources;

/// A question that the student was asked.
#[derive(Clone, Debug)]
pub struct Answered {
    /// What messages call the file of its answer.
    pub name: String,
    /// The file of its input.
    pub path: std::path::PathBuf,
    /// The input.
    pub input: Vec<u8>,
    /// `None` if they did not know.
    pub answer: Option<Vec<u8>>,
}

/// A second solution, which may be as wrong as the first. Its code is never shown.
#[derive(Clone)]
pub struct Opinion {
    /// What messages call it.
    pub name: String,
    /// Its program.
    pub sources: Sources,
}
