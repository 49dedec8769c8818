//! What `gabarito_log.py` writes.

use serde::{Deserialize, Serialize};

/// Names, each with its value's place in the recording's `values`.
pub type Named = Vec<(String, usize)>;

/// What a variable holds at some step, or a part of that.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Value {
    /// `plain`, `list`, `map`, `record` or `pointer`.
    pub kind: String,
    /// As it is written out. `?` stands for what has no value yet.
    pub text: String,
    /// The index of the step that last changed it or any part of it, if that step was kept.
    pub set_at: Option<usize>,
    /// The parts that are shown, by index, key or field.
    pub items: Named,
    /// How many parts it has in all.
    pub length: usize,
}

/// A function that is running.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    /// Its name.
    pub name: String,
    /// The line that it is at.
    pub line: usize,
    /// Its variables. The innermost function's include the global ones.
    pub variables: Named,
}

#[derive(Deserialize)]
pub(crate) struct Log {
    pub steps: Vec<Entry>,
    pub values: Vec<Value>,
    /// The variables after the last step.
    pub last: Named,
    /// `ended`, `crashed`, or `stopped` by the recorder.
    pub ending: String,
    /// The exception or the signal that ended the run.
    pub crash: String,
}

#[derive(Deserialize)]
pub(crate) struct Entry {
    pub file: String,
    /// Outermost first.
    pub frames: Vec<Frame>,
    pub depth: usize,
    pub read: usize,
    pub printed: usize,
    /// How much had been printed when it returned to a driver, if it did.
    pub until: Option<usize>,
    pub gap: bool,
}

impl Log {
    /// Names with their values written out.
    pub fn texts(&self, named: &Named) -> Vec<(String, String)> {
        named.iter().filter_map(|(name, at)| Some((name.clone(), self.values.get(*at)?.text.clone()))).collect()
    }

    /// Those of the function that is running at a step.
    pub fn variables(&self, entry: &Entry) -> Vec<(String, String)> {
        entry.frames.last().map(|frame| self.texts(&frame.variables)).unwrap_or_default()
    }
}
