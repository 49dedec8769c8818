//! gabarito's cache, which the user may delete at any time.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

use crate::busy::retry_while_busy;

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

/// A part of the cache.
pub fn cache_folder(part: &str) -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("gabarito").join(part))
}

/// A name for these pieces, which no other list of pieces has.
pub fn digest<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    let hash = pieces
        .into_iter()
        .fold(Sha256::new(), |hash, piece| hash.chain_update(piece.len().to_le_bytes()).chain_update(piece));
    hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Writes a file whole or not at all, by renaming a finished copy. Its folder is made if need be.
pub fn write_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Created as any file is, so that it gets the usual permissions.
    let mut copy =
        tempfile::Builder::new().prefix(".gabarito-").make_in(folder, |path| std::fs::File::create_new(path))?;
    copy.write_all(content)?;
    let copy = copy.into_temp_path();
    retry_while_busy(|| std::fs::rename(&copy, path))
}

/// Where builds are kept.
#[derive(Default)]
pub(crate) struct BuildCache {
    folder: OnceLock<PathBuf>,
    /// Stands in for a cache that cannot be written, until it is dropped.
    temporary: OnceLock<tempfile::TempDir>,
}

impl BuildCache {
    /// The folder, made again if it was deleted.
    pub fn folder(&self) -> io::Result<&Path> {
        let folder = match self.folder.get() {
            Some(folder) => folder,
            None => {
                let chosen = self.choose()?;
                self.folder.get_or_init(|| chosen)
            }
        };
        std::fs::create_dir_all(folder).map(|()| folder.as_path())
    }

    fn choose(&self) -> io::Result<PathBuf> {
        let has_room = |folder: &PathBuf| {
            std::fs::create_dir_all(folder)
                .and_then(|()| tempfile::tempfile_in(folder)?.write_all(&[0; 64 << 10]))
                .is_ok()
        };
        let Some(folder) = cache_folder("builds").inspect(|folder| remove_old(folder)).filter(has_room) else {
            let temporary = tempfile::tempdir()?;
            return crate::os::plain_path(self.temporary.get_or_init(|| temporary).path());
        };
        crate::os::plain_path(&folder)
    }
}

fn remove_old(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|build| build.modified()).ok().and_then(|used| used.elapsed().ok());
        if age.is_some_and(|age| age > KEPT_FOR) {
            std::fs::remove_dir_all(entry.path()).ok();
        }
    }
}

/// The file in a build's folder that says what else must be there.
const MANIFEST: &str = ".manifest";

#[derive(serde::Serialize, serde::Deserialize)]
struct Manifest {
    sizes: Vec<(PathBuf, u64)>,
    warnings: String,
}

/// A finished build, as it was on the disk when it was found.
#[derive(Debug)]
pub(crate) struct Build {
    pub folder: PathBuf,
    /// What the compiler said.
    pub warnings: String,
    stamps: Vec<(PathBuf, (u64, SystemTime))>,
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

impl Build {
    /// The build in `folder`, unless any of it is missing.
    pub fn open(folder: &Path) -> Option<Self> {
        let manifest: Manifest = serde_json::from_slice(&std::fs::read(folder.join(MANIFEST)).ok()?).ok()?;
        let stamps = manifest.sizes.into_iter().map(|(name, size)| {
            let path = folder.join(name);
            stamp(&path).filter(|(found, _)| *found == size).map(|stamp| (path, stamp))
        });
        let stamps = stamps.collect::<Option<_>>()?;
        std::fs::File::open(folder).and_then(|folder| folder.set_modified(SystemTime::now())).ok();
        Some(Self { folder: folder.to_owned(), warnings: manifest.warnings, stamps })
    }

    /// Makes the files of `staging` the build in `folder`.
    pub fn store(staging: &Path, folder: &Path, warnings: String) -> io::Result<Self> {
        let mut sizes = Vec::new();
        for entry in walkdir::WalkDir::new(staging) {
            let entry = entry?;
            if entry.file_type().is_file() {
                crate::scratch::make_executable(entry.path())?;
                sizes.push((entry.relative_path().to_owned(), entry.metadata()?.len()));
            }
        }
        std::fs::write(staging.join(MANIFEST), serde_json::to_vec(&Manifest { sizes, warnings })?)?;
        retry_while_busy(|| Self::move_in(staging, folder))?;
        Self::open(folder).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn move_in(staging: &Path, folder: &Path) -> io::Result<()> {
        // Another process may have built the same program meanwhile, which is as good.
        let rename = || match std::fs::rename(staging, folder) {
            Err(_) if Self::open(folder).is_some() => Ok(()),
            renamed => renamed,
        };
        if rename().is_ok() {
            return Ok(());
        }
        // What is left of a damaged build may be in the way.
        std::fs::remove_dir_all(folder).ok();
        rename()
    }

    /// Whether every file is still the one that was found.
    pub fn is_intact(&self) -> bool {
        self.stamps.iter().all(|(path, found)| stamp(path) == Some(*found))
    }
}
