//! A symptom, and what it says about the line that printed it.

use crate::finding::Finding;

pub(crate) struct Symptom {
    pub finding: Finding,
    pub blame: Blame,
}

/// Which byte of the output leads to a line of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    /// The line that printed this byte is at fault.
    Text(usize),
    /// The line that printed this byte may only have passed on a wrong value.
    Value(usize),
    Nothing,
}

impl Blame {
    pub fn byte(self) -> Option<usize> {
        match self {
            Self::Text(byte) | Self::Value(byte) => Some(byte),
            Self::Nothing => None,
        }
    }
}

/// How far into `whole` its slice `part` starts.
pub(super) fn offset(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

pub(super) fn newlines(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}
