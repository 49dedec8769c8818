//! The student's answers to questions. Each is a pair of files, `1.in` and `1.ans`, which they may edit or delete. An
//! input alone is a question that they could not answer.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gabarito_judge::{Answered, Blob};
use gabarito_message::shown_path;

use crate::error::Error;

/// The folder's name in a problem, and the end of its name beside a file.
pub(crate) const FOLDER: &str = "answered-questions";

/// Where they are kept for the problem at `path`, which is a folder, a zip or a solution.
pub(crate) fn folder_of(path: &Path) -> PathBuf {
    if path.is_dir() { path.join(FOLDER) } else { path.with_extension(FOLDER) }
}

/// The shortest first.
pub(crate) fn read(folder: &Path) -> Result<Vec<Answered>, Error> {
    let text = |path: &Path| {
        let text = Blob::file(path.to_owned())
            .text()
            .map_err(|error| gabarito_message::Message::about(&shown_path(path), &error))?;
        Ok::<_, Error>(text.into_bytes())
    };
    let mut answered = Vec::new();
    for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.extension().is_some_and(|ending| ending == "in") {
            let answer_file = path.with_extension("ans");
            let answer = if answer_file.is_file() { Some(text(&answer_file)?) } else { None };
            let name = shown_path(answer_file.strip_prefix(".").unwrap_or(&answer_file));
            answered.push(Answered { name, input: text(&path)?, answer, path });
        }
    }
    answered.sort_by(|one, other| (one.input.len(), &one.name).cmp(&(other.input.len(), &other.name)));
    Ok(answered)
}

/// Writes one more, under a number that nothing has.
pub(crate) fn keep(folder: &Path, input: &str, answer: Option<&str>) -> Result<(), Error> {
    let is_free =
        |stem: &PathBuf| ["in", "ans"].iter().all(|ending| stem.with_extension(ending).symlink_metadata().is_err());
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let stem =
            (1u32..).map(|number| folder.join(number.to_string())).find(is_free).ok_or(io::ErrorKind::AlreadyExists)?;
        if let Some(answer) = answer {
            File::create_new(stem.with_extension("ans"))?.write_all(answer.as_bytes())?;
        }
        File::create_new(stem.with_extension("in"))?.write_all(input.as_bytes())
    };
    write().map_err(|error| Error::at(folder, &error))
}

/// The doubts about the input to which the student said no, one a line.
const RULED_OUT: &str = "ruled-out.txt";

pub(crate) fn ruled_out(folder: &Path) -> Vec<String> {
    let text = Blob::file(folder.join(RULED_OUT)).text().unwrap_or_default();
    text.lines().map(String::from).collect()
}

pub(crate) fn rule_out(folder: &Path, doubt: &str) -> Result<(), Error> {
    let append = || {
        fs::create_dir_all(folder)?;
        writeln!(File::options().create(true).append(true).open(folder.join(RULED_OUT))?, "{doubt}")
    };
    append().map_err(|error| Error::at(folder, &error))
}
