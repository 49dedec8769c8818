//! `gabarito new`.

use std::path::{Path, PathBuf};

use gabarito_engine::{Exercise, embedded_files, pasted};
use gabarito_judge::Blob;
use gabarito_message::{Locale, Message, tr};
use include_dir::{Dir, include_dir};

use crate::fatal::Result;
use crate::files;
use crate::source::Source;
use crate::terminal::{self, shell_word};

static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/template");

pub fn run(folder: &Path, locale: Locale) -> Result<()> {
    let own_statement = format!("statement.{}.md", locale.code());
    let template = embedded_files(&TEMPLATE).into_iter().filter_map(|(name, bytes)| {
        let name = if name == own_statement {
            "statement.md".into()
        } else {
            Some(name).filter(|name| !name.starts_with("statement."))?
        };
        Some((name, locale.own_comments(&String::from_utf8_lossy(bytes)).into_bytes()))
    });
    files::write_folder(folder, &template.collect())?;
    let folder = as_argument(folder);
    let (problem, wrong) = (shell_word(&folder), shell_word(folder.join("submissions/wrong_answer/greedy.c")));
    Ok(terminal::print(&tr!(
        locale,
        "Wrote a small working problem. Try it, then edit input.format and the rest:\n  gabarito check {problem} {wrong}\n",
        "Um pequeno problema completo foi criado. Experimente-o, depois edite input.format e o resto:\n  gabarito check {problem} {wrong}\n"
    ))?)
}

pub fn from_statement(folder: &Path, path: &Path, locale: Locale) -> Result<()> {
    let source = Source::of_statement(Some(path), locale);
    let read = pasted::read(&Blob::from(source.bytes()?).text()?, locale)
        .map_err(|error| Message::about(&source.name(), &error))?;
    files::write_folder(folder, &read.files)?;
    let marked = |mark: &str, said: &[Message]| {
        said.iter().map(|message| terminal::filled(&format!("{mark} {}", message.get(locale)))).collect::<String>()
    };
    let (problem, mut text) =
        (shell_word(as_argument(folder)), marked("-", &read.findings) + &marked("?", &read.doubts));
    text += &tr!(
        locale,
        "\nNow check your solution:\n  gabarito check {problem} main.c\n",
        "\nAgora teste a sua solução:\n  gabarito check {problem} main.c\n"
    );
    Ok(terminal::print(&text)?)
}

/// A bare name of a built-in exercise would mean that one.
fn as_argument(folder: &Path) -> PathBuf {
    if Exercise::named(folder).is_some() { Path::new(".").join(folder) } else { folder.to_owned() }
}
