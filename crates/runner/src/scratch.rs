//! The one folder where a program may write.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::busy::retry_while_busy;

pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        Ok(Self(crate::os::plain_path(&tempfile::Builder::new().prefix("gabarito-").tempdir()?.keep())?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn empty(&self) -> io::Result<()> {
        // A cleaner of temporary files may have taken the folder itself.
        fs::create_dir_all(&self.0)?;
        retry_while_busy(|| remove_contents(&self.0))
    }

    /// Whether it holds more than these many bytes or entries.
    pub fn exceeds(&self, most_bytes: u64, most_entries: usize) -> bool {
        let mut bytes = 0;
        WalkDir::new(&self.0).min_depth(1).into_iter().enumerate().any(|(count, entry)| {
            bytes += entry.and_then(|entry| entry.metadata()).map_or(0, |file| file.len());
            bytes > most_bytes || count >= most_entries
        })
    }

    /// Whether the disk that it is on has no room for a small file.
    pub fn is_disk_full(&self) -> bool {
        let written = tempfile::tempfile_in(&self.0).and_then(|mut file| io::Write::write_all(&mut file, &[0; 8192]));
        written.is_err_and(|error| matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.empty().and_then(|()| fs::remove_dir(&self.0)).ok();
    }
}

fn remove_contents(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if !entry.file_type()?.is_dir() {
            fs::remove_file(path)?;
        } else if fs::remove_dir_all(&path).is_err() {
            // The program made it without permissions.
            make_executable(&path)?;
            remove_contents(&path)?;
            fs::remove_dir(path)?;
        }
    }
    Ok(())
}

/// Lets anyone run a file, or enter a folder.
#[cfg_attr(windows, expect(unused_variables, reason = "Windows has no such mode"))]
pub(crate) fn make_executable(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}
