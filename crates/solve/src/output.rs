//! A write buffer for millions of short pieces.

use std::io::{self, Write};

use crate::text::Span;

const FLUSH_AT: usize = 1 << 16;
/// Room past `FLUSH_AT` for the longest fixed-size copy.
const SLACK: usize = 64;

/// Copies a fixed number of bytes for each piece and then keeps only the piece's length, which
/// costs less than a copy of variable size.
pub(crate) struct Output<W> {
    sink: W,
    buffer: Box<[u8; FLUSH_AT + SLACK]>,
    filled: usize,
}

impl<W: Write> Output<W> {
    pub fn new(sink: W) -> Self {
        Self { sink, buffer: Box::new([0; FLUSH_AT + SLACK]), filled: 0 }
    }

    /// Writes the first `len` of `bytes`.
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, bytes: &[u8; N], len: usize) -> io::Result<()> {
        if self.filled >= FLUSH_AT {
            self.sink.write_all(&self.buffer[..self.filled])?;
            self.filled = 0;
        }
        self.buffer[self.filled..][..N].copy_from_slice(bytes);
        self.filled += len;
        Ok(())
    }

    /// Writes a piece of `text`, fastest when it is shorter than `N`, and then the byte `end`.
    #[inline(always)]
    pub fn push_span<const N: usize>(&mut self, text: &str, span: Span, end: u8) -> io::Result<()> {
        match span.window::<N>(text.as_bytes()) {
            Some(window) if span.len() < N => self.push(window, span.len() + 1)?,
            _ => {
                for piece in span.bytes(text).chunks(SLACK) {
                    let mut padded = [0; SLACK];
                    padded[..piece.len()].copy_from_slice(piece);
                    self.push(&padded, piece.len())?;
                }
                self.push(&[end], 1)?;
            }
        }
        self.buffer[self.filled - 1] = end;
        Ok(())
    }

    /// Takes back the byte that ended the last piece, if there was one.
    pub fn drop_last_byte(&mut self) {
        self.filled = self.filled.saturating_sub(1);
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.sink.write_all(&self.buffer[..self.filled])?;
        self.sink.flush()
    }
}

/// The most places that one [`prefetch`] takes.
pub(crate) const PREFETCHED: usize = 64;

/// Reads scattered places in a loop so short that their cache misses overlap, instead of being
/// waited for one by one in the longer loop that uses them.
#[inline]
pub(crate) fn prefetch(bytes: &[u8], places: impl Iterator<Item = usize>) {
    let mut batch = [0; PREFETCHED];
    let count = batch.iter_mut().zip(places).map(|(slot, place)| *slot = place).count();
    let byte = |at: usize| bytes.get(at).copied().unwrap_or(0);
    std::hint::black_box(batch[..count].iter().fold(0, |seen, &at| seen ^ byte(at) ^ byte(at + 31)));
}
