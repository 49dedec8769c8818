//! What a file's name says about it, and where an import leads.

use gabarito_syntax::SourceFile;

use crate::language::Language;
use crate::languages;

/// Whether a path is something that systems, editors and build tools leave behind.
pub fn is_clutter(path: &str) -> bool {
    let folders = ["__MACOSX", "__pycache__", "node_modules", "CMakeFiles", "venv", "Thumbs.db", "desktop.ini"];
    // VS Code's Code Runner saves the selection that it runs.
    let is_scrap = |part: &str| part.starts_with("tempCodeRunnerFile.");
    path.split('/')
        .any(|part| part.starts_with('.') || is_scrap(part) || part.ends_with('~') || folders.contains(&part))
}

/// Whether a file of this name is a source or a header in some known language.
pub fn is_source_name(name: &str) -> bool {
    languages::ALL.iter().any(|language| language.owns(name))
}

/// The path with `.` and `..` worked out, unless it leaves the program's folder.
fn without_dots(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|&part| !matches!(part, "." | "")) {
        if part == ".." {
            parts.pop()?;
        } else {
            parts.push(part);
        }
    }
    Some(parts.join("/"))
}

/// The paths that the file `name` may mean by what it imports.
pub(super) fn imported_paths(language: &Language, name: &str, parsed: &SourceFile) -> Vec<String> {
    let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
    let relative = (language.imports)(parsed).into_iter().filter(|path| !path.starts_with('/'));
    let paths = relative.flat_map(|path| [without_dots(&format!("{folder}/{path}")), without_dots(&path)]);
    paths.flatten().filter(|path| path != name && !path.is_empty()).collect()
}
