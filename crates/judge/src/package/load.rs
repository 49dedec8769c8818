//! Telling which layout a problem has, and reading it.

use std::sync::Arc;

use gabarito_format::Format;
use gabarito_runner::Executor;

use super::contents::Package;
use super::error::PackageError;
use super::{boca, doctests, dodona, icpc, one_file, pairs, polygon, settings, subtasks, supplies, vpl};
use crate::error::Role;
use crate::problem::Problem;
use crate::proof::LimitSource;
use crate::tree::Tree;

impl Package {
    /// Reads a problem. None of its programs is built until it is needed.
    pub fn load(tree: Tree, executor: Arc<dyn Executor>) -> Result<Self, PackageError> {
        let tree = match tree.only_folder() {
            Some(folder)
                if folder != "data"
                    && !tree.files.keys().any(|path| one_file::CLASSROOM_FILES.contains(&path.as_str())) =>
            {
                tree.inside(&folder)
            }
            _ => tree,
        };
        let mut package = Self {
            problem: Problem::default(),
            tree,
            accepted: Vec::new(),
            unpaired: Vec::new(),
            strays: Vec::new(),
            warnings: Vec::new(),
            constants: Vec::new(),
            unknown_marks: None,
            executor,
        };
        if let Some(source) = package.text("input.format")? {
            let format = Format::parse(&source).map_err(|error| PackageError::Format(source, error))?;
            if format.is_draft() {
                package.problem.draft = Some(format);
            } else {
                package.problem.adopt(format);
            }
        }
        if icpc::is_package(&package.tree) {
            icpc::load(&mut package)?;
            package.problem.limit_source = LimitSource::Stated;
        } else if polygon::is_package(&package.tree) {
            polygon::load(&mut package)?;
        } else {
            (package.problem.tests, package.unpaired) = pairs::find(&package.tree)?;
            let mut arguments = supplies::Arguments::new();
            doctests::load(&mut package)?;
            dodona::load(&mut package)?;
            one_file::load(&mut package, &mut arguments)?;
            vpl::load(&mut package, &mut arguments)?;
            supplies::load(&mut package, arguments)?;
            boca::load(&mut package)?;
            polygon::use_loose_checker(&mut package)?;
            subtasks::load(&mut package)?;
            if let Some(time) = super::icpc_limits::noted_time_limit(&package)? {
                package.problem.limits.time = time.max(package.problem.limits.time);
                package.problem.limit_source = LimitSource::Stated;
            }
        }
        settings::apply(&mut package)?;
        // A new input would lack the arguments and the files that go with it.
        if package.problem.included.has_setups() {
            package.problem.generator = None;
        }
        if !package.problem.is_interactive() {
            package.accepted = package.tools("submissions/accepted", Role::Reference)?;
        } else {
            (package.accepted, package.problem.generator) = (Vec::new(), None);
        }
        Ok(package)
    }
}
