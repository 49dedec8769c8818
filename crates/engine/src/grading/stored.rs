//! Results kept in the output folder, so that a second run grades only what is new.

use std::fs;
use std::path::{Path, PathBuf};

use gabarito_judge::{JudgeError, Role, Suite, Tally};
use gabarito_runner::{Sources, digest, is_clutter, write_atomically};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::problem::Problem;
use crate::report::Report;

/// The folder, inside the output folder, that is gabarito's own.
pub const RESULTS_FOLDER: &str = ".results";

/// Raised whenever results that were stored before may be wrong.
const VERSION: u32 = 4;

/// One program's result.
#[derive(Serialize, Deserialize)]
pub struct Graded {
    pub report: Report,
    pub tests: Option<Tally>,
    /// An input that breaks it, if it passes every stored test.
    pub missed: Option<super::suggestion::Suggestion>,
    pub failed: Vec<super::grade::FailedTest>,
    pub for_teacher: Option<Report>,
}

pub struct Store<'a> {
    problem: &'a Problem,
    folder: PathBuf,
    /// A digest of everything besides the submission that a result depends on.
    conditions: String,
}

impl<'a> Store<'a> {
    pub fn open(problem: &'a Problem, suite: &Suite, class: &Path, out: &Path) -> Result<Self, Error> {
        let (folder, options) = (out.join(RESULTS_FOLDER), &problem.options);
        fs::create_dir_all(&folder).map_err(|error| Error::at(out, &error))?;
        let binary = std::env::current_exe()
            .and_then(|path| path.metadata())
            .map(|file| (file.len(), file.modified().ok()))
            .ok();
        let mut parts = vec![format!("{VERSION} {binary:?} {options:?}")];
        // A faster machine gets more answers from a slow reference, and then everyone is graded anew.
        parts.extend(suite.tests.iter().map(|test| test.name.clone()));
        parts.extend(suite.unanswered.iter().map(|input| format!("{}?", input.name())));
        for (name, blob) in
            problem.package.tree.files.iter().filter(|(name, _)| !is_clutter(name) || name.starts_with(".github/"))
        {
            // The class and its results may be kept inside the problem's folder.
            let path = std::path::absolute(problem.path.join(name)).unwrap_or_default();
            if [class, out].iter().all(|other| std::path::absolute(other).is_ok_and(|other| !path.starts_with(other))) {
                parts.push(digest([name.as_bytes(), &blob.bytes()?]));
            }
        }
        for path in options.against.iter().chain(&options.generator).chain(&options.checker) {
            parts.push(
                Sources::gather(std::slice::from_ref(path))
                    .map_err(|error| JudgeError::Sources(Role::Reference, error))?
                    .digest(),
            );
        }
        Ok(Self { problem, folder, conditions: digest(parts.iter().map(String::as_bytes)) })
    }

    fn path_of(&self, sources: &Sources) -> PathBuf {
        let toolchain =
            self.problem.runner.toolchain(sources.language).map(|toolchain| toolchain.identity()).unwrap_or_default();
        self.folder.join(digest([&self.conditions, &toolchain, &sources.digest()].map(String::as_bytes)))
    }

    pub fn get(&self, sources: &Sources) -> Option<Graded> {
        serde_json::from_slice(&fs::read(self.path_of(sources)).ok()?).ok()
    }

    /// Keeps a result, unless it was not judged: that may be the machine's fault.
    pub fn put(&self, sources: &Sources, graded: &Graded) {
        if let Some(bytes) = graded.tests.and_then(|_| serde_json::to_vec(graded).ok()) {
            // If this fails, the next run just grades it again.
            write_atomically(&self.path_of(sources), &bytes).ok();
        }
    }
}
