//! From the PROBLEM argument to a problem.

use std::path::Path;
use std::sync::Arc;

use gabarito_judge::package::{self, Package, Tool};
use gabarito_judge::tree::Tree;
use gabarito_judge::{Comparison, Fault, LayoutPolicy, Role};
use gabarito_runner::{Runner, Sources};

use crate::cli::{Compare, Judging};
use crate::exercises::Exercise;
use crate::fatal::Result;
use crate::messages::packages;
use crate::terminal;

pub struct Opened {
    pub package: Package,
    pub exercise: Option<Exercise>,
    pub runner: Arc<Runner>,
}

/// Lists a folder or zip, and warns of what it leaves out.
pub fn tree(path: &Path) -> Result<Tree> {
    let tree =
        Tree::open(path).map_err(|error| format!("{}: {}", terminal::path(path), packages::tree_error(&error)))?;
    for name in &tree.skipped {
        terminal::warn(&tr!(
            "skipped {}: it points outside {}",
            "{} foi pulado: aponta para fora de {}",
            terminal::quoted(name),
            terminal::path(path)
        ));
    }
    Ok(tree)
}

/// Opens a problem, with the user's choices in place of its own.
pub fn open(typed: &Path, choices: &Judging) -> Result<Opened> {
    let (exercise, runner, shown) = (Exercise::named(typed), Arc::new(Runner::default()), terminal::path(typed));
    let tree = match exercise {
        Some(exercise) => exercise.tree(),
        None if typed.is_file() && gabarito_runner::is_source_name(&typed.to_string_lossy()) => {
            return Err(tr!(
                "{shown} is a source file; the problem comes first, as in: gabarito check camisetas main.c",
                "{shown} é um código-fonte; o problema vem primeiro, como em: gabarito check camisetas main.c"
            )
            .into());
        }
        None if typed.exists() => tree(typed)?,
        None => {
            let message = tr!(
                "{shown} is neither a folder, a zip, nor a built-in exercise (aeroporto, baralho, camisetas)",
                "{shown} não é uma pasta, um zip nem um exercício embutido (aeroporto, baralho, camisetas)"
            );
            return Err((message + &Exercise::suggestion(typed)).into());
        }
    };
    if let Some(name) = tree.damaged.first() {
        return Err(format!("{shown}: {}", packages::damaged(name)).into());
    }
    if tree.files.contains_key("input.format.txt") && !tree.files.contains_key("input.format") {
        return Err(tr!(
            "{shown}: rename input.format.txt to input.format",
            "{shown}: renomeie input.format.txt para input.format"
        )
        .into());
    }
    let mut package = Package::load(tree, &runner).map_err(|error| format!("{shown}: {}", packages::error(&error)))?;
    if !package.unpaired.is_empty() {
        let names = terminal::clipped(&package.unpaired.join(", "), 400);
        terminal::warn(&tr!(
            "left out, for lack of a matching input or answer: {names}",
            "de fora, por falta da entrada ou da resposta correspondente: {names}"
        ));
    }

    let problem = &mut package.problem;
    if let Some(time) = choices.time_limit {
        (problem.limits.time, problem.limits.scales_time, problem.calibration) = (time, true, None);
    }
    problem.limits.memory = choices.memory_limit.unwrap_or(problem.limits.memory);
    if let Some(compare) = choices.compare {
        problem.change_comparison(|comparison| match *comparison {
            Comparison::Words { tolerance, .. } => Comparison::default().with_tolerance(tolerance),
            Comparison::Checkers(..) => Comparison::default(),
        });
        problem.layout = if compare == Compare::Exact { LayoutPolicy::Error } else { LayoutPolicy::Note };
        problem.allows_final_blank_line &= compare != Compare::Exact;
    }
    if let Some(tolerance) = choices.float_tolerance {
        problem.change_comparison(|comparison| comparison.with_tolerance(tolerance));
    }
    match exercise {
        Some(exercise) => exercise.equip(problem),
        None => package::trust(problem, package.accepted.clone()),
    }
    let tool = |role, path: &Path| {
        Sources::gather(&[path.to_owned()])
            .map(|sources| Tool::new(&runner, role, sources))
            .map_err(|error| Fault::Sources(role, error))
    };
    if let Some(path) = &choices.against {
        package::trust(problem, vec![Arc::new(tool(Role::Reference, path)?)]);
        problem.edges.clear();
        problem.check_reference()?;
    }
    if let Some(path) = &choices.generator {
        problem.generator = Some(Box::new(tool(Role::Generator, path)?));
    }
    Ok(Opened { package, exercise, runner })
}
