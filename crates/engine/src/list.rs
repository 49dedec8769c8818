//! A list of exercises: a folder whose `gabarito.yaml` names the folders of its problems.

use std::path::{Component, Path, PathBuf};

use gabarito_judge::Blob;
use gabarito_message::{Message, msg, quoted, shown_path};
use gabarito_runner::regex;
use serde::Deserialize;

use crate::error::Error;

/// The columns that a list's spreadsheet has besides its exercises', and the folders beside theirs.
const TAKEN_NAMES: [&str; 7] = ["student", "score", "id", "notes", "feedback", "earlier", "sources"];

/// A list of exercises.
#[derive(Clone, Debug)]
pub struct List {
    /// Its folder.
    pub path: PathBuf,
    /// The names of its problems' folders, in order. There is at least one.
    pub exercises: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    version: Option<u32>,
    exercises: Vec<String>,
}

impl List {
    /// `None` if what is at `path` is no list.
    pub fn at(path: &Path) -> Result<Option<Self>, Error> {
        let file = path.join("gabarito.yaml");
        let text = Blob::file(&file).text().unwrap_or_default();
        if !regex!(r"(?m)^\{?\s*exercises *:").is_match(&text) {
            return Ok(None);
        }
        let wrong = |why: Message| Error::from(Message::about(&shown_path(&file), &why));
        let settings: Settings =
            serde_norway::from_str(&text).map_err(|error| wrong(unreadable(&error.to_string())))?;
        if settings.exercises.is_empty() || settings.version > Some(1) {
            return Err(wrong(unreadable("")));
        }
        for (index, name) in settings.exercises.iter().enumerate() {
            let is_plain = matches!(Vec::from_iter(Path::new(name).components())[..], [Component::Normal(part)] if part == name.as_str());
            let is_repeated = settings.exercises[..index].iter().any(|other| other.eq_ignore_ascii_case(name));
            if !is_plain || !path.join(name).is_dir() {
                return Err(wrong(msg!(
                    "{} is not a folder beside it",
                    "{} não é uma pasta ao lado dele",
                    quoted(name)
                )));
            } else if is_repeated || name.starts_with('.') || TAKEN_NAMES.contains(&name.to_lowercase().as_str()) {
                return Err(wrong(msg!(
                    "the name {} is taken; rename that exercise",
                    "o nome {} já está em uso; renomeie esse exercício",
                    quoted(name)
                )));
            }
        }
        Ok(Some(Self { path: path.to_owned(), exercises: settings.exercises }))
    }

    /// Its folder's name.
    pub fn title(&self) -> String {
        let path = std::path::absolute(&self.path).unwrap_or_default();
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn unreadable(detail: &str) -> Message {
    let detail = gabarito_message::escaped(detail);
    msg!(
        "a list has only `version: 1` and `exercises: [double, square]`. Other settings go in each exercise's folder. {detail}",
        "uma lista só tem `version: 1` e `exercises: [dobro, quadrado]`. As outras configurações ficam na pasta de cada exercício. {detail}"
    )
}
