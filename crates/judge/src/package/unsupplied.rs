//! What a folder holds for its solutions, and gabarito does not hand to them: arguments, data files and headers.

use gabarito_runner::{is_clutter, regex};

use super::contents::Package;
use super::pairs;
use crate::tree::Tree;

/// Notes those files, so that no solution is blamed for lacking them.
pub(super) fn note(package: &mut Package) {
    let tree = &package.tree;
    for test in package.problem.tests.iter_mut().filter(|test| test.unsupported.is_none()) {
        test.unsupported = extra_of_test(tree, &test.name);
    }
    let is_loose = |path: &&String| {
        let is_of_test = pairs::has_name_of_test(tree, path) && !package.unpaired.contains(path);
        !is_of_test && !is_clutter(path) && !is_of_problem(path)
    };
    package.problem.loose_files = tree.files.keys().filter(is_loose).cloned().collect();
}

/// The file or folder beside the input `name` that says more of how to run it, or of what it must write.
fn extra_of_test(tree: &Tree, name: &str) -> Option<String> {
    let stem = name.strip_suffix(".in").unwrap_or(name);
    let arguments = format!("{stem}.args");
    if tree.files.get(&arguments).is_some_and(|file| !file.text().is_ok_and(|text| text.trim().is_empty())) {
        return Some(arguments);
    }
    let folders = [format!("{stem}.files"), format!("{stem}.expected")];
    folders.into_iter().find(|folder| tree.under(folder).next().is_some()).map(|folder| folder + "/")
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
