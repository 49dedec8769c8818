//! What a folder holds for its solutions besides inputs: arguments, data files, and files to be written.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gabarito_message::msg;
use gabarito_runner::{is_clutter, is_source_name, regex};

use super::contents::Package;
use super::error::PackageError;
use super::pairs;
use crate::blob::Blob;
use crate::error::JudgeError;
use crate::setup::{DataFile, Setup, Supplies, add_file};
use crate::test::Test;
use crate::tree::Tree;

/// Of a larger input, only the start is searched for names of files.
const MAX_SEARCHED_BYTES: usize = 1 << 20;

/// The arguments that a format of its own gives to tests, by their names.
pub(super) type Arguments = BTreeMap<String, Vec<String>>;

/// Gives each test of a folder what lies beside it, and notes the files that are left.
pub(super) fn load(package: &mut Package, mut arguments: Arguments) -> Result<(), PackageError> {
    add_tests_that_lack_a_half(package);
    let Package { tree, problem, unpaired, .. } = package;
    let of_tests: BTreeSet<&String> = problem.tests.iter().flat_map(|test| &test.files).collect();
    let is_loose = |path: &&String| {
        !of_tests.contains(path) && !is_clutter(path) && !is_of_problem(path) && !pairs::is_part_of_test(path)
    };
    let mut loose: Vec<String> = tree.files.keys().filter(is_loose).cloned().collect();
    let is_data = |path: &&String| !is_source_name(path) && !pairs::has_name_of_answer(tree, path);
    let (shared, others): (Vec<String>, Vec<String>) =
        loose.iter().filter(is_data).cloned().partition(|path| path.starts_with("files/"));
    let for_all = shared.iter().map(|path| data_file(tree, path, &path["files/".len()..])).collect();
    let mut supplies = Supplies { shared: for_all, ..Supplies::default() };
    for test in &mut problem.tests {
        let own = match arguments.remove(&test.name) {
            Some(own) => own,
            None => arguments_beside(tree, test)?,
        };
        let named = named_files(test, &own, &others)?;
        test.files.extend(shared.iter().cloned());
        let stem = stem_of(&test.name).to_owned();
        equip(test, tree, &stem, own, named, &mut supplies)?;
    }
    let given: BTreeSet<&String> = problem.tests.iter().flat_map(|test| &test.files).collect();
    loose.retain(|path| !given.contains(path));
    unpaired.retain(|path| !given.contains(path));
    problem.loose_files = loose;
    problem.included.supplies = Arc::new(supplies);
    Ok(())
}

fn data_file(tree: &Tree, path: &str, name: &str) -> DataFile {
    DataFile { name: name.into(), blob: tree.files[path].clone() }
}

fn stem_of(name: &str) -> &str {
    name.strip_suffix(".in").or(name.strip_suffix(".txt")).unwrap_or(name)
}

/// With arguments or files, a test needs no input; with files to write, no answer.
fn add_tests_that_lack_a_half(package: &mut Package) {
    let Package { tree, problem, unpaired, .. } = package;
    let part = regex!(r"^(.+?)\.(?:args$|files/|expected/)");
    let stems: BTreeSet<&str> = tree
        .files
        .keys()
        .filter(|path| !is_clutter(path))
        .filter_map(|path| Some(part.captures(path)?.get(1)?.as_str()))
        .collect();
    for stem in stems {
        let find = |endings: &[&str]| {
            endings.iter().map(|ending| format!("{stem}.{ending}")).find(|path| unpaired.contains(path))
        };
        let halves = [find(&["in"]), find(&["ans", "out", "res", "sol"])];
        let has_answer = halves[1].is_some() || tree.under(&format!("{stem}.expected")).next().is_some();
        if !has_answer || problem.tests.iter().any(|test| stem_of(&test.name) == stem) {
            continue;
        }
        let [input, answer] =
            halves.clone().map(|path| path.map_or(Blob::from(Vec::new()), |path| tree.files[&path].clone()));
        let files: Vec<String> = halves.into_iter().flatten().collect();
        unpaired.retain(|path| !files.contains(path));
        problem.tests.push(Test { files, ..Test::new(format!("{stem}.in"), input, answer) });
    }
}

fn arguments_beside(tree: &Tree, test: &mut Test) -> Result<Vec<String>, PackageError> {
    let path = format!("{}.args", stem_of(&test.name));
    let Some(file) = tree.files.get(&path) else { return Ok(Vec::new()) };
    test.files.push(path.clone());
    split_arguments(&file.text()?, &path)
}

/// As a shell does.
pub(super) fn split_arguments(text: &str, file: &str) -> Result<Vec<String>, PackageError> {
    let wanted = || msg!("words in which every quote is closed", "palavras em que toda aspa é fechada");
    shlex::split(text).ok_or_else(|| PackageError::Value(file.into(), "args".into(), wanted()))
}

