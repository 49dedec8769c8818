//! What is known of whether a solution may run warm.

use std::sync::{Mutex, OnceLock};

/// A larger input takes longer to solve than a program takes to start.
pub(crate) const MAX_WARM_INPUT_BYTES: usize = 32 << 10;

pub(crate) const MAX_WARM_BATCH: usize = 64;

/// What is known of whether a solution may run warm.
#[derive(Default)]
pub(super) struct Warmth {
    pub(super) ordinary_runs: Mutex<Vec<OrdinaryRun>>,
    pub(super) agrees: OnceLock<bool>,
}

pub(super) struct OrdinaryRun {
    pub(super) input: Vec<u8>,
    /// A digest of the output, if the run ended well.
    pub(super) output: Option<String>,
}
