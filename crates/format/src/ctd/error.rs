//! What can be wrong with a script, or with an input.

use gabarito_message::{Locale, Localize, quoted, tr};

/// Where an input stops matching a script.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// Line of the input, from 1.
    pub line: usize,
    /// Byte within that line, from 1.
    pub column: usize,
    /// Source text of the failing command, such as `INT(1, n)`, or `EOF`.
    pub command: String,
    /// Line of the script where that command starts, from 1.
    pub script_line: usize,
}

/// A fault of the script.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.localize(Locale::En))]
pub struct ScriptError {
    /// Line of the script, from 1.
    pub line: usize,
    /// Byte within that line, from 1.
    pub column: usize,
    /// What went wrong.
    pub kind: ScriptErrorKind,
}

impl Localize for ScriptError {
    fn localize(&self, locale: Locale) -> String {
        let cause = match &self.kind {
            ScriptErrorKind::Syntax => tr!(locale, "syntax error", "erro de sintaxe"),
            ScriptErrorKind::UndefinedVariable(name) => {
                tr!(locale, "{} has no value", "{} não tem valor", quoted(name))
            }
            ScriptErrorKind::WrongType => tr!(locale, "a value has the wrong type", "um valor tem o tipo errado"),
            ScriptErrorKind::Arithmetic => tr!(locale, "an arithmetic error", "um erro aritmético"),
            ScriptErrorKind::BadRegex => crate::SyntaxErrorKind::BadPattern.localize(locale),
            ScriptErrorKind::TooComplex => tr!(locale, "too costly to run", "custa demais para executar"),
        };
        tr!(locale, "line {}, column {}: {cause}", "linha {}, coluna {}: {cause}", self.line, self.column)
    }
}

/// The ways a script can be at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptErrorKind {
    /// The text does not follow the grammar.
    Syntax,
    /// The named variable, or the element of it that was asked for, has no value.
    UndefinedVariable(String),
    /// An operand is not of the type its operation takes.
    WrongType,
    /// A division by zero, or an exponent, repeat count or number of decimals outside its range.
    Arithmetic,
    /// A pattern is not a POSIX extended regular expression.
    BadRegex,
    /// A limit on nesting, number size, memory or steps was passed.
    TooComplex,
}

impl ScriptError {
    pub(super) fn at(source: &[u8], offset: usize, kind: ScriptErrorKind) -> ScriptError {
        let (line, column) = line_and_column(source, offset);
        ScriptError { line, column, kind }
    }
}

pub(super) fn line_and_column(text: &[u8], offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    (line, 1 + before.iter().rev().take_while(|&&byte| byte != b'\n').count())
}

pub(super) type Outcome<T> = Result<T, ScriptErrorKind>;
