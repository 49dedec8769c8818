use wide::u8x16;

use crate::text::Span;

/// The planes of one direction, as runs of lines in the input. Finding each id again when it lands
/// costs less than the memory for a list of millions.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue(Vec<Span>);

impl Queue {
    /// Adds one id, or several with only line ends between them.
    #[inline]
    pub fn push(&mut self, run: Span) {
        self.0.push(run);
    }

    #[inline]
    pub fn planes<'a>(&'a self, text: &'a str) -> Planes<'a> {
        Planes { text: text.as_bytes(), runs: self.0.iter(), at: 0, end: 0 }
    }
}

pub(super) struct Planes<'a> {
    text: &'a [u8],
    runs: std::slice::Iter<'a, Span>,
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
            let run = self.runs.next()?;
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
