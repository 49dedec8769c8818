//! Opening the user's input, and writing results without overwriting anything.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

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

    /// `None` is a standard input that the system does not give as a file.
    fn open(self) -> Result<Option<File>> {
        let Some(path) = self.0 else {
            if io::stdin().is_terminal() {
                let key = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
                terminal::tell(&tr!(
                    "Type or paste the input, then press {key} on an empty line.",
                    "Digite ou cole a entrada e depois tecle {key} em uma linha vazia."
                ));
            }
            return Ok(gabarito_runner::stdin_file());
        };
        let file = File::open(path).map_err(|error| Fatal::at(path, &error))?;
        if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES as u64) {
            return Err(format!("{}: {}", self.name(), messages::reading::cause(&ErrorKind::TooLarge)).into());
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

    /// The bytes as they are, within the same limit.
    pub fn bytes(self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let failure = match reader(self.open()?).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes) {
            Ok(..=MAX_BYTES) => return Ok(bytes),
            Ok(_) => ErrorKind::TooLarge,
            Err(error) => ErrorKind::Io(error),
        };
        Err(format!("{}: {}", self.name(), messages::reading::cause(&failure)).into())
    }

    /// Takes what an exercise's reader returned, and shows its warnings.
    pub fn accept<T>(self, read: std::result::Result<(T, Vec<Warning>), ReadError>) -> Result<T> {
        let (input, warnings) = read.map_err(|error| self.refuse(&error))?;
        for warning in &warnings {
            terminal::warn(&format!("{}: {}", self.name(), messages::reading::warning(warning)));
        }
        Ok(input)
    }

    pub fn refuse(self, error: &ReadError) -> Fatal {
        messages::reading::error(&self.name(), error).into()
    }
}

fn reader(file: Option<File>) -> Box<dyn Read> {
    match file {
        Some(file) => Box::new(file),
        None => Box::new(io::stdin().lock()),
    }
}

/// Writes a file that must not exist yet.
pub fn write_new(path: &Path, content: &[u8]) -> Result<()> {
    File::create_new(path).and_then(|mut file| file.write_all(content)).map_err(|error| Fatal::at(path, &error))
}

/// An empty file in the cache, named after a path and its content, marks them as gabarito's own.
fn receipt(path: &Path, content: &[u8]) -> Option<PathBuf> {
    let name = gabarito_runner::digest([std::path::absolute(path).ok()?.as_os_str().as_encoded_bytes(), content]);
    Some(gabarito_runner::cache_folder("saved")?.join(name))
}

/// Whether writing `content` at `path` would lose nothing but what gabarito itself put there.
fn is_free(path: &Path, content: &[u8]) -> bool {
    let Ok(existing) = path.symlink_metadata() else { return true };
    let present = existing.is_file().then(|| fs::read(path).ok()).flatten();
    present.is_some_and(|present| present == content || receipt(path, &present).is_some_and(|receipt| receipt.exists()))
}

/// Refuses, before any work is done, a path that [`write_own`] would refuse.
pub fn check_free(path: &Path) -> Result<()> {
    if is_free(path, &[]) { Ok(()) } else { Err(Fatal::at(path, &io::ErrorKind::AlreadyExists.into())) }
}

/// Writes a file, replacing only one that gabarito wrote and that nobody has edited since.
pub fn write_own(path: &Path, content: &[u8]) -> Result<()> {
    if !is_free(path, content) {
        return Err(Fatal::at(path, &io::ErrorKind::AlreadyExists.into()));
    }
    fs::write(path, content).map_err(|error| Fatal::at(path, &error))?;
    if let Some(receipt) = receipt(path, content) {
        // Without a receipt, the file merely counts as the user's from now on.
        receipt.parent().map(fs::create_dir_all);
        fs::write(receipt, []).ok();
    }
    Ok(())
}

/// Saves a failing input as `STEM.fail.in`, or under the next free number if that name is the user's.
pub fn save_failure(stem: &str, input: &[u8]) -> Result<PathBuf> {
    let numbered = (2..1000).map(|number| format!("{stem}.fail.{number}.in"));
    let mut names = [format!("{stem}.fail.in")].into_iter().chain(numbered).map(PathBuf::from);
    let path = names.find(|path| is_free(path, input)).unwrap_or_else(|| format!("{stem}.fail.in").into());
    write_own(&path, input).map(|()| path)
}

/// Writes files into a folder that must be new or empty.
pub fn write_folder(folder: &Path, files: &gabarito_runner::Files) -> Result<()> {
    if folder.exists() && !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Fatal::at(folder, &io::ErrorKind::AlreadyExists.into()));
    }
    for (name, content) in files {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|error| Fatal::at(parent, &error))?;
        write_new(&path, content)?;
    }
    Ok(())
}
