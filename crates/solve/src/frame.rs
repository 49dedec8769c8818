//! What surrounds the data in all three exercises: a title, a code fence, counts and the final 0.

use crate::text::{Lines, Span, Text};
use crate::{ErrorKind, ReadError, Warning};

/// The data of an input, and what was forgiven to find it.
pub(crate) struct Frame<'a> {
    /// The text up to the end of the data.
    pub text: &'a str,
    /// Where the data starts.
    pub start: usize,
    /// The line that was skipped as a title.
    pub title: Option<Span>,
    warnings: Vec<Warning>,
}

impl<'a> Frame<'a> {
    /// Skips a code fence, and one line for which `is_data` is false. If the next line is not data
    /// either, nothing was a title, and the reader's error will point at the first.
    pub fn new(text: &'a Text, is_data: impl Fn(&str) -> bool) -> Result<Self, ReadError> {
        let mut warnings = text.warnings();
        let mut text = text.as_str();
        let mut lines = Lines::new(text, 0);
        let (mut title, mut fence) = (None, None);
        let first = loop {
            match (lines.next(), title) {
                (Some(line), _) if fence.is_none() && is_fence(line.of(text)) => fence = Some(line),
                (Some(line), _) if is_data(line.of(text)) => break line,
                (Some(line), None) if !is_fence(line.of(text)) => title = Some(line),
                (_, Some(line)) => return Ok(Self { text, start: line.start(), title: None, warnings }),
                (_, None) => return Err(ReadError::new(ErrorKind::Empty, None)),
            }
        };
        let mut skipped: Vec<Span> = title.into_iter().chain(fence).collect();
        skipped.sort_by_key(|line| line.start());
        warnings.extend(skipped.iter().map(|line| Warning::SkippedLine(line.place(text))));
        if let Some(closing) = fence.and_then(|_| lines.find(|line| is_fence(line.of(text)))) {
            warnings.extend(lines.next().map(|line| Warning::IgnoredText(line.place(text))));
            text = &text[..closing.start()];
        }
        Ok(Self { text, start: first.start(), title, warnings })
    }

    pub fn lines(&self) -> Lines<'a> {
        Lines::new(self.text, self.start)
    }

    #[cold]
    pub fn error(&self, kind: ErrorKind, at: Span) -> ReadError {
        ReadError::new(kind, at.place(self.text))
    }

    /// The count on `line`.
    pub fn count(&self, line: Span) -> Result<u64, ReadError> {
        let typed = line.of(self.text);
        parse_count(typed).ok_or_else(|| {
            let digits = typed.split(|found: char| !found.is_ascii_digit()).find(|digits| !digits.is_empty());
            let meant = digits.filter(|digits| digits.len() < 10).or(matches!(typed, "O" | "o").then_some("0"));
            self.error(ErrorKind::ExpectedCount, line).suggesting(meant)
        })
    }

    /// The error for a list of `found` entries under the count on `count_line`.
    #[cold]
    pub fn count_mismatch(&self, count_line: Span, declared: u64, found: usize, at: Span) -> ReadError {
        let declared_on = count_line.place(self.text).line;
        self.error(ErrorKind::CountMismatch { declared, declared_on, found }, at)
    }

    /// Refuses a name that a terminal would obey instead of showing.
    pub fn check_printable(&self, name: Span) -> Result<(), ReadError> {
        match name.of(self.text).matches(char::is_control).next() {
            Some(control) => Err(self.error(ErrorKind::ControlCharacter, Span::within(self.text, control))),
            None => Ok(()),
        }
    }

    /// The warnings of an input that has no final 0 by its rules.
    pub fn finish(self) -> Vec<Warning> {
        self.warnings
    }

    /// The warnings of an input that should end with 0, given where that was found.
    pub fn finish_at_zero(mut self, zero: Option<Span>) -> Vec<Warning> {
        self.warnings.extend(match zero {
            None => Some(Warning::MissingFinalZero),
            Some(zero) => Lines::new(self.text, zero.end())
                .find(|rest| !is_fence(rest.of(self.text)))
                .map(|rest| Warning::IgnoredText(rest.place(self.text))),
        });
        self.warnings
    }
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}

pub(crate) fn parse_count(line: &str) -> Option<u64> {
    line.parse().ok()
}

/// Whether the line is a number of any sort, and so a count (perhaps a bad one) and not a title.
pub(crate) fn is_numeric(line: &str) -> bool {
    line.bytes().any(|byte| byte.is_ascii_digit()) && line.bytes().all(|byte| b"0123456789+-.,; ".contains(&byte))
}
