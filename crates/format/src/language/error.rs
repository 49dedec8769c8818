//! Mistakes in an `input.format` file.

use gabarito_message::{Locale, Localize, quoted, tr};

/// A mistake in an `input.format` file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}", kind.localize(Locale::En))]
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

impl Localize for SyntaxErrorKind {
    fn localize(&self, locale: Locale) -> String {
        match self {
            Self::Empty => tr!(
                locale,
                "it describes no input; start with a line such as `n: 1..100`",
                "não descreve entrada alguma; comece com uma linha como `n: 1..100`"
            ),
            Self::NewerVersion => tr!(
                locale,
                "this version of the format needs a newer gabarito",
                "esta versão do formato exige um gabarito mais novo"
            ),
            Self::Expected(symbol) => tr!(locale, "expected `{symbol}`", "esperava `{symbol}`"),
            Self::ExpectedValue => tr!(
                locale,
                "expected a range (1..n, with no spaces), a choice (P|M|G), a /pattern/ or a \"text\"",
                "esperava um intervalo (1..n, sem espaços), uma escolha (P|M|G), um /padrão/ ou um \"texto\""
            ),
            Self::ExpectedNumber => tr!(locale, "expected a number or a name", "esperava um número ou um nome"),
            Self::UnknownName(name) => tr!(
                locale,
                "{} is not the name of a number read before this",
                "{} não é o nome de um número lido antes daqui",
                quoted(name)
            ),
            Self::NameTaken(name) => tr!(locale, "the name {} is taken", "o nome {} já está em uso", quoted(name)),
            Self::Indentation => tr!(
                locale,
                "indent the lines after a colon, all alike, and no others",
                "a indentação está errada: só as linhas de um bloco são indentadas, e todas por igual"
            ),
            Self::NotWhole => tr!(
                locale,
                "this count has decimals; write a hundred thousand as 100000, not 100.000",
                "esta quantidade tem casas decimais; escreva cem mil como 100000, não 100.000"
            ),
            Self::NumberSpelling => tr!(
                locale,
                "write numbers with a decimal point, and no comma or leading zero; for 00 to 23, use a pattern such as /[01][0-9]|2[0-3]/",
                "escreva números com ponto decimal, sem vírgula nem zero à esquerda; para 00 a 23, use um padrão como /[01][0-9]|2[0-3]/"
            ),
            Self::BadPattern => {
                tr!(locale, "this is not a valid regular expression", "esta não é uma expressão regular válida")
            }
            Self::Misplaced(word) => tr!(locale, "{} does not belong here", "{} não cabe aqui", quoted(word)),
            Self::TooLarge => tr!(locale, "too large, or nested too deeply", "grande demais, ou aninhado demais"),
        }
    }
}
