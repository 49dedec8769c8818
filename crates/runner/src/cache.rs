//! gabarito's cache, which the user may delete at any time.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

use crate::busy::retry_while_busy;

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);
/// Past this, the builds that were used longest ago go. The largest precompiled header takes a fifth of it.
const MAX_BYTES: u64 = 600 << 20;
/// A long job trims the cache whenever it has added this much.
const TRIM_AFTER_BYTES: u64 = 32 << 20;
/// A build that was used this recently may be running.
const IN_USE_FOR: Duration = Duration::from_secs(20);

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
    /// Since it was last trimmed.
    added_bytes: AtomicU64,
    /// The answers of `was_wanted_earlier`.
    wanted: Mutex<HashMap<String, bool>>,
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

    /// Keeps the cache within its size, now that it holds `build` too.
    pub fn make_room_for(&self, build: &Build) {
        let bytes = build.stamps.iter().map(|(_, (bytes, _))| bytes).sum();
        if self.added_bytes.fetch_add(bytes, Relaxed) + bytes >= TRIM_AFTER_BYTES {
            self.added_bytes.store(0, Relaxed);
            self.folder.get().inspect(|folder| trim(folder, MAX_BYTES));
        }
    }

    /// Whether an earlier job asked this too, of the same name.
    pub fn was_wanted_earlier(&self, name: &str) -> bool {
        let has_marker = || {
            let made = self.folder().and_then(|folder| std::fs::create_dir(folder.join(format!("wanted-{name}"))));
            made.is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
        };
        *self.wanted.lock().unwrap_or_else(PoisonError::into_inner).entry(name.to_owned()).or_insert_with(has_marker)
    }

    fn choose(&self) -> io::Result<PathBuf> {
        let has_room = |folder: &PathBuf| {
            std::fs::create_dir_all(folder)
                .and_then(|()| tempfile::tempfile_in(folder)?.write_all(&[0; 64 << 10]))
                .is_ok()
        };
        let Some(folder) = cache_folder("builds").inspect(|folder| trim(folder, MAX_BYTES)).filter(has_room) else {
            let temporary = tempfile::tempdir()?;
            return crate::os::plain_path(self.temporary.get_or_init(|| temporary).path());
        };
        crate::os::plain_path(&folder)
    }
}

/// Removes the builds that are old, and then the least recently used until the rest fit in `max_bytes`.
fn trim(folder: &Path, max_bytes: u64) {
    let with_last_use = |entry: std::fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
    let mut builds: Vec<_> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(with_last_use).collect();
    builds.sort_by_key(|(used, _)| Reverse(*used));
    let mut bytes = 0;
    for (used, build) in builds {
        let age = used.elapsed().unwrap_or_default();
        let sizes = Manifest::read(&build).map(|manifest| manifest.sizes).unwrap_or_default();
        let own_bytes: u64 = sizes.iter().map(|(_, bytes)| bytes).sum();
        bytes += own_bytes;
        // What has no size yet is still being built.
        if age > KEPT_FOR || bytes > max_bytes && own_bytes > 0 && age > IN_USE_FOR {
            std::fs::remove_dir_all(build).ok();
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

impl Manifest {
    fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(folder.join(MANIFEST)).ok()?).ok()
    }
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
        let manifest = Manifest::read(folder)?;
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

#[cfg(unix)]
#[test]
fn trimming_keeps_the_builds_that_were_used_last() {
    let cache = tempfile::tempdir().unwrap();
    let minutes_ago = [("running", 0), ("recent", 5), ("older", 10), ("oldest", 15)];
    for (name, minutes) in minutes_ago {
        let staging = cache.path().join("staging");
        write_atomically(&staging.join("program"), &[0; 100]).unwrap();
        let build = Build::store(&staging, &cache.path().join(name), String::new()).unwrap();
        let used = SystemTime::now() - Duration::from_secs(60 * minutes);
        std::fs::File::open(build.folder).unwrap().set_modified(used).unwrap();
    }
    let kept = || minutes_ago.map(|(name, _)| cache.path().join(name).exists());
    trim(cache.path(), 400);
    assert_eq!(kept(), [true; 4]);
    trim(cache.path(), 250);
    assert_eq!(kept(), [true, true, false, false]);
    trim(cache.path(), 0);
    assert_eq!(kept(), [true, false, false, false]);
}
