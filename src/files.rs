//! Writing results without overwriting anything.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gabarito_message::{msg, shown_path};
use gabarito_runner::write_atomically;

use crate::fatal::{Fatal, Result};

/// Writes a file that must not exist yet.
pub fn write_new(path: &Path, content: &[u8]) -> Result<()> {
    File::create_new(path).and_then(|mut file| file.write_all(content)).map_err(|error| Fatal::at(path, &error))
}

/// An empty file in the cache, named after a path and its content, marks them as gabarito's own.
fn receipt(path: &Path, content: &[u8]) -> Option<PathBuf> {
    let name = gabarito_runner::digest([std::path::absolute(path).ok()?.as_os_str().as_encoded_bytes(), content]);
    Some(gabarito_runner::cache_folder("saved")?.join(name))
}

/// Whether gabarito wrote this content at this path.
fn has_receipt(path: &Path, content: &[u8]) -> bool {
    receipt(path, content).is_some_and(|receipt| receipt.exists())
}

/// Whether nothing is at `path`, or a file whose content `is_own`.
pub fn is_replaceable(path: &Path, is_own: impl FnOnce(&[u8]) -> bool) -> bool {
    let Ok(existing) = path.symlink_metadata() else { return true };
    existing.is_file() && fs::read(path).is_ok_and(|present| is_own(&present))
}

/// Whether writing `content` at `path` would lose nothing but what gabarito itself put there.
fn is_free(path: &Path, content: &[u8]) -> bool {
    is_replaceable(path, |present| present == content || has_receipt(path, present))
}

/// Writes a file, replacing only one that gabarito wrote and that nobody has edited since.
pub fn write_own(path: &Path, content: &[u8]) -> Result<()> {
    if !is_free(path, content) {
        return Err(Fatal::at(path, &io::ErrorKind::AlreadyExists.into()));
    }
    write_atomically(path, content).map_err(|error| Fatal::at(path, &error))?;
    if let Some(receipt) = receipt(path, content) {
        // Without a receipt, the file merely counts as the user's from now on.
        write_atomically(&receipt, &[]).ok();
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
        return Err(msg!(
            "{} already exists, and is not an empty folder; choose a new name",
            "{} já existe e não é uma pasta vazia; escolha um nome novo",
            shown_path(folder)
        )
        .into());
    }
    for (name, content) in files {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|error| Fatal::at(parent, &error))?;
        write_new(&path, content)?;
    }
    Ok(())
}

/// The bytes of a zip of these files, which are the same for the same files.
pub fn zipped(files: &gabarito_runner::Files) -> Vec<u8> {
    let write = || {
        let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file(path.as_str(), zip::write::SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        io::Result::Ok(zip.finish()?.into_inner())
    };
    write().expect("memory takes any write")
}
