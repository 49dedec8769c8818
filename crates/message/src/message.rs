//! Text that is held in both languages until somebody shows it.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::escape::escaped;
use crate::locale::Locale;

/// Something that can be said in either language.
pub trait Localize {
    /// The words for it, with users' text already escaped.
    fn localize(&self, locale: Locale) -> String;

    /// The words for it in both languages.
    fn to_message(&self) -> Message {
        Message::new(|locale| self.localize(locale))
    }
}

/// The same text in both languages. It displays in English.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    en: String,
    pt: String,
}

impl Message {
    /// Calls `write` for each language.
    pub fn new(write: impl Fn(Locale) -> String) -> Self {
        Self { en: write(Locale::En), pt: write(Locale::Pt) }
    }

    /// The text in one language.
    pub fn get(&self, locale: Locale) -> &str {
        locale.pick(&self.en, &self.pt)
    }

    /// `subject`, a colon, and what is said about it.
    pub fn about(subject: &str, what: &impl Localize) -> Self {
        Self::new(|locale| format!("{subject}: {}", what.localize(locale)))
    }
}

impl Localize for Message {
    fn localize(&self, locale: Locale) -> String {
        self.get(locale).to_owned()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.en)
    }
}

impl std::error::Error for Message {}

impl Localize for io::Error {
    fn localize(&self, locale: Locale) -> String {
        let (en, pt) = match self.kind() {
            io::ErrorKind::NotFound => ("no such file or folder", "arquivo ou pasta não encontrado"),
            io::ErrorKind::PermissionDenied => ("permission denied", "permissão negada"),
            io::ErrorKind::IsADirectory => {
                ("this is a folder; expected a file", "isto é uma pasta; esperava um arquivo")
            }
            io::ErrorKind::NotADirectory => ("this is not a folder", "isto não é uma pasta"),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => ("the disk is full", "o disco está cheio"),
            io::ErrorKind::AlreadyExists => (
                "already exists, and was left as it is; remove it or choose another name",
                "já existe e ficou como estava; apague-o ou escolha outro nome",
            ),
            _ => return escaped(&self.to_string()),
        };
        locale.pick(en, pt).to_owned()
    }
}
