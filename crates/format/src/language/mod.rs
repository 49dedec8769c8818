//! `input.format`: one description of an input, which both validates and generates it.
//! The language is documented in docs/input-format.md.

mod cursor;
mod generate;
mod graphs;
mod number;
mod parse;
mod parse_item;
mod pattern;
mod tree;
mod validate;

use serde::Serialize;

pub use generate::Unsatisfiable;
pub use validate::{Mismatch, MismatchKind};

/// The newest version of the language. A file says which it uses with a first line `format 1`.
pub const VERSION: u32 = 1;

/// A parsed `input.format` file. Serialised, it is what an exported validator interprets.
#[derive(Clone, Debug, Serialize)]
pub struct Format {
    body: Vec<tree::Statement>,
    variables: Vec<tree::Variable>,
}

/// A mistake in an `input.format` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// Its line, from 1.
    pub line: usize,
    /// Its first byte in the line, from 0.
    pub offset: usize,
    /// What it is.
    pub kind: SyntaxErrorKind,
}

/// The kinds of mistake in an `input.format` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyntaxErrorKind {
    /// The file describes no line.
    Empty,
    /// It is written in a later version of the language.
    NewerVersion,
    /// This symbol or keyword belongs here.
    Expected(&'static str),
    /// A range, a choice or a pattern belongs here.
    ExpectedValue,
    /// A number or a name belongs here.
    ExpectedNumber,
    /// This is not the name of an earlier single number.
    UnknownName(String),
    /// This name is taken, or is a keyword.
    NameTaken(String),
    /// A block is empty, or a line is indented unlike its neighbours.
    Indentation,
    /// A count has decimals.
    NotWhole,
    /// A number has a leading zero or a decimal comma.
    NumberSpelling,
    /// The regular expression is wrong, or uses something that has no meaning here.
    BadPattern,
    /// This word does not apply to what it follows.
    Misplaced(String),
    /// A number is too large, or things are nested too deeply.
    TooLarge,
}
