//! From what a student handed in to one program.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use gabarito_judge::Blob;
use gabarito_judge::tree::{Tree, TreeError, read_files};
use gabarito_message::{Localize, Message, msg, quoted};
use gabarito_runner::{Files, MAX_SOURCE_BYTES, Sources, is_clutter, is_source_name, regex};

use super::roster::{Student, holds_several_students};

const MOST_ZIPS: usize = 64;

/// Their program, or why there is none.
pub fn sources(student: &Student) -> Result<Sources, Message> {
    program(files(student)?)
}

/// All that they handed in. Only sources have their contents.
pub fn files(student: &Student) -> Result<Files, Message> {
    // Part of a program could fail where the whole would not.
    if let Some(reason) = student.damaged.first() {
        return Err(reason.clone());
    }
    let files = unpacked(student)?;
    if holds_several_students(files.keys()) {
        return Err(msg!(
            "this is a download of several students' work; give it to grade by itself",
            "isto é um download com as entregas de vários estudantes; passe-o sozinho ao grade"
        ));
    }
    let files =
        read_files(files.iter().map(|(path, blob)| (path.as_str(), blob))).map_err(|error| error.to_message())?;
    Ok(without_copies(files))
}

/// The one program that these files make.
pub fn program(files: Files) -> Result<Sources, Message> {
    let mut sources = Sources::new(files, &[]).map_err(|error| error.to_message())?;
    if sources.files.values().all(|bytes| Blob::from(bytes.clone()).text().is_ok_and(|text| text.trim().is_empty())) {
        return Err(msg!("{} is empty", "{} está vazio", quoted(&sources.entry)));
    }
    while let Some(top) = sources
        .entry
        .split_once('/')
        .map(|(top, _)| format!("{top}/"))
        .filter(|top| sources.files.keys().all(|path| path.starts_with(top)))
    {
        sources.entry.drain(..top.len());
        sources.files = sources.files.into_iter().map(|(path, bytes)| (path[top.len()..].to_owned(), bytes)).collect();
    }
    Ok(sources)
}

/// Their files, with those of each zip in its place.
fn unpacked(student: &Student) -> Result<BTreeMap<String, Blob>, Message> {
    let (mut pending, mut files) = (Vec::from_iter(student.files.clone()), BTreeMap::new());
    let (mut zips, mut room) = (0, 4 * MAX_SOURCE_BYTES);
    while let Some((path, blob)) = pending.pop() {
        if !path.to_lowercase().ends_with(".zip") {
            // Other files count by name alone, for the message when none is a source.
            let blob = if is_source_name(&path) { blob } else { Vec::new().into() };
            if let Some(other) =
                files.insert(path.clone(), blob.clone()).filter(|other| other.bytes().ok() != blob.bytes().ok())
            {
                // One is loose in a folder, and the other in a zip of that folder's name.
                pending.push((format!("zip/{path}"), other));
            }
            continue;
        }
        zips += 1;
        if zips > MOST_ZIPS {
            return Err(msg!(
                "more than {MOST_ZIPS} zips, counting those inside others",
                "mais de {MOST_ZIPS} zips, contando os que estão dentro de outros"
            ));
        }
        let unusable = |error: TreeError| Message::about(&quoted(&path), &error);
        let inner = Tree::unzip(Cursor::new(blob.bytes().map_err(|error| error.to_message())?), MAX_SOURCE_BYTES)
            .map_err(unusable)?;
        room = room
            .checked_sub(inner.files.values().map(Blob::size).sum())
            .ok_or_else(|| unusable(TreeError::TooLarge(4 * MAX_SOURCE_BYTES)))?;
        if let Some((name, damage)) = inner.damaged.iter().find(|(name, _)| !is_clutter(name)) {
            return Err(damage.of(name));
        }
        let folder = &path[..path.floor_char_boundary(path.len() - ".zip".len())];
        pending.extend(
            inner
                .files
                .into_iter()
                .filter(|(name, _)| !is_clutter(name))
                .map(|(name, blob)| (format!("{folder}/{name}"), blob)),
        );
    }
    Ok(files)
}

/// A file that was sent twice, say loose and zipped, is one file, kept where most of the program is.
fn without_copies(mut files: Files) -> Files {
    let split = |path: &str| {
        path.rsplit_once('/')
            .map_or((String::new(), path.to_owned()), |(folder, name)| (folder.to_owned(), name.to_owned()))
    };
    let mut paths: Vec<String> = files.keys().filter(|path| is_source_name(path)).cloned().collect();
    let folders: Vec<String> = paths.iter().map(|path| split(path).0).collect();
    paths.sort_by_cached_key(|path| {
        (std::cmp::Reverse(folders.iter().filter(|folder| **folder == split(path).0).count()), path.len())
    });
    let mut seen = BTreeSet::new();
    for path in paths {
        // A browser names a second download `main (1).c`.
        let name = regex!(r" ?\(\d+\)").replace(&split(&path).1, "").into_owned();
        if !files[&path].is_empty() && !seen.insert((name, files[&path].clone())) {
            files.remove(&path);
        }
    }
    files
}
