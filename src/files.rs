//! Opening the user's input, and writing results without overwriting anything.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use gabarito_solve::text::{Encoding, MAX_BYTES, Text};
use gabarito_solve::{ErrorKind, ReadError, Warning};

use crate::fatal::{Fatal, Result};
use crate::{messages, terminal};

/// A file named on the command line, or standard input.
#[derive(Clone, Copy)]
pub struct Source<'a>(Option<&'a Path>);

impl<'a> Source<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| path.as_os_str() != "-"))
    }

    /// The name that messages give it.
    pub fn name(self) -> String {
        self.0.map_or_else(|| tr!("standard input", "entrada padrão"), terminal::path)
    }

    fn open(self) -> Result<Box<dyn Read>> {
        let Some(path) = self.0 else {
            if io::stdin().is_terminal() {
                let key = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
                terminal::tell(&tr!(
                    "Type or paste the input, then press {key} on an empty line.",
                    "Digite ou cole a entrada e depois tecle {key} em uma linha vazia."
                ));
            }
            return Ok(Box::new(io::stdin().lock()));
        };
        let file = File::open(path).map_err(|error| Fatal::at(path, &error))?;
        if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES as u64) {
            return Err(format!("{}: {}", self.name(), messages::reading::cause(&ErrorKind::TooLarge)).into());
        }
        Ok(Box::new(file))
    }

    pub fn text(self, encoding: Option<Encoding>) -> Result<Text> {
        Text::read(self.open()?, encoding).map_err(|error| self.refuse(&error))
    }

    /// Takes what an exercise's reader returned, and shows its warnings.
    pub fn accept<T>(self, read: std::result::Result<(T, Vec<Warning>), ReadError>) -> Result<T> {
        let (input, warnings) = read.map_err(|error| self.refuse(&error))?;
        for warning in &warnings {
            terminal::warn(&format!("{}: {}", self.name(), messages::reading::warning(warning)));
        }
        Ok(input)
    }

    fn refuse(self, error: &ReadError) -> Fatal {
        messages::reading::error(&self.name(), error).into()
    }
}

/// Writes a file that must not exist yet.
pub fn write_new(path: &Path, content: &[u8]) -> Result<()> {
    File::create_new(path).and_then(|mut file| file.write_all(content)).map_err(|error| Fatal::at(path, &error))
}
