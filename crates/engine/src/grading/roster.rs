//! Who handed in what, from a folder or a Moodle download as it comes.

use std::collections::{BTreeMap, BTreeSet};

use gabarito_judge::Blob;
use gabarito_judge::tree::Tree;
use gabarito_message::Message;
use gabarito_runner::{is_clutter, is_source_name, regex};
use regex::Regex;

/// `<Full Name>_<id>_assignsubmission_file_<file>`. Moodle's default group has no id.
fn assignment() -> &'static Regex {
    regex!(r"^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$")
}

fn is_attempt(folder: &str) -> bool {
    regex!(r"^\d{4}(-\d\d){5}$").is_match(folder)
}

pub struct Student {
    /// Unique in the class.
    pub name: String,
    /// Moodle's number for them, if the download has one.
    pub id: String,
    pub files: BTreeMap<String, Blob>,
    /// Why some of their files cannot be read.
    pub damaged: Vec<Message>,
}

/// The students, and the loose files that are nobody's work.
pub fn students(mut tree: Tree, is_zip: bool) -> (Vec<Student>, Vec<String>) {
    if let Some(folder) = wrapper(&tree, is_zip) {
        tree = tree.inside(&folder);
    }
    let is_download =
        tree.files.keys().any(|path| path.split('/').any(|part| assignment().is_match(part) || is_attempt(part)));
    let is_stray = |path: &str| {
        let is_paperwork =
            regex!(r"(?i-u)^(report|readme|leia-?me|enunciado|statement|notas|grades)(\.|$)").is_match(path);
        let is_loose = !path.contains('/') && !is_clutter(path) && !assignment().is_match(path);
        is_loose && !is_source_name(path) && !path.to_lowercase().ends_with(".zip") && (is_download || is_paperwork)
    };
    let strays = tree.files.extract_if(.., |path, _| is_stray(path)).map(|(path, _)| path).collect();
    let mut class: BTreeMap<(String, String), Student> = BTreeMap::new();
    let entries = tree
        .files
        .keys()
        .chain(tree.damaged.keys())
        .map(|path| (path, false))
        .chain(tree.folders.iter().map(|path| (path, true)));
    let mut attempts: BTreeMap<&str, Option<String>> = BTreeMap::new();
    for (path, is_folder) in
        entries.filter(|(path, _)| !path.is_empty() && !is_clutter(path.split('/').next().unwrap_or(path)))
    {
        let (top, inner) = path.split_once('/').unwrap_or((path, ""));
        let attempt = attempts.entry(top).or_insert_with(|| last_attempt(&tree, top));
        let (name, id, file) = if let Some(found) = assignment().captures(top) {
            (
                found[1].to_owned(),
                found.get(2).map_or("", |id| id.as_str()).to_owned(),
                Some(format!("{}/{inner}", &found[3]).trim_matches('/').to_owned()),
            )
        } else if let Some(attempt) = attempt {
            // `<Last> <First> <id> <username>`; the username may be a number too.
            let (name, id) = regex!(r"^(.+?) (\d+)(?: \S+)?$")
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
            (Some(file), None) => student.damaged.extend(tree.damaged.get(path).map(|damage| damage.of(&file))),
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
    (students, strays)
}

/// The one folder that holds the whole class, as opposed to a class with one student in it.
fn wrapper(tree: &Tree, is_zip: bool) -> Option<String> {
    let handed_in = tree
        .files
        .keys()
        .filter(|path| !is_clutter(path) && (is_source_name(path) || path.to_lowercase().ends_with(".zip")));
    let mut tops = handed_in.map(|path| path.split_once('/').map(|(top, _)| top));
    let folder = tops.next()??;
    let is_moodle = |tree: &Tree, top: &str| assignment().is_match(top) || last_attempt(tree, top).is_some();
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
    folders.filter(|folder| is_attempt(folder)).max().map(String::from)
}

/// Whether the paths have Moodle's names for more than one student.
pub fn holds_several_students<'a>(paths: impl Iterator<Item = &'a String>) -> bool {
    let student = |path: &'a String| {
        path.split('/').zip(path.split('/').skip(1).chain([""])).find_map(|(part, next)| {
            assignment()
                .captures(part)
                .and_then(|found| found.get(2))
                .map(|id| id.as_str())
                .or(is_attempt(next).then_some(part))
        })
    };
    paths.filter_map(student).collect::<BTreeSet<_>>().len() > 1
}
