//! Scoring how statements' examples are read, against the pages' own cells.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use crate::cases::entries;

/// How a page was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    Right,
    /// Right, and marked as doubtful.
    RightInDoubt,
    /// Wrong or incomplete, but no example that counts as certain is wrong.
    Harmless,
    Refused,
    /// An example that counts as certain is wrong, so a right program fails.
    Misread,
}

/// The words of each line that is not blank, of an input and its answer.
type Example = [Vec<Vec<String>>; 2];

/// A line for each page that was not read right, and the totals.
pub fn score(root: &Path, file: &str, only: &str, gabarito: &Path) -> io::Result<String> {
    let mut text = String::new();
    let mut totals: BTreeMap<Reading, usize> = BTreeMap::new();
    for folder in entries(root)? {
        let page = folder.join(file);
        if !page.is_file() || !folder.to_string_lossy().contains(only) {
            continue;
        }
        let reading = read(&page, &examples(&folder.join("examples"))?, gabarito)?;
        *totals.entry(reading).or_default() += 1;
        if reading > Reading::RightInDoubt {
            text += &format!("{reading:?} {}\n", folder.file_name().unwrap_or_default().display());
        }
    }
    let count: usize = totals.values().sum();
    for (reading, pages) in totals {
        text += &format!("{reading:?}: {pages} of {count} ({:.1}%)\n", 100.0 * pages as f64 / count as f64);
    }
    Ok(text)
}

fn read(page: &Path, truth: &BTreeMap<String, Example>, gabarito: &Path) -> io::Result<Reading> {
    let scratch = tempfile::tempdir()?;
    let problem = scratch.path().join("problem");
    if !Command::new(gabarito).arg("new").arg(&problem).arg("--from").arg(page).output()?.status.success() {
        return Ok(Reading::Refused);
    }
    let found = examples(&problem)?;
    let settings = fs::read_to_string(problem.join("gabarito.yaml")).unwrap_or_default();
    let doubtful = settings.lines().find(|line| line.starts_with("doubtful:")).unwrap_or_default();
    let is_certain = |name: &str| !doubtful.split(['[', ']', ',', ' ']).any(|word| word == name);
    let is_among = |example: &Example, all: &BTreeMap<String, Example>| all.values().any(|other| other == example);
    let is_whole = found.values().all(|own| is_among(own, truth)) && truth.values().all(|own| is_among(own, &found));
    Ok(if found.iter().any(|(name, own)| is_certain(name) && !is_among(own, truth)) {
        Reading::Misread
    } else if !is_whole {
        Reading::Harmless
    } else if doubtful.is_empty() {
        Reading::Right
    } else {
        Reading::RightInDoubt
    })
}

/// The pairs `NAME.in` and `NAME.ans`, by name.
fn examples(folder: &Path) -> io::Result<BTreeMap<String, Example>> {
    let words = |path: &Path| -> io::Result<Vec<Vec<String>>> {
        let text = fs::read_to_string(path)?;
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        Ok(lines.map(|line| line.split_whitespace().map(String::from).collect()).collect())
    };
    let mut examples = BTreeMap::new();
    for input in entries(folder)?.into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "in")) {
        let name = input.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        examples.insert(name, [words(&input)?, words(&input.with_extension("ans"))?]);
    }
    Ok(examples)
}
