//! A text as lines and words, and edits to it.

use std::ops::Range;

/// Bytes of the text.
pub(super) type Span = Range<usize>;
/// Bytes of the text, and what replaces them.
pub(super) type Edit = (Span, Vec<u8>);

pub(super) struct Tokens {
    pub text: Vec<u8>,
    /// Where each line starts, and where the last one ends.
    starts: Vec<usize>,
    pub words: Vec<Span>,
    /// Each line's first index into `words`, and their number.
    first_words: Vec<usize>,
}

impl Tokens {
    pub fn new(text: &[u8]) -> Self {
        let mut tokens = Self { text: text.to_vec(), starts: vec![0], words: Vec::new(), first_words: vec![0] };
        let mut at = 0;
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            tokens
                .words
                .extend(runs(line, |byte| !byte.is_ascii_whitespace()).map(|word| at + word.start..at + word.end));
            at += line.len();
            tokens.starts.push(at);
            tokens.first_words.push(tokens.words.len());
        }
        tokens
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The bytes of these lines, with their ends.
    pub fn lines(&self, lines: Range<usize>) -> Span {
        self.starts[lines.start]..self.starts[lines.end]
    }

    /// The words of a line; none past the last line.
    pub fn words_of(&self, line: usize) -> &[Span] {
        self.first_words.get(line..line + 2).map_or(&[], |bounds| &self.words[bounds[0]..bounds[1]])
    }

    /// From a line's first word to its last.
    pub fn content(&self, line: usize) -> Option<Span> {
        Some(self.words_of(line).first()?.start..self.words_of(line).last()?.end)
    }

    pub fn integer(&self, word: &Span) -> Option<i128> {
        std::str::from_utf8(&self.text[word.clone()]).ok()?.parse().ok()
    }

    /// The word's value, if it could be the size of something in this text.
    pub fn count(&self, word: &Span) -> Option<usize> {
        usize::try_from(self.integer(word)?).ok().filter(|&count| count <= self.text.len())
    }

    /// The bytes to delete for some of `words` to go, with the spaces that would be left over.
    pub fn cut(words: &[Span], cut: Range<usize>) -> Span {
        match (words.get(cut.end), cut.start.checked_sub(1)) {
            (Some(next), _) => words[cut.start].start..next.start,
            (None, Some(previous)) => words[previous].end..words[cut.end - 1].end,
            (None, None) => words[0].start..words[cut.end - 1].end,
        }
    }

    /// The text after the edits. Of two that overlap, the one that starts first wins.
    pub fn edited(&self, edits: impl IntoIterator<Item = Edit>) -> Vec<u8> {
        let mut edits: Vec<Edit> = edits.into_iter().collect();
        edits.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        let (mut text, mut at) = (Vec::with_capacity(self.text.len()), 0);
        for (span, replacement) in edits {
            if span.start >= at {
                text.extend_from_slice(&self.text[at..span.start]);
                text.extend(replacement);
                at = span.end;
            }
        }
        text.extend_from_slice(&self.text[at..]);
        text
    }
}

pub(super) fn deletion(span: Span) -> Edit {
    (span, Vec::new())
}

pub(super) fn rewrite(span: &Span, number: impl ToString) -> Edit {
    (span.clone(), number.to_string().into_bytes())
}

/// The longest stretches of bytes that pass `test`.
pub(super) fn runs(text: &[u8], test: impl Fn(u8) -> bool) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].iter().position(|&byte| test(byte))?;
        at = start + text[start..].iter().take_while(|&&byte| test(byte)).count();
        Some(start..at)
    })
}
