//! The output folder, where only gabarito's own unedited files are replaced.

use std::path::{Path, PathBuf};
use std::{fs, io};

use gabarito_engine::RESULTS_FOLDER;
use gabarito_message::{msg, shown_path};
use gabarito_runner::{digest, write_atomically};

use crate::fatal::{Fatal, Result};
use crate::files;

pub const SPREADSHEET: &str = "grades.csv";
pub const OVERVIEW: &str = "overview.html";
pub const FEEDBACK: &str = "feedback";
pub const SUGGESTED: &str = "suggested-tests";
pub const WORKSHEET: &str = "worksheet.csv";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
/// Where files go that are in the way, and that the teacher may still want.
const EARLIER: &str = "earlier";

pub struct Folder<'a> {
    pub path: &'a Path,
}

impl<'a> Folder<'a> {
    /// Refuses, before any work is done, a folder whose main files could not be written.
    pub fn open(path: &'a Path) -> Result<Self> {
        let folder = Self { path };
        if folder.lacks_receipts() {
            return Ok(folder);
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

    /// Whether gabarito has graded here, and left nothing that tells its own files from edited ones.
    pub fn lacks_receipts(&self) -> bool {
        self.path.join(RESULTS_FOLDER).is_dir() && !self.receipts().exists()
    }

    /// Whether the file has just this content.
    pub fn holds(&self, name: &str, content: &[u8]) -> bool {
        fs::read(self.path.join(name)).is_ok_and(|present| present == content)
    }

    /// Moves those of these files and folders that exist into a new folder, and returns that.
    pub fn move_aside(&self, names: &[&str]) -> Result<Option<PathBuf>> {
        let exists = |path: &Path| path.symlink_metadata().is_ok();
        let present: Vec<&&str> = names.iter().filter(|name| exists(&self.path.join(name))).collect();
        if present.is_empty() {
            return Ok(None);
        }
        let mut aside = self.path.join(EARLIER);
        let mut number = 1;
        while exists(&aside) {
            number += 1;
            aside = self.path.join(format!("{EARLIER}-{number}"));
        }
        fs::create_dir(&aside).map_err(|error| Fatal::at(&aside, &error))?;
        for name in present {
            let path = self.path.join(name);
            fs::rename(&path, aside.join(name)).map_err(|error| Fatal::at(&path, &error))?;
        }
        Ok(Some(aside))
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
        self.receipts().join(digest([name.as_bytes(), content]))
    }

    fn receipts(&self) -> PathBuf {
        self.path.join(RESULTS_FOLDER).join("written")
    }

    fn write_receipt(&self, name: &str, content: &[u8]) -> Result<()> {
        write_atomically(&self.receipt(name, content), &[]).map_err(|error| Fatal::at(self.path, &error))
    }

    fn is_free(&self, name: &str, content: &[u8]) -> bool {
        files::is_replaceable(&self.path.join(name), |present| {
            present == content || self.receipt(name, present).exists()
        })
    }
}
