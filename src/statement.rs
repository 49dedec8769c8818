//! Finding a problem's statement and title.

use std::path::Path;

use gabarito_judge::package::Package;

use crate::language;

/// The statement's file: text before PDF, and the user's language before English before any other.
pub fn file(package: &Package) -> Option<&str> {
    let starts =
        ["statement/problem.", "problem_statement/problem.", "statement.", "enunciado.", "README.", "description/"];
    let names = package
        .tree
        .files
        .keys()
        .filter(|name| [".md", ".tex", ".txt", ".pdf"].iter().any(|ending| name.ends_with(ending)));
    let ranked = names.filter_map(|name| {
        let is_in = |code: &str| name.contains(&format!(".{code}.")) || name.contains(&format!(".{code}-"));
        let place = starts.iter().position(|start| name.starts_with(start))?;
        Some((place, name.ends_with(".pdf"), !is_in(language::current().code()), !is_in("en"), name.as_str()))
    });
    ranked.min().map(|(.., name)| name)
}

/// The package's own name, else its statement's first heading, else its folder's name.
pub fn title(package: &Package, path: &Path) -> String {
    let heading = || Some(package.text(file(package)?).ok()??.lines().next()?.strip_prefix("# ")?.to_owned());
    let folder = || Some(std::path::absolute(path).ok()?.file_stem()?.to_string_lossy().into_owned());
    package.name(language::current().code()).or_else(heading).or_else(folder).unwrap_or_default()
}

pub fn without_title(statement: &str) -> String {
    statement.lines().skip(usize::from(statement.starts_with("# "))).map(|line| format!("{line}\n")).collect()
}
