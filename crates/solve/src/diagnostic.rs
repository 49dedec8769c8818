//! What a reader has to say about a file.

use std::fmt;
use std::ops::Range;

use crate::text::{Encoding, MAX_BYTES, MAX_LINE_BYTES};

/// A place in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line's number, from 1.
    pub line: usize,
    /// The line, with its spacing tidied. It may hold control characters.
    pub text: String,
    /// The bytes of `text` that are meant.
    pub span: Range<usize>,
}

/// Something forgiven that the user should know about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The file is not Unicode, and was read in this encoding.
    GuessedEncoding(Encoding),
    /// A title or code fence was skipped.
    SkippedLine(Place),
    /// The data is complete, but the final `0` is missing.
    MissingFinalZero,
    /// Everything from here on follows the end of the data, and was ignored.
    IgnoredText(Place),
}

/// Why a file could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The reader failed.
    Io(std::io::Error),
    /// More than [`MAX_BYTES`].
    TooLarge,
    /// A line of more than [`MAX_LINE_BYTES`].
    LineTooLong,
    /// No data at all.
    Empty,
    /// Not text.
    Binary,
    /// Bytes that the declared or chosen encoding does not have.
    Malformed(Encoding),
    /// A control character in a name.
    ControlCharacter,
    /// Something else where a count belongs.
    ExpectedCount,
    /// A list that is shorter or longer than its count.
    CountMismatch {
        /// The count.
        declared: u64,
        /// The count's line.
        declared_on: usize,
        /// How many entries the list has.
        found: usize,
    },
    /// A name with nothing to spell or to order by.
    NameWithoutLetters,
    /// aeroporto: neither a direction, a plane nor `0`.
    ExpectedDirectionOrPlane,
    /// aeroporto: a plane with no queue to join.
    PlaneBeforeDirection,
    /// camisetas: a colour and size where a name belongs.
    ExpectedName,
    /// camisetas: a name that no colour and size follow.
    MissingColourAndSize,
    /// camisetas: neither `branco` nor `vermelho`.
    UnknownColour,
    /// camisetas: none of `P`, `M` and `G`.
    UnknownSize,
}

/// A file that could not be read: why, where, and what was probably meant.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    place: Option<Place>,
    suggestion: Option<String>,
}

impl ReadError {
    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// Where it is, unless it is the file as a whole.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// A near match for the text at [`place`](Self::place).
    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, place: impl Into<Option<Place>>) -> Self {
        Self(Box::new(Details { kind, place: place.into(), suggestion: None }))
    }

    pub(crate) fn suggesting(mut self, suggestion: Option<impl Into<String>>) -> Self {
        self.0.suggestion = suggestion.map(Into::into);
        self
    }
}

/// The keyword whose spelling is closest to `typed`, if one is close. Each pair is a spelling and
/// the keyword that it stands for.
pub(crate) fn near_match(typed: &str, spellings: &[(&str, &'static str)]) -> Option<&'static str> {
    let typed = (typed.len() < 32).then(|| typed.to_lowercase())?;
    spellings
        .iter()
        .map(|&(spelling, keyword)| (strsim::osa_distance(&typed, spelling), spelling, keyword))
        .filter(|(distance, spelling, _)| *distance <= spelling.len() / 3)
        .min_by_key(|&(distance, ..)| distance)
        .map(|(.., keyword)| keyword)
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => write!(f, "cannot be read: {error}"),
            Self::TooLarge => write!(f, "the input is over the limit of {} GiB", MAX_BYTES >> 30),
            Self::LineTooLong => write!(f, "the line is over the limit of {} MiB", MAX_LINE_BYTES >> 20),
            Self::Empty => f.write_str("the input is empty"),
            Self::Binary => f.write_str("expected text, but this is a binary file"),
            Self::Malformed(encoding) => write!(f, "the line is not valid {encoding}"),
            Self::ControlCharacter => f.write_str("the name holds a control character"),
            Self::ExpectedCount => f.write_str("expected a count: a whole number alone on its line"),
            Self::CountMismatch { declared, declared_on, found } => {
                write!(f, "expected a list of {declared}, as line {declared_on} says, but it has {found}")
            }
            Self::NameWithoutLetters => f.write_str("expected a name, but this has no letters"),
            Self::ExpectedDirectionOrPlane => {
                f.write_str("expected a direction (N, S, L or O), a plane (such as B12) or the final 0")
            }
            Self::PlaneBeforeDirection => f.write_str("expected a direction (N, S, L or O) before the first plane"),
            Self::ExpectedName => f.write_str("expected a name before this colour and size"),
            Self::MissingColourAndSize => f.write_str("expected a colour and size on the line after this name"),
            Self::UnknownColour => f.write_str("expected a colour: branco or vermelho"),
            Self::UnknownSize => f.write_str("expected a size after the colour: P, M or G"),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "line {}: ", place.line)?;
        }
        self.kind().fmt(f)
    }
}

impl std::error::Error for ReadError {}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GuessedEncoding(encoding) => write!(f, "not UTF-8; read as {encoding}"),
            Self::SkippedLine(place) => write!(f, "skipped line {}, which is not data", place.line),
            Self::MissingFinalZero => f.write_str("the final 0 is missing"),
            Self::IgnoredText(place) => {
                write!(f, "ignored the text after the end of the data, from line {}", place.line)
            }
        }
    }
}
