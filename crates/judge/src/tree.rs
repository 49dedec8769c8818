//! The files of a folder or of a zip, as one list. A zip is never unpacked onto the disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use gabarito_message::{Locale, Localize, Message, msg, quoted, tr};
use gabarito_runner::{Files, MAX_SOURCE_BYTES, SourceError};
use gabarito_solve::text::{Encoding, decode};
use walkdir::WalkDir;
use zip::CompressionMethod;

use crate::blob::Blob;
use crate::error::JudgeError;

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
    pub damaged: BTreeMap<String, Damage>,
}

/// Why one entry cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Damage {
    /// It is corrupt, locked or has a password.
    Unreadable,
    /// It is compressed by the method of this name.
    Method(&'static str),
    /// The zip has different files under its name.
    Repeated,
}

impl Damage {
    /// What is wrong with the entry of this name.
    pub fn of(&self, name: &str) -> Message {
        let name = quoted(name);
        match self {
            Self::Unreadable => msg!(
                "{name} cannot be read: it is corrupt, locked or has a password",
                "{name} não pôde ser lido: está corrompido, bloqueado ou tem senha"
            ),
            Self::Method(method) => msg!(
                "{name} is compressed with {method}, which gabarito does not read; make the zip again with the usual method (deflate)",
                "{name} foi compactado com {method}, que o gabarito não lê; refaça o zip com o método usual (deflate)"
            ),
            Self::Repeated => msg!(
                "the zip has two different files named {name}, and nothing tells which is meant",
                "o zip tem dois arquivos diferentes chamados {name}, e nada diz qual vale"
            ),
        }
    }
}

/// Why a folder or zip cannot be listed.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.localize(Locale::En))]
pub enum TreeError {
    /// It cannot be read.
    Unreadable(#[from] io::Error),
    /// It is not a zip, or a damaged one.
    BadZip,
    /// More than [`MOST_ENTRIES`].
    TooManyEntries,
    /// More than this many bytes, unpacked.
    TooLarge(u64),
}

impl Localize for TreeError {
    fn localize(&self, locale: Locale) -> String {
        match self {
            Self::Unreadable(error) => error.localize(locale),
            Self::BadZip => tr!(
                locale,
                "not a folder or a zip, or the zip is corrupt",
                "não é uma pasta nem um zip, ou o zip está corrompido"
            ),
            Self::TooManyEntries => tr!(
                locale,
                "over the limit of {} files",
                "passa do limite de {} arquivos",
                locale.grouped(MOST_ENTRIES)
            ),
            Self::TooLarge(bytes) => tr!(
                locale,
                "over the limit of {} MiB, unpacked",
                "passa do limite de {} MiB, descompactado",
                bytes >> 20
            ),
        }
    }
}

impl Tree {
    /// Lists a folder or reads a zip.
    pub fn open(path: &Path) -> Result<Self, TreeError> {
        if !path.is_dir() {
            return Self::unzip(BufReader::new(File::open(path)?), MOST_UNPACKED_BYTES);
        }
        let (mut tree, root) = (Self::default(), path.canonicalize()?);
        let name_of = |inner: &Path| {
            let parts =
                inner.strip_prefix(path).unwrap_or(inner).iter().map(|part| decoded_name(part.as_encoded_bytes()));
            parts.collect::<Vec<_>>().join("/")
        };
        let mut entries = WalkDir::new(path).min_depth(1).follow_links(true).into_iter();
        while let Some(entry) = entries.next() {
            if tree.files.len() + tree.folders.len() >= MOST_ENTRIES {
                return Err(TreeError::TooManyEntries);
            }
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    match error.path().filter(|inner| *inner != path) {
                        // A link that leads nowhere, or round in a circle.
                        Some(inner) if inner.is_symlink() => tree.skipped.push(name_of(inner)),
                        Some(inner) => drop(tree.damaged.insert(name_of(inner) + "/", Damage::Unreadable)),
                        None => return Err(io::Error::from(error).into()),
                    }
                    continue;
                }
            };
            let (name, is_folder) = (name_of(entry.path()), entry.file_type().is_dir());
            let leads_out =
                entry.path_is_symlink() && !entry.path().canonicalize().is_ok_and(|target| target.starts_with(&root));
            let is_clutter = is_folder && gabarito_runner::is_clutter(&name);
            if is_clutter || leads_out {
                tree.skipped.extend((!is_clutter).then_some(name));
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if is_folder {
                tree.folders.push(name);
            } else if entry.file_type().is_file() {
                tree.files.insert(name, Blob::file(entry.into_path()));
            }
        }
        Ok(tree)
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
            let entry = zip.by_index_raw(index).map_err(|_| TreeError::BadZip)?;
            let (typed, method) = (decoded_name(entry.name_raw()).replace('\\', "/"), entry.compression());
            drop(entry);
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
                None => tree.damaged.extend([(name, unread_method(method).map_or(Damage::Unreadable, Damage::Method))]),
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
        let directory_start = zip.central_directory_start();
        for name in repeated_names(zip.into_inner(), directory_start)? {
            tree.files.remove(&name);
            tree.damaged.insert(name, Damage::Repeated);
        }
        Ok(tree)
    }

