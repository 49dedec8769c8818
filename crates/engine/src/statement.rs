//! Finding a problem's statement and title.

use gabarito_judge::JudgeError;
use gabarito_judge::package::Package;
use gabarito_message::Locale;

/// The statement's file: text before PDF, and the user's language before English before any other.
pub fn file(package: &Package, locale: Locale) -> Option<&str> {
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
        Some((place, name.ends_with(".pdf"), !is_in(locale.code()), !is_in("en"), name.as_str()))
    });
    ranked.min().map(|(.., name)| name)
}

/// The text of a statement's file, without its title, and with the package's constants filled in.
pub fn text(package: &Package, file: &str) -> Result<String, JudgeError> {
    let text = package.with_constants(package.text(file)?.unwrap_or_default());
    let text = package
        .constants
        .iter()
        .fold(text, |text, (name, value)| text.replace(&format!("\\constant{{{name}}}"), value));
    Ok(text.lines().skip(usize::from(text.starts_with("# "))).map(|line| format!("{line}\n")).collect())
}
