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
    pub root: PathBuf,
    pub shown: PathBuf,
}

pub fn failed(path: &Path) -> impl Fn(std::io::Error) -> Message {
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
            let is_of_exercise = name.split('/').next().is_some_and(|folder| folder.ends_with(".answered-questions"));
            if is_of_exercise || name.contains("/opinions/") {
                continue;
            }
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

    /// The name of a path that is inside it.
    pub fn name_of(&self, path: &Path) -> Option<String> {
        Some(path.strip_prefix(&self.root).ok()?.to_str()?.replace('\\', "/"))
    }

    /// Makes a problem's folder, under a name like this one. A problem that is there already is not made again.
    pub fn add_problem(&self, stem: &str, content: &Files) -> Done<String> {
        let holds_it = |name: &str| {
            let is_there = |(file, bytes): (&String, &Vec<u8>)| {
                fs::read(self.root.join(name).join(file)).is_ok_and(|own| own == *bytes)
            };
            // The student may have corrected the format since.
            content.iter().filter(|(file, _)| !["input.format", "gabarito.yaml"].contains(&file.as_str())).all(is_there)
        };
        let name = self.first_name(stem, holds_it)?;
        if !self.root.join(&name).exists() {
            files::write_folder(&self.path(&name)?, content).map_err(said)?;
        }
        Ok(name + "/")
    }

    /// Writes a new file, under this name or one like it. A file that is there already is not written again.
    pub fn add_file(&self, name: &str, content: &[u8]) -> Done<String> {
        let name = self.first_name(name, |name| fs::read(self.root.join(name)).is_ok_and(|own| own == content))?;
        let path = self.path(&name)?;
        if !path.exists() {
            fs::create_dir_all(path.parent().unwrap_or(&self.root)).map_err(failed(&path))?;
            files::write_new(&path, content).map_err(said)?;
        }
        Ok(name)
    }

    fn is_free(&self, name: &str) -> bool {
        self.root.join(name).symlink_metadata().is_err()
    }

    /// The first of `name`, `name-2` and so on that is free, or that `will_do`.
    fn first_name(&self, name: &str, will_do: impl Fn(&str) -> bool) -> Done<String> {
        self.path(name)?;
        let mut names = suffixes().map(|suffix| with_suffix(name, &suffix));
        Ok(names.find(|name| self.is_free(name) || will_do(name)).expect("the numbers never run out"))
    }

    /// What to add to each of these names for all to be free.
    pub fn free_suffix(&self, names: &[String]) -> Done<String> {
        names.iter().try_for_each(|name| self.path(name).map(drop))?;
        let frees_all = |suffix: &String| names.iter().all(|name| self.is_free(&with_suffix(name, suffix)));
        Ok(suffixes().find(frees_all).expect("the numbers never run out"))
    }

    /// Renames a file or a folder, to a name that nothing has.
    pub fn rename(&self, old: &str, new: &str) -> Done<()> {
        let (from, to) = (self.path(old.trim_end_matches('/'))?, self.path(new.trim_end_matches('/'))?);
        if to.symlink_metadata().is_ok() {
            return Err(msg!(
                "{} already exists; choose another name",
                "{} já existe; escolha outro nome",
                quoted(new)
            ));
        }
        fs::rename(&from, &to).map_err(failed(&to))
    }

    /// A text that changes whenever any file of this folder does.
    pub fn stamp(&self, folder: &Path) -> String {
        let entries = WalkDir::new(folder).max_depth(4).sort_by_file_name().into_iter().flatten().take(MOST_LISTED);
        let files = entries.filter_map(|entry| Some((entry.metadata().ok().filter(|file| file.is_file())?, entry)));
        let described: String =
            files.map(|(file, entry)| format!("{:?}{}{:?}", entry.path(), file.len(), file.modified().ok())).collect();
        gabarito_runner::digest([described.as_bytes()])
    }
}

fn suffixes() -> impl Iterator<Item = String> {
    std::iter::once(String::new()).chain((2..).map(|number| format!("-{number}")))
}

/// `a-2.c` for `a.c`.
pub fn with_suffix(name: &str, suffix: &str) -> String {
    let dot = name.rfind('.').filter(|&dot| !name[dot..].contains('/'));
    let (stem, ending) = name.split_at(dot.unwrap_or(name.len()));
    format!("{stem}{suffix}{ending}")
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

/// Writes a file, whose folder may be gone.
pub fn write(path: &Path, text: &str) -> Done<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| write_atomically(path, text.as_bytes()))
        .map_err(failed(path))
}