    /// Forgets a folder, and all that is in it.
    pub fn remove(&mut self, folder: &str) {
        let is_outside = |path: &String| !Path::new(path).starts_with(folder);
        self.files.retain(|path, _| is_outside(path));
        self.folders.retain(is_outside);
    }

    /// The same files, with those that are not Unicode read in `encoding`.
    pub fn in_encoding(self, encoding: Option<Encoding>) -> Self {
        let files = self.files.into_iter().map(|(name, blob)| (name, blob.in_encoding(encoding))).collect();
        Self { files, ..self }
    }

    /// The files under `folder`, by their paths within it.
    pub fn under<'a>(&'a self, folder: &str) -> impl Iterator<Item = (&'a str, &'a Blob)> + use<'a> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.range(prefix.clone()..).map_while(move |(name, blob)| Some((name.strip_prefix(&prefix)?, blob)))
    }

    /// The same files, seen from inside `folder`.
    pub fn inside(&self, folder: &str) -> Self {
        let within = |name: &String| Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        let damaged = self.damaged.iter().filter_map(|(name, damage)| Some((within(name)?, damage.clone()))).collect();
        let files = self.under(folder).map(|(name, blob)| (name.to_owned(), blob.clone())).collect();
        Self {
            files,
            folders: self.folders.iter().filter_map(within).collect(),
            skipped: self.skipped.clone(),
            damaged,
        }
    }

    /// The one folder that holds everything, as in a zip made of a folder.
    pub fn only_folder(&self) -> Option<String> {
        let mut names = self
            .files
            .keys()
            .chain(&self.folders)
            .chain(self.damaged.keys())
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
            Err(JudgeError::Unreadable(path, error)) => Err(SourceError::Unreadable(path, error)),
            Err(_) => Err(SourceError::TooLarge),
        }
    };
    files.into_iter().map(read).collect()
}

/// The name of a compression method that archivers offer, and that is not read here.
fn unread_method(method: CompressionMethod) -> Option<&'static str> {
    let methods = [
        (CompressionMethod::BZIP2, "bzip2"),
        (CompressionMethod::DEFLATE64, "Deflate64"),
        (CompressionMethod::LZMA, "LZMA"),
        (CompressionMethod::PPMD, "PPMd"),
        (CompressionMethod::XZ, "xz"),
        (CompressionMethod::ZSTD, "Zstandard"),
    ];
    methods.into_iter().find_map(|(known, name)| (known == method).then_some(name))
}

/// Windows in Brazil writes zip names in CP850, and says nothing of it.
fn decoded_name(bytes: &[u8]) -> String {
    let encoding = if std::str::from_utf8(bytes).is_ok() { Encoding::Utf8 } else { Encoding::Cp850 };
    decode(bytes.to_vec(), Some(encoding)).map(|(name, _)| name).unwrap_or_default()
}

/// The names that a zip's directory lists with different contents. The zip crate shows only the last of each.
fn repeated_names(mut zip: impl Read + Seek, directory_start: u64) -> io::Result<Vec<String>> {
    zip.seek(SeekFrom::Start(directory_start))?;
    let (mut checksums, mut repeated, mut header) = (BTreeMap::new(), Vec::new(), [0; 46]);
    while zip.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let [name_len, extra_len, comment_len] =
            [28, 30, 32].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        let mut name = vec![0; name_len.into()];
        zip.read_exact(&mut name)?;
        zip.seek_relative(i64::from(extra_len) + i64::from(comment_len))?;
        let (name, checksum) = (enclosed(&decoded_name(&name).replace('\\', "/")), header[16..20].to_vec());
        if checksums.insert(name.clone(), checksum.clone()).is_some_and(|earlier| earlier != checksum) {
            repeated.extend(name);
        }
    }
    Ok(repeated)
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
