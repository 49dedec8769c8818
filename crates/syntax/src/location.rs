//! A place in a source file, which outlives the file's tree.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::tree::{Node, SourceFile};

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// The file, by the name that the user gave it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// That line's text.
    pub text: String,
    /// The bytes of it that are meant.
    pub span: Range<usize>,
}

impl Location {
    /// A whole line.
    pub fn of_line(file: &SourceFile, line: usize) -> Option<Self> {
        let text = file.text()[file.line_bytes(line)?].trim_end().to_owned();
        let indentation = text.len() - text.trim_start().len();
        Some(Self { file: file.name.clone(), line, span: indentation..text.len(), text })
    }

    /// These bytes of the file, as far as their first line goes.
    pub fn of_bytes(file: &SourceFile, bytes: Range<usize>) -> Option<Self> {
        let line = file.line_of(bytes.start);
        let whole = Self::of_line(file, line)?;
        let start = bytes.start - file.line_bytes(line)?.start;
        let length = whole.text.len();
        Some(Self { span: start.min(length)..length.min(start + bytes.len()), ..whole })
    }

    /// Whether the two share any byte.
    pub fn overlaps(&self, other: &Self) -> bool {
        let is_same_line = self.file == other.file && self.line == other.line;
        is_same_line && self.span.start < other.span.end && other.span.start < self.span.end
    }
}

impl Node<'_> {
    /// Where it is, as far as its first line goes.
    pub fn location(self) -> Option<Location> {
        if self.is_whole_line {
            Location::of_line(self.file, self.line())
        } else {
            Location::of_bytes(self.file, self.bytes())
        }
    }
}
