//! Who handed in what, from a folder or a Moodle download as it comes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::sync::LazyLock;

use gabarito_judge::tree::{Tree, read_files};
use gabarito_judge::{Blob, Fault, Role};
use gabarito_runner::{MAX_SOURCE_BYTES, Sources, is_clutter, is_source_name, regex};
use regex::Regex;

use crate::messages::{faults, packages};
use crate::terminal::quoted;

/// `<Full Name>_<id>_assignsubmission_file_<file>`
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| regex(r"^(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)$"));
/// `<Last> <First> <id> <username>`; the username may be a number too.
static VPL: LazyLock<Regex> = LazyLock::new(|| regex(r"^(.+?) (\d+)(?: \S+)?$"));
static ATTEMPT: LazyLock<Regex> = LazyLock::new(|| regex(r"^\d{4}(-\d\d){5}$"));
/// What a browser adds to the name of a second download: `main (1).c`.
static COPY_NUMBER: LazyLock<Regex> = LazyLock::new(|| regex(r" ?\(\d+\)"));

pub struct Student {
    /// Unique in the class.
    pub name: String,
    /// Moodle's number for them, if the download has one.
    pub id: String,
    files: BTreeMap<String, Blob>,
    damaged: Vec<String>,
}

pub fn students(mut tree: Tree, is_zip: bool) -> Vec<Student> {
    if let Some(folder) = wrapper(&tree, is_zip) {
        tree = tree.inside(&folder);
    }
    let mut class: BTreeMap<(String, String), Student> = BTreeMap::new();
    let entries = tree
        .files
        .keys()
        .chain(&tree.damaged)
        .map(|path| (path, false))
        .chain(tree.folders.iter().map(|path| (path, true)));
    let mut attempts: BTreeMap<&str, Option<String>> = BTreeMap::new();
    for (path, is_folder) in
        entries.filter(|(path, _)| !path.is_empty() && !is_clutter(path.split('/').next().unwrap_or(path)))
    {
        let (top, inner) = path.split_once('/').unwrap_or((path, ""));
        let attempt = attempts.entry(top).or_insert_with(|| last_attempt(&tree, top));
        let (name, id, file) = if let Some(found) = ASSIGNMENT.captures(top) {
            (
                found[1].to_owned(),
                found[2].to_owned(),
                Some(format!("{}/{inner}", &found[3]).trim_matches('/').to_owned()),
            )
        } else if let Some(attempt) = attempt {
            let (name, id) = VPL
                .captures(top)
                .map_or((top.into(), String::new()), |found| (found[1].to_owned(), found[2].to_owned()));
            (name, id, inner.strip_prefix(attempt.as_str()).and_then(|rest| rest.strip_prefix('/')).map(String::from))
        } else if is_folder || !inner.is_empty() {
            (top.to_owned(), String::new(), Some(inner.to_owned()))
        } else {
            (top.rsplit_once('.').map_or(top, |(stem, _)| stem).to_owned(), String::new(), Some(top.to_owned()))
        };
        let name = icu_normalizer::ComposingNormalizerBorrowed::new_nfc().normalize(&name).into_owned();
        let student = class.entry((name.clone(), id.clone())).or_insert(Student {
            name,
            id,
            files: BTreeMap::new(),
            damaged: Vec::new(),
        });
        match (file.filter(|file| !is_folder && !is_clutter(file)), tree.files.get(path)) {
            (Some(file), Some(blob)) => drop(student.files.insert(file, blob.clone())),
            (Some(file), None) => student.damaged.push(packages::damaged(&file)),
            (None, _) => {}
        }
    }
    let mut students: Vec<Student> = class.into_values().collect();
    let names: Vec<String> = students.iter().map(|student| student.name.clone()).collect();
    for student in students.iter_mut().filter(|student| !student.id.is_empty()) {
        if names.iter().filter(|name| **name == student.name).count() > 1 {
            student.name += &format!(" ({})", student.id);
        }
    }
    students.sort_by(|a, b| gabarito_solve::camisetas::Names::Alphabetical.compare(&a.name, &b.name));
    students
}

