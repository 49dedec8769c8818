//! A problem's files, and the programs among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use gabarito_message::{Message, msg, quoted};
use gabarito_runner::{Executor, Files, is_clutter};

use super::error::PackageError;
use super::tools::Tool;
use crate::blob::Blob;
use crate::error::{JudgeError, Role};
use crate::included::Included;
use crate::problem::Problem;
use crate::tree::{Tree, read_files};

/// A problem, with the files that it came from.
pub struct Package {
    /// What the judge needs. It has no reference until [`trust`](super::trust) gives it one.
    pub problem: Problem,
    /// Its files.
    pub tree: Tree,
    /// The programs under `submissions/accepted`.
    pub accepted: Vec<Arc<Tool>>,
    /// Files that look like half of a test.
    pub unpaired: Vec<String>,
    /// Files among the validators that are not programs.
    pub strays: Vec<String>,
    /// What the user should know of how it was read.
    pub warnings: Vec<Message>,
    /// The names and values of an ICPC package's constants.
    pub constants: Vec<(String, String)>,
    /// Why no mark can be given, though verdicts can.
    pub unknown_marks: Option<Message>,
    pub(super) executor: Arc<dyn Executor>,
}

impl Package {
    /// A text file, however it was saved.
    pub fn text(&self, name: &str) -> Result<Option<String>, JudgeError> {
        self.tree.files.get(name).map(Blob::text).transpose()
    }

    /// Keeps only the tests whose path or file name matches `pattern`.
    pub fn keep_tests(&mut self, pattern: &str) -> Result<(), Message> {
        let matches = name_matcher(pattern)
            .ok_or_else(|| msg!("{} is not a valid pattern", "{} não é um padrão válido", quoted(pattern)))?;
        self.problem.tests.retain(|test| matches(&test.name));
        self.problem.doubtful.retain(|test| matches(&test.name));
        self.unpaired.retain(|name| matches(name));
        if !self.problem.has_tests() {
            Err(msg!("no test matches {}", "nenhum teste corresponde a {}", quoted(pattern)))
        } else {
            Ok(())
        }
    }

    /// The name that `problem.yaml` gives it, in the language with this code if there are several.
    pub fn name(&self, language: &str) -> Option<String> {
        if let Some(info) = self.text("description/problem.info").ok()? {
            return Some(info.lines().find_map(|line| line.trim().strip_prefix("fullname="))?.trim_matches('"').into());
        }
        let metadata: serde_norway::Value = serde_norway::from_str(&self.text("problem.yaml").ok()??).ok()?;
        let name = &metadata["name"];
        [name, &name[language], &name["en"]].into_iter().find_map(|name| name.as_str()).map(String::from)
    }

    /// The text with each `{{name}}` of a constant filled in.
    pub fn with_constants(&self, text: String) -> String {
        self.constants.iter().fold(text, |text, (name, value)| text.replace(&format!("{{{{{name}}}}}"), value))
    }

    /// A YAML file of settings. One that is missing is empty.
    pub(super) fn yaml(&self, name: &str) -> Result<serde_norway::Value, PackageError> {
        let text = self.with_constants(self.text(name)?.unwrap_or_default());
        let parsed = serde_norway::from_str(&text);
        let is_table = |value: &serde_norway::Value| value.is_mapping() && !value["limits"].is_string();
        let glued =
            (1..).zip(text.lines()).find(|(_, line)| gabarito_runner::regex!(r"^\s*[a-z_]+:[^\s/]").is_match(line));
        match glued.filter(|_| !parsed.as_ref().is_ok_and(is_table)) {
            Some((number, line)) => Err(PackageError::MissingSpace(name.into(), number, line.trim().into())),
            None => parsed.map_err(|error| PackageError::Malformed(name.into(), error.to_string())),
        }
    }

    /// The files under `folder`, with constants filled in.
    pub(super) fn files(&self, folder: &str, role: Role) -> Result<Files, JudgeError> {
        let files = read_files(self.tree.under(folder).filter(|(name, _)| !is_clutter(name)))
            .map_err(|error| JudgeError::Sources(role, error))?;
        let filled = |bytes| {
            String::from_utf8(bytes)
                .map_or_else(|binary| binary.into_bytes(), |text| self.with_constants(text).into_bytes())
        };
        Ok(files.into_iter().map(|(name, bytes)| (name, filled(bytes))).collect())
    }

    /// The programs in `folder`: each file, and each folder, is one.
    pub(super) fn programs(&self, folder: &str, role: Role) -> Result<BTreeMap<String, Files>, JudgeError> {
        let mut programs: BTreeMap<String, Files> = BTreeMap::new();
        for (path, bytes) in self.files(folder, role)? {
            let (program, name) = path.split_once('/').unwrap_or((&path, &path));
            programs.entry(program.to_owned()).or_default().insert(name.to_owned(), bytes);
        }
        Ok(programs)
    }

    /// The program in this file or folder, if it is there.
    pub(super) fn tool(&self, path: &str, role: Role) -> Result<Option<Tool>, JudgeError> {
        let mut files = self.files(path, role)?;
        if let Some(file) = self.tree.files.get(path) {
            let testlib =
                self.tree.files.get(&format!("{}testlib.h", &path[..path.rfind('/').map_or(0, |slash| slash + 1)]));
            if let Some(header) = testlib.filter(|_| file.text().is_ok_and(|text| text.contains("testlib.h"))) {
                files.insert("testlib.h".into(), header.bytes()?.into_owned());
            }
            files.insert(path.rsplit('/').next().unwrap_or(path).into(), file.bytes()?.into_owned());
        }
        Ok((!files.is_empty()).then(|| Tool::of_package(&self.executor, role, path.into(), files, Included::default())))
    }

    pub(super) fn tools(&self, folder: &str, role: Role) -> Result<Vec<Arc<Tool>>, JudgeError> {
        let included = if role == Role::Reference { self.problem.included.clone() } else { Included::default() };
        let tool = |(name, files)| Arc::new(Tool::of_package(&self.executor, role, name, files, included.clone()));
        Ok(self.programs(folder, role)?.into_iter().map(tool).collect())
    }
}

/// Whether a test's path or file name matches `pattern`, with or without `.in`. `None` if that is no pattern.
pub(super) fn name_matcher(pattern: &str) -> Option<impl Fn(&str) -> bool + use<>> {
    let glob = glob::Pattern::new(pattern).ok()?;
    Some(move |name: &str| {
        // The tests that were cut from one file go together.
        let name =
            name.rsplit_once('#').filter(|(_, number)| number.parse::<usize>().is_ok()).map_or(name, |(file, _)| file);
        let forms = [name, &format!("{name}.in"), name.trim_end_matches(".in")];
        forms.iter().any(|name| glob.matches(name) || name.rsplit('/').next().is_some_and(|file| glob.matches(file)))
    })
}
