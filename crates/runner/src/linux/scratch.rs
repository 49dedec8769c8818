//! The one folder where a program may write.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub(super) struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        Ok(Self(tempfile::Builder::new().prefix("gabarito-").tempdir()?.keep().canonicalize()?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn empty(&self) -> io::Result<()> {
        remove_contents(&self.0)
    }

    /// Whether it holds more than `limit` bytes, or more entries than any honest program makes.
    pub fn exceeds(&self, limit: u64) -> bool {
        const MOST_ENTRIES: usize = 1000;
        let (mut folders, mut bytes, mut entries) = (vec![self.0.clone()], 0, 0);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let Ok(metadata) = entry.metadata() else { continue };
                bytes += metadata.blocks() * 512;
                entries += 1;
                if bytes > limit || entries > MOST_ENTRIES {
                    return true;
                }
                folders.extend(metadata.is_dir().then(|| entry.path()));
            }
        }
        false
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
            super::make_executable(&path)?;
            remove_contents(&path)?;
            fs::remove_dir(path)?;
        }
    }
    Ok(())
}
