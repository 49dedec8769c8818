//! Collecting a program's files from the disk.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{
    Files, MAX_SOURCE_BYTES, SourceError, Sources, has_ending, has_main, imported_paths, is_clutter, is_source_name,
    java, language_of, text,
};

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
                add_folder(path, "", &mut files, &mut 0)?;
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
        let climbs = named.iter().any(|(_, bytes)| text(bytes).contains("include \"../"));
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

fn add_folder(folder: &Path, prefix: &str, files: &mut Files, seen: &mut usize) -> Result<(), SourceError> {
    let unreadable = |error| SourceError::Unreadable(folder.to_owned(), error);
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        *seen += 1;
        if *seen > MOST_ENTRIES {
            return Err(SourceError::TooLarge);
        } else if is_clutter(&name) || name == "target" {
            continue;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_folder(&entry.path(), &format!("{name}/"), files, seen)?;
        } else if entry.path().is_file() {
            // Other files count by name alone, for the message when none is a source.
            let bytes = if is_source_name(&name) { read(&entry.path())? } else { Vec::new() };
            files.insert(name, bytes);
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
    let Some(language) = pending.iter().find_map(|name| language_of(name, &files[name])) else { return Ok(()) };
    while let Some(name) = pending.pop() {
        let mut namesakes = Vec::new();
        let mut wanted = imported_paths(language, &name, &files[&name]);
        if let Some((stem, _)) = name.rsplit_once('.').filter(|_| has_ending(&name, language.headers)) {
            namesakes.extend(language.extensions.iter().map(|ending| format!("{stem}.{ending}")));
            wanted.extend(namesakes.clone());
        }
        if language.name == "Java" {
            // A neighbour from another exercise may have a class of the same name as one here.
            let declared =
                files.values().flat_map(|bytes| java::declared_types(&language.syntax.blanked(&text(bytes), true)));
            let declared: Vec<String> = declared.map(|(.., class)| format!("{class}.java")).collect();
            wanted.retain(|path| !declared.iter().any(|file| path.rsplit('/').next() == Some(file)));
        }
        for path in wanted {
            let path = if language.is_c_family() { as_on_disk(root, path) } else { path };
            let is_program_text = is_source_name(&path) || path.ends_with(".json");
            if files.contains_key(&path) || !is_program_text || !root.join(&path).is_file() {
                continue;
            }
            let bytes = read(&root.join(&path))?;
            // A header's namesake with a `main` of its own is another program.
            if !namesakes.contains(&path) || !has_main(language, &bytes) {
                pending.push(path.clone());
                files.insert(path, bytes);
            }
        }
    }
    Ok(())
}
