//! A write buffer for millions of short pieces.

use std::io::{self, Write};
use std::ops::Range;

use crate::parallel::in_parallel;
use crate::text::Span;

const FLUSH_AT: usize = 1 << 16;
/// Room past `FLUSH_AT` for the longest fixed-size copy.
const SLACK: usize = 64;

/// Calls `write` with a buffer in front of `sink`.
pub(crate) fn write_whole(
    mut sink: impl Write,
    write: impl FnOnce(&mut Output<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let mut output = Output { sink: &mut sink, buffer: Box::new([0; FLUSH_AT + SLACK]), filled: 0 };
    write(&mut output)?;
    output.sink.write_all(&output.buffer[..output.filled])?;
    sink.flush()
}

/// Writes `count` items, by calling `write` on ranges of them: on all cores when there are many.
/// That costs one more copy, so it pays only where finding an item costs more than copying it.
pub(crate) fn write_in_parts(
    mut sink: impl Write,
    count: usize,
    write: impl Fn(Range<usize>, &mut Output<'_>) -> io::Result<()> + Sync,
) -> io::Result<()> {
    const PART: usize = 1 << 13;
    const PARTS_AT_ONCE: usize = 8;
    if count <= PART * PARTS_AT_ONCE {
        return write_whole(sink, |output| write(0..count, output));
    }
    let mut buffers: [Vec<u8>; PARTS_AT_ONCE] = Default::default();
    for first in (0..count).step_by(PART * PARTS_AT_ONCE) {
        let parts = buffers.iter_mut().zip((first..count).step_by(PART)).collect();
        in_parallel(parts, |(), (buffer, start): (&mut Vec<u8>, usize)| {
            let part = start..count.min(start + PART);
            write_whole(buffer, |output| write(part, output)).expect("writing to memory cannot fail");
        });
        for buffer in &mut buffers {
            sink.write_all(buffer)?;
            buffer.clear();
        }
    }
    sink.flush()
}

/// Copies a fixed number of bytes for each piece and then keeps only the piece's length, which
/// costs less than a copy of variable size.
pub(crate) struct Output<'a> {
    sink: &'a mut dyn Write,
    buffer: Box<[u8; FLUSH_AT + SLACK]>,
    filled: usize,
}

impl Output<'_> {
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
}

/// The most places that one [`prefetch`] takes.
pub(crate) const PREFETCHED: usize = 64;

/// Reads `N` bytes at scattered places, in a loop so short that their cache misses overlap, instead of being
/// waited for one by one in the longer loop that uses them.
#[inline]
pub(crate) fn prefetch<const N: usize>(bytes: &[u8], places: impl Iterator<Item = usize>) {
    let mut batch = [0; PREFETCHED];
    let count = batch.iter_mut().zip(places).map(|(slot, place)| *slot = place).count();
    let byte = |at: usize| bytes.get(at).copied().unwrap_or(0);
    std::hint::black_box(batch[..count].iter().fold(0, |seen, &at| seen ^ byte(at) ^ byte(at + N - 1)));
}
