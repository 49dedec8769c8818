use wide::u8x16;

use crate::text::Span;

/// The planes of one direction, as runs of lines in the input. Finding each id again when it lands
/// costs less than the memory for a list of millions.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    runs: Vec<Run>,
    len: usize,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    ids: Span,
    /// How many planes of the queue come before it.
    before: u32,
}

impl Queue {
    /// Adds `count` ids, with only line ends between them.
    #[inline]
    pub fn push(&mut self, ids: Span, count: usize) {
        self.runs.push(Run { ids, before: self.len as u32 });
        self.len += count;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The planes after the first `skipped`.
    #[inline]
    pub fn planes<'a>(&'a self, text: &'a str, skipped: usize) -> Planes<'a> {
        let runs = &self.runs[self.runs.partition_point(|run| run.before as usize <= skipped).saturating_sub(1)..];
        let mut planes = Planes { text: text.as_bytes(), runs: runs.iter(), at: 0, end: 0 };
        planes.by_ref().take(skipped - runs.first().map_or(0, |run| run.before as usize)).for_each(drop);
        planes
    }
}

pub(super) struct Planes<'a> {
    text: &'a [u8],
    runs: std::slice::Iter<'a, Run>,
    /// What is left of the current run.
    at: usize,
    end: usize,
}

impl Iterator for Planes<'_> {
    type Item = Span;

    #[inline(always)]
    fn next(&mut self) -> Option<Span> {
        let (mut at, mut end) = (self.at, self.end);
        if at >= end {
            let run = self.runs.next()?.ids;
            (at, end) = (run.start(), run.end());
            self.end = end;
        }
        while self.text[at] <= b'\r' {
            at += 1;
        }
        let line_ends = self.text[at..].first_chunk::<16>().map_or(0, |&window| {
            let window = u8x16::from(window);
            window.min(u8x16::splat(b'\r')).simd_eq(window).to_bitmask()
        });
        let id_end = match line_ends {
            0 => memchr::memchr2(b'\n', b'\r', &self.text[at..end]).map_or(end, |len| at + len),
            _ => end.min(at + line_ends.trailing_zeros() as usize),
        };
        self.at = id_end + 1;
        Some(Span::new(at, id_end))
    }
}
