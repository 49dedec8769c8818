//! The student's folder. Nothing outside it is read or written, and nothing in it is overwritten unseen.

use std::fs;
use std::path::{Component, Path, PathBuf};

use gabarito_engine::Exercise;
use gabarito_judge::Blob;
use gabarito_message::{Localize, Message, msg, quoted, shown_path};
use gabarito_runner::{Files, is_clutter, is_source_name, write_atomically};
use walkdir::WalkDir;

use crate::fatal::Fatal;
use crate::files;

const MOST_FILE_BYTES: u64 = 1 << 20;
const MOST_LISTED: usize = 3000;

type Done<T> = Result<T, Message>;

pub struct Folder {
    root: PathBuf,
    pub shown: PathBuf,
}

fn failed(path: &Path) -> impl Fn(std::io::Error) -> Message {
    move |error| Message::about(&shown_path(path), &error)
}

fn said(fatal: Fatal) -> Message {
    if let Fatal::Message(message) = fatal { message } else { Message::default() }
}

impl Folder {
    pub fn open(path: &Path) -> Done<Self> {
        let root = fs::create_dir_all(path).and_then(|()| path.canonicalize()).map_err(failed(path))?;
        Ok(Self { root, shown: std::path::absolute(path).map_err(failed(path))? })
    }

    /// The path of a name, unless the name or a link on its way leads out.
    pub fn path(&self, name: &str) -> Done<PathBuf> {
        let path = self.root.join(name.replace('/', std::path::MAIN_SEPARATOR_STR));
        let is_plain = !name.is_empty()
            && !is_clutter(name)
            && !name.contains(['\\', ':'])
            && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let existing = path.ancestors().find(|path| path.symlink_metadata().is_ok());
        if is_plain && existing.is_some_and(|path| path.canonicalize().is_ok_and(|real| real.starts_with(&self.root))) {
            return Ok(path);
        }
        Err(msg!("{} is not inside the folder", "{} não está dentro da pasta", quoted(name)))
    }

    /// The path of a program's file.
    pub fn source(&self, name: &str) -> Done<PathBuf> {
        if is_source_name(name) {
            self.path(name)
        } else {
            Err(gabarito_runner::SourceError::NoSource(vec![name.into()]).to_message())
        }
    }

    /// A built-in exercise, or a folder, whose name ends with `/`.
    pub fn problem(&self, name: &str) -> Done<PathBuf> {
        match name.strip_suffix('/') {
            Some(folder) => self.path(folder),
            None => Exercise::required(Path::new(name)).map(|exercise| exercise.name().into()),
        }
    }

    /// The problems' folders, and the programs' files from the newest on.
    pub fn list(&self) -> (Vec<String>, Vec<String>) {
        let name = |path: &Path| path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().replace('\\', "/");
        let entries = WalkDir::new(&self.root).min_depth(1).max_depth(3).sort_by_file_name().into_iter();
        let entries =
            entries.filter_entry(|entry| !is_clutter(&name(entry.path())) && entry.file_name() != "submissions");
        let (mut problems, mut sources) = (Vec::new(), Vec::new());
        for entry in entries.flatten().take(MOST_LISTED).filter(|entry| entry.file_type().is_file()) {
            let name = name(entry.path());
            let tells_of_problem =
                [".in", "/gabarito.yaml", "/problem.yaml", "/input.format"].iter().any(|ending| name.ends_with(ending))
                    && !name.contains(".fail.");
            problems.extend(name.split_once('/').filter(|_| tells_of_problem).map(|(folder, _)| format!("{folder}/")));
            if is_source_name(&name) && !name.ends_with(".h") {
                sources.push((std::cmp::Reverse(entry.metadata().ok().and_then(|file| file.modified().ok())), name));
            }
        }
        problems.dedup();
        sources.sort();
        (problems, sources.into_iter().map(|(_, name)| name).collect())
    }

    /// Makes a problem's folder, under a name like this one that nothing has yet.
    pub fn add_problem(&self, stem: &str, content: &Files) -> Done<String> {
        let name = self.unused(stem, "")?;
        files::write_folder(&self.path(&name)?, content).map_err(said)?;
        Ok(name + "/")
    }

    /// Writes a new file, under this name or one like it.
    pub fn add_file(&self, name: &str, content: &[u8]) -> Done<String> {
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let name = self.unused(stem, ending)?;
        let path = self.path(&name)?;
        fs::create_dir_all(path.parent().unwrap_or(&self.root)).map_err(failed(&path))?;
        files::write_new(&path, content).map_err(said).map(|()| name)
    }

    fn unused(&self, stem: &str, ending: &str) -> Done<String> {
        let mut names =
            [format!("{stem}{ending}")].into_iter().chain((2..).map(|number| format!("{stem}-{number}{ending}")));
        self.path(stem)?;
        Ok(names.find(|name| self.root.join(name).symlink_metadata().is_err()).expect("the numbers never run out"))
    }
}

/// A small file's text, or nothing if it does not exist.
pub fn read(path: &Path) -> Done<String> {
    match path.metadata() {
        Err(_) => Ok(String::new()),
        Ok(file) if !file.is_file() || file.len() > MOST_FILE_BYTES => {
            Err(msg!("{} is not a file of up to 1 MiB", "{} não é um arquivo de até 1 MiB", shown_path(path)))
        }
        Ok(_) => Blob::file(path.to_owned()).text().map_err(|error| error.to_message()),
    }
}

/// Replaces a file only if it still holds what the page showed.
pub fn replace(path: &Path, shown: &str, text: &str) -> Done<()> {
    if read(path)? != shown {
        return Err(msg!(
            "the file was changed elsewhere, and was left as it is. Copy your text, and reload this page",
            "o arquivo foi alterado em outro lugar, e ficou como estava. Copie o seu texto e recarregue esta página"
        ));
    }
    write_atomically(path, text.as_bytes()).map_err(failed(path))
}
