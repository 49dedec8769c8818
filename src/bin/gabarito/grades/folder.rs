//! The output folder, where only gabarito's own unedited files are replaced.

use std::io;
use std::path::{Path, PathBuf};

use gabarito::RESULTS_FOLDER;
use gabarito_message::{msg, shown_path};
use gabarito_runner::{digest, write_atomically};

use super::without_receipts;
use crate::fatal::{Fatal, Result};
use crate::files;

pub const SPREADSHEET: &str = "grades.csv";
pub const OVERVIEW: &str = "overview.html";
pub const FEEDBACK: &str = "feedback";

pub const SUGGESTED: &str = "suggested-tests";

pub struct Folder<'a> {
    pub path: &'a Path,
}

impl<'a> Folder<'a> {
    /// Refuses, before any work is done, a folder whose main files could not be written.
    pub fn open(path: &'a Path) -> Result<Self> {
        let folder = Self { path };
        for (name, content) in without_receipts::expected_files(path, [SPREADSHEET, OVERVIEW]) {
            folder.write_receipt(&name, &content)?;
        }
        match [SPREADSHEET, OVERVIEW].into_iter().find(|name| !folder.is_free(name, &[])) {
            None => Ok(folder),
            Some(name) => Err(msg!(
                "{} already exists, and is not as gabarito wrote it; rename it to keep your changes, and run again",
                "{} já existe e não está como o gabarito o escreveu; renomeie-o para guardar suas mudanças e rode de novo",
                shown_path(&path.join(name))
            ).into()),
        }
    }

    /// Writes a file whole or not at all. Its receipt comes first, so that an interrupted run leaves no stranger.
    pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        if !self.is_free(name, content) {
            return Err(Fatal::at(&path, &io::ErrorKind::AlreadyExists.into()));
        }
        self.write_receipt(name, content)?;
        write_atomically(&path, content).map_err(|error| Fatal::at(&path, &error))
    }

    /// An empty file, named after a file and its content, marks them as gabarito's own. It moves with the folder.
    fn receipt(&self, name: &str, content: &[u8]) -> PathBuf {
        self.path.join(RESULTS_FOLDER).join("written").join(digest([name.as_bytes(), content]))
    }

    fn write_receipt(&self, name: &str, content: &[u8]) -> Result<()> {
        write_atomically(&self.receipt(name, content), &[]).map_err(|error| Fatal::at(self.path, &error))
    }

    fn is_free(&self, name: &str, content: &[u8]) -> bool {
        let path = self.path.join(name);
        files::is_replaceable(&path, |present| {
            present == content || self.receipt(name, present).exists() || files::has_receipt(&path, present)
        })
    }
}
