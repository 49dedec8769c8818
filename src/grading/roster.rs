//! Who handed in what, from a folder or a Moodle download as it comes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::sync::LazyLock;

use gabarito_judge::tree::{Tree, read_files};
use gabarito_judge::{Blob, Fault, Role};
use gabarito_runner::{MAX_SOURCE_BYTES, Sources, is_clutter, is_source_name};
use regex::Regex;

use crate::messages::{faults, packages};
use crate::terminal::quoted;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is fixed and valid")
}

/// `<Full Name>_<id>_assignsubmission_file_<file>`
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| regex(r"^(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)$"));
/// `<Last> <First> <id> <username>`
static VPL: LazyLock<Regex> = LazyLock::new(|| regex(r"^(.+) (\d+)(?: \S+)?$"));
static ATTEMPT: LazyLock<Regex> = LazyLock::new(|| regex(r"^\d{4}(-\d\d){5}$"));

pub struct Student {
    /// Unique in the class.
    pub name: String,
    /// Moodle's number for them, if the download has one.
    pub id: String,
    files: BTreeMap<String, Blob>,
    damaged: Vec<String>,
}

pub fn students(mut tree: Tree, is_zip: bool) -> Vec<Student> {
    // A zip of the class's folder, as opposed to a download with one student in it.
    if let Some(folder) = tree
        .only_folder()
        .filter(|folder| is_zip && !ASSIGNMENT.is_match(folder) && last_attempt(&tree, folder).is_none())
    {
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
    for (path, is_folder) in entries.filter(|(path, _)| !path.is_empty() && !is_clutter(path)) {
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
        match (file.filter(|_| !is_folder), tree.files.get(path)) {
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

/// VPL keeps each attempt in a folder named after its time.
fn last_attempt(tree: &Tree, student: &str) -> Option<String> {
    let folders = tree.under(student).filter_map(|(path, _)| Some(path.split_once('/')?.0));
    folders.filter(|folder| ATTEMPT.is_match(folder)).max().map(String::from)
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
        let unusable = |error| faults::fault(&Fault::Sources(Role::Solution, error));
        let mut files = read_files(files.iter().map(|(path, blob)| (path.as_str(), blob))).map_err(unusable)?;
        // A file that was sent both loose and zipped is one file.
        let mut seen = BTreeSet::new();
        files.retain(|path, bytes| {
            bytes.is_empty() || seen.insert((path.rsplit('/').next().map(String::from), bytes.clone()))
        });
        let mut sources = Sources::new(files, &[]).map_err(unusable)?;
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
