//! `gabarito new`.

use std::path::{Path, PathBuf};

use gabarito_engine::pasted::{self, Pasted};
use gabarito_engine::{Exercise, embedded_files};
use gabarito_message::{Locale, Message, shown_path, tr};
use gabarito_runner::Files;
use include_dir::{Dir, include_dir};

use crate::fatal::Result;
use crate::source::Source;
use crate::terminal::{self, BOLD, shell_word};
use crate::{files, report};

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
    let problems = pasted::read(source.bytes()?, locale).map_err(|error| Message::about(&source.name(), &error))?;
    let (mut text, first) = match &problems[..] {
        [only] => {
            files::write_folder(folder, &only.files)?;
            (report::understood(only, locale), as_argument(folder))
        }
        several => write_list(folder, several, locale)?,
    };
    let problem = shell_word(first);
    text += &tr!(
        locale,
        "\nNow check your solution:\n  gabarito check {problem} main.c\n",
        "\nAgora teste a sua solução:\n  gabarito check {problem} main.c\n"
    );
    Ok(terminal::print(&text)?)
}

/// Writes a folder for each problem. Returns what to say of them, and the first one's folder.
fn write_list(folder: &Path, problems: &[Pasted], locale: Locale) -> Result<(String, PathBuf)> {
    let mut text = tr!(locale, "The file has {} problems.\n", "O arquivo tem {} problemas.\n", problems.len());
    let mut names: Vec<String> = Vec::new();
    let mut content = Files::new();
    for (number, problem) in (1..).zip(problems) {
        let mut name = problem.folder_name();
        while names.contains(&name) {
            name += &format!("-{number}");
        }
        content.extend(problem.files.iter().map(|(file, bytes)| (format!("{name}/{file}"), bytes.clone())));
        text += &format!("\n{BOLD}{}{BOLD:#}\n", shown_path(&folder.join(&name)));
        text += &report::understood(problem, locale);
        names.push(name);
    }
    files::write_folder(folder, &content)?;
    Ok((text, folder.join(&names[0])))
}

/// A bare name of a built-in exercise would mean that one.
fn as_argument(folder: &Path) -> PathBuf {
    if Exercise::named(folder).is_some() { Path::new(".").join(folder) } else { folder.to_owned() }
}