/// The paths of the loose files that a test's input or arguments name, each with the name that it has there.
fn named_files(test: &Test, arguments: &[String], loose: &[String]) -> Result<BTreeMap<String, String>, JudgeError> {
    let mut named = BTreeMap::new();
    if loose.is_empty() {
        return Ok(named);
    }
    // One that cannot be read is reported when its turn comes.
    let input = test.input.text().unwrap_or_default();
    let start = &input[..input.floor_char_boundary(MAX_SEARCHED_BYTES)];
    let words = start.split(|found: char| found.is_whitespace() || "\"'(),;=".contains(found));
    let of_arguments = arguments.iter().filter_map(|argument| argument.rsplit('=').next());
    let folder = &test.name[..test.name.rfind('/').map_or(0, |slash| slash + 1)];
    let is_path = regex!(r"^(?:[\w-][\w. -]*/)*[\w-][\w. -]*\.[A-Za-z]\w*$");
    for word in words.chain(start.lines().map(str::trim)).chain(of_arguments) {
        let name = word.trim_start_matches("./");
        if !name.contains('.') || !is_path.is_match(name) {
            continue;
        }
        // The course's own script may run in the folder above the tests, or in one of its own.
        let file = name.rsplit('/').next().unwrap_or(name);
        let namesakes: Vec<&String> = loose.iter().filter(|path| path.rsplit('/').next() == Some(file)).collect();
        let places = [format!("{folder}{name}"), name.to_owned(), format!("{folder}{file}")];
        let nearest = places.into_iter().find(|path| namesakes.contains(&path));
        let only = if let [only] = namesakes[..] { Some(only.clone()) } else { None };
        named.extend(nearest.or(only).map(|path| (path, name.to_owned())));
    }
    Ok(named)
}

/// Writes a test's arguments and files after its input, and the files that it expects after its answer.
pub(super) fn equip(
    test: &mut Test,
    tree: &Tree,
    stem: &str,
    arguments: Vec<String>,
    named: BTreeMap<String, String>,
    supplies: &mut Supplies,
) -> Result<(), JudgeError> {
    let inside = |folder: &str| {
        Vec::from_iter(
            tree.under(folder)
                .filter(|(name, _)| !is_clutter(name))
                .map(|(name, _)| (format!("{folder}/{name}"), name.to_owned())),
        )
    };
    let own = inside(&format!("{stem}.files"));
    let expected = inside(&format!("{stem}.expected"));
    let labels: Vec<String> =
        own.first().map(|_| format!("{stem}.files/")).into_iter().chain(named.keys().cloned()).collect();
    let given: Vec<(String, String)> = named.into_iter().chain(own).collect();
    let writes = expected.iter().map(|(_, name)| name.clone()).collect();
    let has_answer_file = test.files.iter().any(|path| pairs::has_name_of_answer(tree, path));
    let setup = Setup {
        arguments,
        files: (!labels.is_empty()).then(|| labels.join(", ")),
        writes,
        ignores_printed: !expected.is_empty() && !has_answer_file && test.answer.size() == 0,
        is_as_saved: false,
    };
    test.files.extend(given.iter().chain(&expected).map(|(path, _)| path.clone()));
    let files: Vec<DataFile> = given.iter().map(|(path, name)| data_file(tree, path, name)).collect();
    let mut has_other_form = false;
    for file in files.iter().chain(&supplies.shared) {
        has_other_form |= file.content(false)? != file.content(true)?;
    }
    if setup == Setup::default() && !has_other_form {
        return Ok(());
    }
    let Some(lines) = setup.text() else {
        test.unsupported = Some(format!("{stem}.args, {stem}.expected/"));
        return Ok(());
    };
    test.cut_from = test.legacy()?;
    let input = test.input.text()?;
    test.input = format!("{input}{lines}").into_bytes().into();
    // A test may be about those very bytes, as one that counts them is.
    if has_other_form {
        let as_saved = input + &Setup { is_as_saved: true, ..Setup::of(lines.as_bytes()) }.text().unwrap_or_default();
        test.other_reading = Some(Arc::new(move || as_saved.clone().into_bytes()));
    }
    add_expected_files(test, tree, &expected)?;
    if let Some(label) = setup.files {
        let known = supplies.of_tests.entry(label).or_default();
        let new: Vec<DataFile> =
            files.into_iter().filter(|file| known.iter().all(|other| other.name != file.name)).collect();
        known.extend(new);
    }
    supplies.has_setups = true;
    supplies.expects_files |= !expected.is_empty();
    Ok(())
}

fn add_expected_files(test: &mut Test, tree: &Tree, expected: &[(String, String)]) -> Result<(), JudgeError> {
    for (path, name) in expected {
        // Only text can be compared.
        let Ok(content) = tree.files[path].text() else {
            test.unsupported = Some(path.clone());
            continue;
        };
        let mut answer = test.answer.text()?.into_bytes();
        add_file(&mut answer, name, content.as_bytes());
        test.answer = answer.into();
    }
    Ok(())
}

/// Whether gabarito or a judge reads the file itself.
fn is_of_problem(path: &str) -> bool {
    let own_folders = regex!(r"^(?:submissions|opinions|description|limits|compare|compile|run|statements?)/");
    let own_files =
        regex!(r"^(?:gabarito\.yaml|input\.format|vpl_evaluate\.cases|(?:statement|enunciado|README)\..*)$");
    // BOCA keeps a script for each language in `tests`.
    let scripts = regex!(r"^tests/(?:c|cc|cpp|java|kt|py[23]?|pas)$");
    [own_folders, own_files, scripts].iter().any(|pattern| pattern.is_match(path))
}
