//! Problems as users keep them: a folder of tests, an ICPC package, an `input.format`, or a mix.

mod icpc;
mod included;
mod pairs;
mod reference;
mod settings;
mod tools;

use std::collections::BTreeMap;
use std::sync::Arc;

use gabarito_format::{Format, SyntaxError};
use gabarito_runner::{Files, Runner, is_clutter};

pub use included::Included;
pub use reference::trust;
pub use settings::VERSION as SETTINGS_VERSION;
pub use tools::Tool;

use crate::compare::decoded;
use crate::tree::{Tree, read_files};
use crate::{Fault, Problem, Role};

/// A problem, with the files that it came from.
pub struct Package {
    /// What the judge needs. It has no reference until [`trust`] gives it one.
    pub problem: Problem,
    /// Its files.
    pub tree: Tree,
    /// Its `input.format`.
    pub format: Option<Format>,
    /// The programs under `submissions/accepted`.
    pub accepted: Vec<Arc<Tool>>,
    /// Files that look like half of a test.
    pub unpaired: Vec<String>,
}

/// Why some files are not a problem that can be judged.
#[derive(Debug)]
pub enum PackageError {
    /// A file cannot be read.
    Fault(Fault),
    /// This YAML file is malformed; the parser's own words say where.
    Yaml(String, String),
    /// In this file, this setting is wrong.
    Setting(String, String),
    /// This file is of a version that is not known.
    Version(String, String),
    /// The package is of this type, or uses this feature, which is not judged.
    Unsupported(String),
    /// `input.format`, whose text this is, has a mistake.
    Format(String, SyntaxError),
}

impl From<Fault> for PackageError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Package {
    /// Reads a problem. None of its programs is built until it is needed.
    pub fn load(tree: Tree, runner: &Arc<Runner>) -> Result<Self, PackageError> {
        let tree = match tree.only_folder() {
            Some(folder) if folder != "data" => tree.inside(&folder),
            _ => tree,
        };
        let mut package =
            Self { problem: Problem::default(), tree, format: None, accepted: Vec::new(), unpaired: Vec::new() };
        if let Some(source) = package.text("input.format")? {
            let format = Format::parse(&source).map_err(|error| PackageError::Format(source, error))?;
            package.problem.rules.validators.push(Arc::new(format.clone()));
            package.problem.generator = Some(Box::new(format.clone()));
            package.format = Some(format);
        }
        if package.tree.files.contains_key("problem.yaml") {
            icpc::load(&mut package, runner)?;
        } else {
            (package.problem.tests, package.unpaired) = pairs::find(&package.tree);
            package.accepted = package.tools("submissions/accepted", Role::Reference, runner, &[])?;
        }
        settings::apply(&mut package)?;
        Ok(package)
    }

    /// A text file, however it was saved.
    pub fn text(&self, name: &str) -> Result<Option<String>, Fault> {
        self.tree.files.get(name).map(|file| Ok(decoded(&file.text()?).into_owned())).transpose()
    }

    /// The name that `problem.yaml` gives it, in the language with this code if there are several.
    pub fn name(&self, language: &str) -> Option<String> {
        let metadata: serde_norway::Value = serde_norway::from_str(&self.text("problem.yaml").ok()??).ok()?;
        let name = &metadata["name"];
        [name, &name[language], &name["en"]].into_iter().find_map(|name| name.as_str()).map(String::from)
    }

    /// The programs in `folder`: each file, and each folder, is one.
    fn programs(
        &self,
        folder: &str,
        role: Role,
        constants: &[(String, String)],
    ) -> Result<BTreeMap<String, Files>, Fault> {
        let mut programs: BTreeMap<String, Files> = BTreeMap::new();
        let files = read_files(self.tree.under(folder).filter(|(name, _)| !is_clutter(name)))
            .map_err(|error| Fault::Sources(role, error))?;
        for (path, bytes) in files {
            let (program, name) = path.split_once('/').unwrap_or((&path, &path));
            programs.entry(program.to_owned()).or_default().insert(name.to_owned(), with_constants(bytes, constants));
        }
        Ok(programs)
    }

    fn tools(
        &self,
        folder: &str,
        role: Role,
        runner: &Arc<Runner>,
        constants: &[(String, String)],
    ) -> Result<Vec<Arc<Tool>>, Fault> {
        let included = if role == Role::Reference { self.problem.included.clone() } else { Included::default() };
        let tool = |(name, files)| Arc::new(Tool::of_package(runner, role, name, files, included.clone()));
        Ok(self.programs(folder, role, constants)?.into_iter().map(tool).collect())
    }
}

/// Fills in each `{{name}}`.
fn with_constants(bytes: Vec<u8>, constants: &[(String, String)]) -> Vec<u8> {
    match String::from_utf8(bytes) {
        Ok(text) => constants
            .iter()
            .fold(text, |text, (name, value)| text.replace(&format!("{{{{{name}}}}}"), value))
            .into_bytes(),
        Err(error) => error.into_bytes(),
    }
}