/// The one folder that holds the whole class, as opposed to a class with one student in it.
fn wrapper(tree: &Tree, is_zip: bool) -> Option<String> {
    let handed_in = tree
        .files
        .keys()
        .filter(|path| !is_clutter(path) && (is_source_name(path) || path.to_lowercase().ends_with(".zip")));
    let mut tops = handed_in.map(|path| path.split_once('/').map(|(top, _)| top));
    let folder = tops.next()??;
    let is_moodle = |tree: &Tree, top: &str| ASSIGNMENT.is_match(top) || last_attempt(tree, top).is_some();
    let inner = tree.inside(folder);
    let holds_download = inner.files.keys().any(|path| is_moodle(&inner, path.split('/').next().unwrap_or(path)));
    let is_alone = tree
        .files
        .keys()
        .chain(&tree.folders)
        .filter(|path| !is_clutter(path) && path.contains('/'))
        .all(|path| path.split('/').next() == Some(folder));
    (tops.all(|top| top == Some(folder)) && is_alone && !is_moodle(tree, folder) && (is_zip || holds_download))
        .then(|| folder.to_owned())
}

/// VPL keeps each attempt in a folder named after its time.
fn last_attempt(tree: &Tree, student: &str) -> Option<String> {
    let folders = tree.under(student).filter_map(|(path, _)| Some(path.split_once('/')?.0));
    folders.filter(|folder| ATTEMPT.is_match(folder)).max().map(String::from)
}

/// Whether the paths have Moodle's names for more than one student.
fn holds_several_students<'a>(paths: impl Iterator<Item = &'a String>) -> bool {
    let student = |path: &'a String| {
        path.split('/').zip(path.split('/').skip(1).chain([""])).find_map(|(part, next)| {
            ASSIGNMENT
                .captures(part)
                .and_then(|found| found.get(2))
                .map(|id| id.as_str())
                .or(ATTEMPT.is_match(next).then_some(part))
        })
    };
    paths.filter_map(student).collect::<BTreeSet<_>>().len() > 1
}

impl Student {
    /// Their program, or why there is none.
    pub fn sources(&self) -> Result<Sources, String> {
        const MOST_ZIPS: usize = 8;
        let (mut pending, mut damaged) = (Vec::from_iter(self.files.clone()), self.damaged.clone());
        let (mut files, mut zips) = (BTreeMap::new(), 0);
        while let Some((path, blob)) = pending.pop() {
            let Some(folder) = path
                .get(..path.len().saturating_sub(4))
                .filter(|_| path.to_lowercase().ends_with(".zip") && zips < MOST_ZIPS)
            else {
                // Other files count by name alone, for the message when none is a source.
                files.insert(path.clone(), if is_source_name(&path) { blob } else { Vec::new().into() });
                continue;
            };
            zips += 1;
            match Tree::unzip(Cursor::new(blob.bytes().map_err(|fault| faults::fault(&fault))?), MAX_SOURCE_BYTES) {
                Ok(inner) => {
                    damaged.extend(inner.damaged.iter().map(|name| packages::damaged(name)));
                    pending.extend(
                        inner
                            .files
                            .into_iter()
                            .filter(|(name, _)| !is_clutter(name))
                            .map(|(name, blob)| (format!("{folder}/{name}"), blob)),
                    );
                }
                Err(error) => damaged.push(format!("{}: {}", quoted(&path), packages::tree_error(&error))),
            }
        }
        // Part of a program could fail where the whole would not.
        if let Some(reason) = damaged.into_iter().next() {
            return Err(reason);
        }
        if holds_several_students(files.keys()) {
            return Err(tr!(
                "this is a download of several students' work; give it to grade by itself",
                "isto é um download com as entregas de vários estudantes; passe-o sozinho ao grade"
            ));
        }
        let unusable = |error| faults::fault(&Fault::Sources(Role::Solution, error));
        let mut files = read_files(files.iter().map(|(path, blob)| (path.as_str(), blob))).map_err(unusable)?;
        // A file that was sent twice, say loose and zipped, is one file, kept where most of the program is.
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
            let name = COPY_NUMBER.replace(&split(&path).1, "").into_owned();
            if !files[&path].is_empty() && !seen.insert((name, files[&path].clone())) {
                files.remove(&path);
            }
        }
        let mut sources = Sources::new(files, &[]).map_err(unusable)?;
        if sources.code().all(|(_, text, _)| text.trim().is_empty()) {
            return Err(tr!("{} is empty", "{} está vazio", quoted(&sources.entry)));
        }
        while let Some(top) = sources
            .entry
            .split_once('/')
            .map(|(top, _)| format!("{top}/"))
            .filter(|top| sources.files.keys().all(|path| path.starts_with(top)))
        {
            sources.entry.drain(..top.len());
            sources.files =
                sources.files.into_iter().map(|(path, bytes)| (path[top.len()..].to_owned(), bytes)).collect();
        }
        Ok(sources)
    }
}
