//! What is kept of a program's standard error.

/// How much of each end is kept.
pub(crate) const END: usize = 32 << 10;

/// Adds `more`, and drops the middle. Debug output of any size costs a solution nothing.
pub(crate) fn keep_ends(kept: &mut Vec<u8>, more: &[u8]) {
    kept.extend_from_slice(more);
    if kept.len() > 2 * END {
        kept.drain(END..kept.len() - END);
    }
}
