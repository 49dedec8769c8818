//! Collecting a program's files from the disk.

use std::fs::{self, File};
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::WalkDir;

use super::paths::{imported_paths, is_clutter, is_source_name};
use super::program_files::Sources;
use crate::error::SourceError;
use crate::language::{Entry, Files, MAX_SOURCE_BYTES};
use crate::languages;

const MOST_ENTRIES: usize = 5_000;

impl Sources {
    /// The program in these files and folders. A file brings along its neighbours that it imports.
    pub fn gather(paths: &[PathBuf]) -> Result<Self, SourceError> {
        let mut files = Files::new();
        let absolute =
            |path: &PathBuf| std::path::absolute(path).map_err(|error| SourceError::Unreadable(path.clone(), error));
        let mut named = Vec::new();
        for path in paths {
            if path.is_dir() {
                add_folder(path, &mut files)?;
            } else {
                named.push((absolute(path)?, read(path)?));
            }
        }
        let holds_all = |folder: &&Path| named.iter().all(|(path, _)| path.starts_with(folder));
        let root = named
            .first()
            .and_then(|(first, _)| first.ancestors().skip(1).find(holds_all))
            .map(Path::to_owned)
            .unwrap_or_default();
        // `#include "../include/fila.h"` makes the program's folder the one above.
        let climbs = named.iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains("include \"../"));
        let root = root.parent().filter(|_| climbs).map_or(root.clone(), Path::to_owned);
        let mut pending = Vec::new();
        for (path, bytes) in named {
            let parts = path.strip_prefix(&root).unwrap_or(&path).iter().map(|part| part.to_string_lossy());
            let name = parts.filter(|part| part != "..").collect::<Vec<_>>().join("/");
            pending.push(name.clone());
            files.insert(name, bytes);
        }
        let preferred = match &pending[..] {
            [only] if paths.len() == 1 => only.clone(),
            _ => String::new(),
        };
        add_imports(&root, pending, &mut files)?;
        Self::new(files, &[&preferred])
    }
}

fn read(path: &Path) -> Result<Vec<u8>, SourceError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|error| SourceError::Unreadable(path.to_owned(), error))? as u64 {
        ..=MAX_SOURCE_BYTES => Ok(bytes),
        _ => Err(SourceError::TooLarge),
    }
}

fn add_folder(folder: &Path, files: &mut Files) -> Result<(), SourceError> {
    let name = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let is_wanted = |name: String| !is_clutter(&name) && name != "target";
    let entries = WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| is_wanted(name(entry.path())));
    for (count, entry) in entries.enumerate() {
        let path = entry.map_err(|error| SourceError::Unreadable(folder.to_owned(), error.into()))?.into_path();
        if count >= MOST_ENTRIES {
            return Err(SourceError::TooLarge);
        } else if path.is_file() {
            // Other files count by name alone, for the message when none is a source.
            files.insert(name(&path), if is_source_name(&name(&path)) { read(&path)? } else { Vec::new() });
        }
    }
    Ok(())
}

/// The name that the file has, if Windows would find it under `path` in another case.
fn as_on_disk(root: &Path, path: String) -> String {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let mut names = fs::read_dir(root.join(folder))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok());
    let other = if root.join(&path).exists() { None } else { names.find(|name| name.eq_ignore_ascii_case(file)) };
    other.map_or(path.clone(), |name| format!("{folder}{name}"))
}

fn add_imports(root: &Path, mut pending: Vec<String>, files: &mut Files) -> Result<(), SourceError> {
    let Some(language) = pending.iter().find_map(|name| languages::of_file(name, &files[name])) else { return Ok(()) };
    // A neighbour from another exercise may have a class of the same name as one here.
    let mut provided: Vec<String> = Vec::new();
    provided.extend(
        files.values().filter_map(|bytes| language.parse(bytes)).flat_map(|parsed| (language.provides)(&parsed)),
    );
    while let Some(name) = pending.pop() {
        let Some(parsed) = language.parse(&files[&name]) else { continue };
        provided.extend((language.provides)(&parsed));
        let header = name.rsplit_once('.').filter(|_| language.owns(&name) && !language.is_source(&name));
        let namesakes: Vec<String> = header
            .iter()
            .flat_map(|(stem, _)| language.extensions.iter().map(move |ending| format!("{stem}.{ending}")))
            .collect();
        for path in imported_paths(language, &name, &parsed).into_iter().chain(namesakes.clone()) {
            let path = if language.imports_ignore_case { as_on_disk(root, path) } else { path };
            let is_provided = provided.iter().any(|file| path.rsplit('/').next() == Some(file));
            let is_program_text = is_source_name(&path) || path.ends_with(".json");
            if is_provided || files.contains_key(&path) || !is_program_text || !root.join(&path).is_file() {
                continue;
            }
            let bytes = read(&root.join(&path))?;
            // A header's namesake with a `main` of its own is another program.
            let has_main = || matches!(language.entry, Entry::Main(has) if language.parse(&bytes).is_some_and(|parsed| has(&parsed)));
            if !namesakes.contains(&path) || !has_main() {
                pending.push(path.clone());
                files.insert(path, bytes);
            }
        }
    }
    Ok(())
}
