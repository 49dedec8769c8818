//! Finding lines fast, and numbering them only when a message needs it.

use super::block;
use crate::Place;

/// A piece of a text, at half the size of a `&str`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    start: u32,
    len: u32,
}

impl Span {
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, len: (end - start) as u32 }
    }

    /// The span of `part`, which must be a slice of `text`.
    pub fn within(text: &str, part: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start, start + part.len())
    }

    #[inline]
    pub fn start(self) -> usize {
        self.start as usize
    }

    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn end(self) -> usize {
        self.start() + self.len()
    }

    #[inline]
    pub fn of(self, text: &str) -> &str {
        &text[self.start()..self.end()]
    }

    #[inline]
    pub fn bytes(self, text: &str) -> &[u8] {
        &text.as_bytes()[self.start()..self.end()]
    }

    /// The `N` bytes from the span's start, running past its end, unless the text ends first.
    /// A load of fixed size is much cheaper than one of variable size.
    #[inline]
    pub fn window<const N: usize>(self, text: &[u8]) -> Option<&[u8; N]> {
        text.get(self.start()..self.start() + N)?.try_into().ok()
    }

    #[cold]
    pub fn place(self, text: &str) -> Place {
        let bytes = text.as_bytes();
        let start = memchr::memrchr2(b'\n', b'\r', &bytes[..self.start()]).map_or(0, |at| at + 1);
        let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(text.len(), |at| start + at);
        Place {
            line: line_number(bytes, start),
            text: text[start..end].to_owned(),
            span: self.start() - start..self.end().min(end) - start,
        }
    }
}

pub(super) fn line_number(bytes: &[u8], offset: usize) -> usize {
    let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[..offset]);
    1 + ends.filter(|&at| !bytes[at..].starts_with(b"\r\n")).count()
}

/// The lines of a text that are not empty. Line ends are found 64 bytes at a time, as a bit mask:
/// on short lines that is several times faster than one search for each.
#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    bytes: &'a [u8],
    line_start: usize,
    block_start: usize,
    /// The line ends of the current block that were not used yet.
    ends: u64,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, from: usize) -> Self {
        let bytes = text.as_bytes();
        Self { bytes, line_start: from, block_start: from, ends: line_ends(&bytes[from..]) }
    }
}

impl Iterator for Lines<'_> {
    type Item = Span;

    #[inline(always)]
    fn next(&mut self) -> Option<Span> {
        loop {
            while self.ends == 0 {
                self.block_start += block::LEN;
                self.ends = line_ends(self.bytes.get(self.block_start..)?);
            }
            let end = self.block_start + self.ends.trailing_zeros() as usize;
            self.ends &= self.ends - 1;
            let start = std::mem::replace(&mut self.line_start, end + 1);
            if start < end {
                return Some(Span::new(start, end));
            }
        }
    }
}

/// One bit for each line end in the first block of `bytes`. The end of the text counts as one.
#[inline(always)]
fn line_ends(bytes: &[u8]) -> u64 {
    bytes.first_chunk().map_or_else(|| last_line_ends(bytes), block::line_ends)
}

#[cold]
fn last_line_ends(bytes: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', bytes).fold(1 << bytes.len(), |mask, at| mask | 1 << at)
}
