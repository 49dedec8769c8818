//! The files of a folder or of a zip, as one list. A zip is never unpacked onto the disk.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use gabarito_runner::{Files, MAX_SOURCE_BYTES, SourceError};

use crate::Blob;

/// The most files and folders in one folder or zip.
pub const MOST_ENTRIES: usize = 50_000;
/// The most bytes that one zip may hold, unpacked.
pub const MOST_UNPACKED_BYTES: u64 = 1 << 30;

/// Files by relative path, with `/` between folders.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// The files.
    pub files: BTreeMap<String, Blob>,
    /// Every folder that was listed, so that an empty one is not lost.
    pub folders: Vec<String>,
    /// Entries left out because they point outside.
    pub skipped: Vec<String>,
    /// Entries that could not be read or unpacked.
    pub damaged: Vec<String>,
}

/// Why a folder or zip cannot be listed.
#[derive(Debug)]
pub enum TreeError {
    /// This cannot be read.
    Unreadable(PathBuf, io::Error),
    /// It is not a zip, or a damaged one.
    BadZip,
    /// More than [`MOST_ENTRIES`].
    TooManyEntries,
    /// More than this many bytes, unpacked.
    TooLarge(u64),
}

impl Tree {
    /// Lists a folder or reads a zip.
    pub fn open(path: &Path) -> Result<Self, TreeError> {
        let unreadable = |error| TreeError::Unreadable(path.to_owned(), error);
        if !path.is_dir() {
            return Self::unzip(BufReader::new(File::open(path).map_err(unreadable)?), MOST_UNPACKED_BYTES);
        }
        let mut tree = Self::default();
        let root = path.canonicalize().map_err(unreadable)?;
        tree.add_folder(&root, path, "")?;
        Ok(tree)
    }

    fn add_folder(&mut self, root: &Path, folder: &Path, prefix: &str) -> Result<(), TreeError> {
        let unreadable = |error| TreeError::Unreadable(folder.to_owned(), error);
        for entry in fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let (path, name) =
                (entry.path(), format!("{prefix}{}", decoded_name(entry.file_name().as_encoded_bytes())));
            let leads_out = || {
                path.canonicalize().map_or(true, |target| {
                    !target.starts_with(root) || folder.canonicalize().is_ok_and(|here| here.starts_with(&target))
                })
            };
            if self.files.len() + self.folders.len() >= MOST_ENTRIES {
                return Err(TreeError::TooManyEntries);
            } else if gabarito_runner::is_clutter(&name) && path.is_dir() {
            } else if entry.file_type().is_ok_and(|kind| kind.is_symlink()) && leads_out() {
                self.skipped.push(name);
            } else if path.is_dir() {
                match self.add_folder(root, &path, &format!("{name}/")) {
                    Err(TreeError::Unreadable(..)) => self.damaged.push(format!("{name}/")),
                    listed => listed?,
                }
                self.folders.push(name);
            } else if path.is_file() {
                self.files.insert(name, Blob::File(path));
            }
        }
        Ok(())
    }

    /// Reads a zip that unpacks to at most `most_bytes`.
    pub fn unzip(source: impl Read + Seek, most_bytes: u64) -> Result<Self, TreeError> {
        let mut zip = zip::ZipArchive::new(source).map_err(|_| TreeError::BadZip)?;
        if zip.len() > MOST_ENTRIES {
            return Err(TreeError::TooManyEntries);
        } else if zip.decompressed_size().is_some_and(|declared| declared > most_bytes.into()) {
            return Err(TreeError::TooLarge(most_bytes));
        }
        let (mut tree, mut room, mut links) = (Self::default(), most_bytes, Vec::new());
        for index in 0..zip.len() {
            let typed =
                decoded_name(zip.by_index_raw(index).map_err(|_| TreeError::BadZip)?.name_raw()).replace('\\', "/");
            let Some(name) = enclosed(&typed) else {
                tree.skipped.push(typed);
                continue;
            };
            let mut bytes = Vec::new();
            // The declared sizes may lie.
            let read = zip.by_index(index).ok().and_then(|mut entry| {
                (&mut entry).take(room + 1).read_to_end(&mut bytes).ok().map(|_| entry.is_symlink())
            });
            room = room.checked_sub(bytes.len() as u64).ok_or(TreeError::TooLarge(most_bytes))?;
            match read {
                _ if typed.ends_with('/') || name.is_empty() => tree.folders.push(name),
                None => tree.damaged.push(name),
                Some(true) => links.push((name, decoded_name(&bytes))),
                Some(false) => drop(tree.files.insert(name, bytes.into())),
            }
        }
        for (name, target) in links {
            match enclosed(&format!("{name}/../{target}"))
                .filter(|_| !target.starts_with('/'))
                .and_then(|target| tree.files.get(&target))
            {
                Some(blob) => drop(tree.files.insert(name, blob.clone())),
                None => tree.skipped.push(name),
            }
        }
        Ok(tree)
    }

    /// The files under `folder`, by their paths within it.
    pub fn under<'a>(&'a self, folder: &str) -> impl Iterator<Item = (&'a str, &'a Blob)> + use<'a> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.range(prefix.clone()..).map_while(move |(name, blob)| Some((name.strip_prefix(&prefix)?, blob)))
    }

    /// The same files, seen from inside `folder`.
    pub fn inside(&self, folder: &str) -> Self {
        let within = |names: &[String]| {
            names.iter().filter_map(|name| Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned())).collect()
        };
        let files = self.under(folder).map(|(name, blob)| (name.to_owned(), blob.clone())).collect();
        Self { files, folders: within(&self.folders), skipped: self.skipped.clone(), damaged: within(&self.damaged) }
    }

    /// The one folder that holds everything, as in a zip made of a folder.
    pub fn only_folder(&self) -> Option<String> {
        let mut names = self
            .files
            .keys()
            .chain(&self.folders)
            .chain(&self.damaged)
            .filter(|name| !name.is_empty() && !gabarito_runner::is_clutter(name));
        let top = names.next()?.split('/').next()?;
        (!self.files.contains_key(top) && names.all(|name| name.split('/').next() == Some(top))).then(|| top.to_owned())
    }
}

/// Reads the files of one program.
pub fn read_files<'a>(files: impl IntoIterator<Item = (&'a str, &'a Blob)>) -> Result<Files, SourceError> {
    let mut room = MAX_SOURCE_BYTES;
    let read = |(name, blob): (&str, &Blob)| {
        room = room.checked_sub(blob.size()).ok_or(SourceError::TooLarge)?;
        match blob.bytes() {
            Ok(bytes) => Ok((name.to_owned(), bytes.into_owned())),
            Err(crate::Fault::Unreadable(path, error)) => Err(SourceError::Unreadable(path, error)),
            Err(_) => Err(SourceError::TooLarge),
        }
    };
    files.into_iter().map(read).collect()
}

/// Windows in Brazil writes zip names in CP850, and says nothing of it.
fn decoded_name(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec())
        .unwrap_or_else(|_| oem_cp::decode_string_complete_table(bytes, &oem_cp::code_table::DECODING_TABLE_CP850))
}

/// The path without `.` and `..`, unless it leaves its root.
fn enclosed(path: &str) -> Option<String> {
    (!path.starts_with('/') && path.get(1..3) != Some(":/") && !path.contains('\0')).then_some(())?;
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." {
            parts.pop()?;
        } else {
            parts.push(part);
        }
    }
    Some(parts.join("/"))
}
