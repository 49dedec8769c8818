//! What can be wrong with a problem's files.

use gabarito_format::SyntaxError;
use gabarito_message::{Locale, Localize, Message, clipped, escaped, quoted, snippet, tr};

use crate::error::JudgeError;

/// Why some files are not a problem that can be judged.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.localize(Locale::En))]
pub enum PackageError {
    /// A file cannot be read.
    Unreadable(#[from] JudgeError),
    /// This file of settings is malformed; the parser's own words say where.
    Malformed(String, String),
    /// This line of this YAML file has no space after its colon.
    MissingSpace(String, usize, String),
    /// In this file, this setting is not known.
    UnknownSetting(String, String),
    /// In this file, this setting has another value than what is described.
    Value(String, String, Message),
    /// This file is of a version that is not known.
    Version(String, String),
    /// The package is of this type, or uses this feature, which is not judged.
    Unsupported(String),
    /// `input.format`, whose text this is, has a mistake.
    Format(String, #[source] SyntaxError),
}

impl Localize for PackageError {
    fn localize(&self, locale: Locale) -> String {
        match self {
            Self::Unreadable(error) => error.localize(locale),
            Self::Malformed(file, said) => format!("{}: {}", escaped(file), clipped(said, 300)),
            Self::MissingSpace(file, line, text) => tr!(
                locale,
                "{}: put a space after the colon, as in {}",
                "{}: ponha um espaço depois dos dois-pontos, como em {}",
                gabarito_message::place(file, *line),
                quoted(&text.replacen(':', ": ", 1))
            ),
            Self::UnknownSetting(file, key) => tr!(
                locale,
                "{file}: {} is not a setting that can be used",
                "{file}: {} não é uma configuração que se possa usar",
                quoted(key)
            ),
            Self::Value(file, key, wanted) => {
                tr!(locale, "{file}: {key} must be {}", "{file}: {key} deve ser {}", wanted.get(locale))
            }
            Self::Version(file, version) => tr!(
                locale,
                "{file}: version {} is not known; a newer gabarito may read it",
                "{file}: a versão {} é desconhecida; um gabarito mais novo talvez a leia",
                quoted(version)
            ),
            Self::Unsupported(what) => tr!(
                locale,
                "this package is or uses {}; gabarito judges only programs that run once on each test, with no arguments",
                "este pacote é ou usa {}; o gabarito só julga programas que rodam uma vez em cada teste, sem argumentos",
                quoted(what)
            ),
            Self::Format(source, error) => {
                let (line, text) = (error.line, source.lines().nth(error.line - 1).unwrap_or_default());
                let column = text.get(..error.offset).map_or(0, |before| before.chars().count()) + 1;
                let (cause, shown) = (error.kind.localize(locale), snippet(line, text, error.offset..error.offset));
                tr!(
                    locale,
                    "input.format, line {line}, column {column}: {cause}\n{shown}",
                    "input.format, linha {line}, coluna {column}: {cause}\n{shown}"
                )
            }
        }
    }
}
