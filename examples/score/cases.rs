//! Reading the folder of cases.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// One program to check.
pub struct Case {
    /// Its path from the folder of cases.
    pub name: String,
    pub problem: PathBuf,
    pub program: PathBuf,
    /// Flags for `check`.
    pub options: Vec<String>,
    pub is_right: bool,
    pub correction: Option<PathBuf>,
}

pub fn read(root: &Path) -> io::Result<Vec<Case>> {
    let mut cases = Vec::new();
    for exercise in entries(root)? {
        let options = fs::read_to_string(exercise.join("options")).unwrap_or_default();
        for (folder, is_right) in [("wrong", false), ("right", true)] {
            for program in entries(&exercise.join(folder)).unwrap_or_default() {
                let correction = exercise.join("corrected").join(program.file_name().unwrap_or_default());
                cases.push(Case {
                    name: program.strip_prefix(root).unwrap_or(&program).display().to_string(),
                    problem: exercise.join("problem"),
                    options: options.split_whitespace().map(String::from).collect(),
                    is_right,
                    correction: correction.is_file().then_some(correction),
                    program,
                });
            }
        }
    }
    Ok(cases)
}

pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
