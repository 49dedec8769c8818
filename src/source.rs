//! Opening the user's input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use gabarito_message::{Locale, Message, shown_path, tr};
use gabarito_solve::text::{Encoding, MAX_BYTES, Text};
use gabarito_solve::{ErrorKind, ReadError, Warning};

use crate::fatal::{Fatal, Result};
use crate::{reading, terminal};

/// A file named on the command line, or standard input.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    path: Option<&'a Path>,
    locale: Locale,
    is_statement: bool,
}

impl<'a> Source<'a> {
    pub fn new(path: Option<&'a Path>, locale: Locale) -> Self {
        Self { path: path.filter(|path| path.as_os_str() != "-"), locale, is_statement: false }
    }

    /// The same, for a problem's statement.
    pub fn of_statement(path: Option<&'a Path>, locale: Locale) -> Self {
        Self { is_statement: true, ..Self::new(path, locale) }
    }

    /// The name that messages give it.
    pub fn name(self) -> String {
        self.path.map_or_else(|| tr!(self.locale, "standard input", "entrada padrão"), shown_path)
    }

    /// `None` is a standard input that the system does not give as a file.
    fn open(self) -> Result<Option<File>> {
        let Some(path) = self.path else {
            if io::stdin().is_terminal() {
                let key = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
                let what = match self.is_statement {
                    true => self.locale.pick("Paste the statement", "Cole o enunciado"),
                    false => self.locale.pick("Type or paste the input", "Digite ou cole a entrada"),
                };
                terminal::tell(&tr!(
                    self.locale,
                    "{what}, then press {key} on an empty line.",
                    "{what} e depois tecle {key} em uma linha vazia."
                ));
            }
            return Ok(gabarito_runner::stdin_file());
        };
        let file = File::open(path).map_err(|error| Fatal::at(path, &error))?;
        if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES as u64) {
            return Err(self.unreadable(&ErrorKind::TooLarge));
        }
        Ok(Some(file))
    }

    pub fn text(self, encoding: Option<Encoding>) -> Result<Text> {
        let file = self.open()?;
        let text = match file.as_ref().and_then(|file| gabarito_runner::read_large(file, MAX_BYTES)) {
            Some(bytes) => Text::decode(bytes, encoding),
            None => Text::read(reader(file), encoding),
        };
        text.map_err(|error| self.refuse(&error))
    }

    /// The bytes as they are, within the same limit. Of a statement, no more than it takes to see that it is too large.
    pub fn bytes(self) -> Result<Vec<u8>> {
        let limit = if self.is_statement { gabarito_engine::pasted::MAX_BYTES } else { MAX_BYTES };
        let mut bytes = Vec::new();
        let failure = match reader(self.open()?).take(limit as u64 + 1).read_to_end(&mut bytes) {
            Ok(..=MAX_BYTES) => return Ok(bytes),
            Ok(_) => ErrorKind::TooLarge,
            Err(error) => ErrorKind::Io(error),
        };
        Err(self.unreadable(&failure))
    }

    /// Takes what an exercise's reader returned, and shows its warnings.
    pub fn accept<T>(self, read: std::result::Result<(T, Vec<Warning>), ReadError>) -> Result<T> {
        let (input, warnings) = read.map_err(|error| self.refuse(&error))?;
        for warning in &warnings {
            terminal::warn(self.locale, &format!("{}: {}", self.name(), reading::warning(warning, self.locale)));
        }
        Ok(input)
    }

    pub fn refuse(self, error: &ReadError) -> Fatal {
        Message::new(|locale| reading::error(&self.name(), error, locale)).into()
    }

    fn unreadable(self, kind: &ErrorKind) -> Fatal {
        Message::new(|locale| format!("{}: {}", self.name(), reading::cause(kind, locale))).into()
    }
}

fn reader(file: Option<File>) -> Box<dyn Read> {
    match file {
        Some(file) => Box::new(file),
        None => Box::new(io::stdin().lock()),
    }
}
