//! ICPC problem packages, in the `legacy` and `2025-09` formats.

use std::sync::Arc;

use gabarito_format::ctd::Script;
use gabarito_message::msg;
use gabarito_runner::is_clutter;
use serde_norway::Value;

use super::contents::Package;
use super::error::PackageError;
use super::icpc_limits::{self, METADATA};
use super::icpc_scoring::{self, test_name};
use super::supplies::equip;
use super::tools::{ProgramValidator, ScriptValidator, Tool};
use super::yaml::{scalar, words};
use crate::compare::{Checker, Comparison, LayoutPolicy, LetterCase, Tolerance, Words};
use crate::error::Role;
use crate::included::Included;
use crate::kind::{Kind, Running};
use crate::rules::{Rules, Validator};
use crate::setup::Supplies;
use crate::test::Test;
use crate::tree::Tree;

type Loaded<T> = Result<T, PackageError>;

/// DOMjudge takes a package with its own file in place of `problem.yaml`.
pub(super) fn is_package(tree: &Tree) -> bool {
    tree.files.contains_key(METADATA)
        || tree.files.contains_key("domjudge-problem.ini") && tree.under("data").next().is_some()
}

pub(super) fn load(package: &mut Package) -> Loaded<()> {
    let metadata = package.yaml(METADATA)?;
    let is_legacy = match scalar(&metadata["problem_format_version"]).as_deref() {
        None | Some("legacy" | "legacy-icpc") => true,
        Some("2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" | "draft") => false,
        Some(other) => return Err(PackageError::Version(METADATA.into(), other.into())),
    };
    let kinds = [words(&metadata["type"]), words(&metadata["validation"])].concat();
    if let Some(kind) = kinds
        .iter()
        .find(|kind| !["pass-fail", "default", "custom", "scoring", "score", "interactive"].contains(&kind.as_str()))
    {
        return Err(PackageError::Unsupported(kind.clone()));
    }
    package.problem.kind = Kind::Icpc;
    package.constants = constants(&metadata["constants"]);
    package.problem.included.files = package.programs("include", Role::Solution)?;
    let is = |wanted: &str| kinds.iter().any(|kind| kind == wanted);

    let checkers = if package.tree.under("output_validator").next().is_some() && !is_legacy {
        // Drafts of the format kept the program in a folder of its own there.
        let mut programs = package.programs("output_validator", Role::Checker)?;
        let files = match programs.pop_first() {
            Some((_, files)) if programs.is_empty() => files,
            _ => package.files("output_validator", Role::Checker)?,
        };
        vec![Arc::new(Tool::of_package(
            &package.executor,
            Role::Checker,
            "output_validator".into(),
            files,
            Included::default(),
        ))]
    } else if is("custom") || !is_legacy {
        package.tools("output_validators", Role::Checker)?
    } else {
        Vec::new()
    };
    if checkers.is_empty() && (is("custom") || is("interactive")) {
        return Err(PackageError::Value(
            METADATA.into(),
            "validation".into(),
            msg!("default, since output_validators is empty", "default, pois output_validators está vazia"),
        ));
    }
    if is("interactive") {
        package.problem.running = Running::Dialogue;
    }
    let has_checker = !checkers.is_empty();
    let mut parts = Parts {
        interactor: checkers.first().cloned().filter(|_| is("interactive")),
        checkers: checkers.into_iter().map(|tool| tool as Arc<dyn Checker>).collect(),
        scripts: package.problem.rules.validators.clone(),
        programs: Vec::new(),
        flags: words(&metadata["validator_flags"]),
    };
    for folder in ["input_validators", "input_format_validators"] {
        for tool in package.tools(folder, Role::Validator)? {
            match tool.files.iter().find(|(name, _)| name.ends_with(".ctd")) {
                Some((name, source)) => {
                    parts.scripts.push(Arc::new(ScriptValidator(name.clone(), Script::parse(source))))
                }
                None if tool.name.to_lowercase().starts_with("readme") => {}
                None if is_stray(&tool) => package.strays.push(format!("{folder}/{}", tool.name)),
                None => parts.programs.push(tool),
            }
        }
    }
    load_tests(package, &parts)?;
    package.accepted = package.tools("submissions/accepted", Role::Reference)?;
    if is("scoring") {
        package.problem.scheme = Some(icpc_scoring::scheme(package, has_checker)?);
    }
    icpc_limits::load(package, &metadata["limits"], is_legacy)
}

/// A file that is no program in any language, such as an editor's copy. A validator that cannot run here is not one.
fn is_stray(tool: &Tool) -> bool {
    let endings = [".disabled", ".bak", ".old", ".orig", ".txt", ".md", ".in", ".log", "~"];
    tool.files.keys().all(|name| endings.iter().any(|ending| name.ends_with(ending)))
}

fn constants(table: &Value) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for (name, value) in
        table.as_mapping().into_iter().flatten().filter_map(|(name, value)| Some((name.as_str()?, value)))
    {
        let plain = scalar(value).or_else(|| scalar(&value["value"]));
        constants.extend(
            plain.into_iter().flat_map(|plain| [(name.to_owned(), plain.clone()), (format!("{name}.value"), plain)]),
        );
        let variants = value.as_mapping().into_iter().flatten();
        constants.extend(
            variants.filter_map(|(variant, value)| Some((format!("{name}.{}", variant.as_str()?), scalar(value)?))),
        );
    }
    constants
}

/// The validators, before a test's settings give them arguments.
struct Parts {
    interactor: Option<Arc<Tool>>,
    checkers: Vec<Arc<dyn Checker>>,
    scripts: Vec<Arc<dyn Validator>>,
    programs: Vec<Arc<Tool>>,
    flags: Vec<String>,
}

impl Parts {
    /// The rules under `settings`, innermost last, and whether whitespace counts.
    fn rules(&self, settings: &[Value]) -> Loaded<(Rules, bool)> {
        let setting = |keys: [&str; 2]| {
            settings.iter().rev().flat_map(|file| keys.map(|key| &file[key])).find(|value| !value.is_null())
        };
        let arguments_of = |value: Option<&Value>, name: &str| match value {
            None => Vec::new(),
            Some(map @ Value::Mapping(_)) => {
                let stem = name.split('.').next().unwrap_or(name);
                let is_named =
                    map["name"].as_str().is_some_and(|named| [name, stem, ""].contains(&named) || name.is_empty());
                words([&map[name], &map[stem]].into_iter().find(|value| !value.is_null()).unwrap_or(if is_named {
                    &map["flags"]
                } else {
                    &Value::Null
                }))
            }
            Some(value) => words(value),
        };
        let for_inputs = setting(["input_validator_args", "input_validator_flags"]);
        let programs = self.programs.iter().map(|tool| {
            Arc::new(ProgramValidator(Arc::clone(tool), arguments_of(for_inputs, &tool.name))) as Arc<dyn Validator>
        });
        let validators = self.scripts.iter().cloned().chain(programs).collect();
        let flags =
            [self.flags.clone(), arguments_of(setting(["output_validator_args", "output_validator_flags"]), "")]
                .concat();
        let (comparison, minds_spaces) = if let Some(tool) = &self.interactor {
            (Comparison::Interactor(tool.clone(), flags), false)
        } else if self.checkers.is_empty() {
            default_comparison(&flags)?
        } else {
            (Comparison::Checkers(self.checkers.clone(), flags), false)
        };
        Ok((Rules { comparison, validators, ..Rules::default() }, minds_spaces))
    }
}

fn default_comparison(flags: &[String]) -> Loaded<(Comparison, bool)> {
    let (mut case_sensitive, mut minds_spaces, mut tolerance) = (false, false, Tolerance::default());
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let wrong = || PackageError::UnknownSetting(METADATA.into(), flag.clone());
        let mut bound = || flags.next().and_then(|bound| Tolerance::either_way(bound.parse().ok()?)).ok_or_else(wrong);
        match flag.as_str() {
            "case_sensitive" => case_sensitive = true,
            "space_change_sensitive" => minds_spaces = true,
            "float_tolerance" => tolerance = bound()?,
            "float_absolute_tolerance" => tolerance.absolute = bound()?.absolute,
            "float_relative_tolerance" => tolerance.relative = bound()?.relative,
            _ => return Err(wrong()),
        }
    }
    // The ICPC's validator knows only the letters A to Z, and only numbers that are a whole word.
    let case = if case_sensitive { LetterCase::Sensitive } else { LetterCase::IgnoredInAscii };
    let tolerance = Tolerance { inside_words: false, ..tolerance };
    Ok((Comparison::Words(Words { case, tolerance, ..Words::default() }), minds_spaces))
}

fn load_tests(package: &mut Package, parts: &Parts) -> Loaded<()> {
    let settings_of = |name: &str| -> Loaded<Vec<Value>> {
        let folders = name.match_indices('/').map(|(at, _)| &name[..at]);
        let groups =
            folders.flat_map(|folder| [format!("{folder}/testdata.yaml"), format!("{folder}/test_group.yaml")]);
        let files = groups.chain([format!("{name}.yaml")]).filter(|file| package.tree.files.contains_key(file));
        files.map(|file| package.yaml(&file)).collect()
    };
    let secret_settings = settings_of("data/secret/")?;
    let has_secret_settings = !secret_settings.is_empty();
    let (mut rules, minds_spaces) = parts.rules(&secret_settings)?;
    let (mut tests, mut unpaired) = (Vec::new(), Vec::new());
    let mut supplies = Supplies::default();
    for (path, input) in &package.tree.files {
        let is_data = path.starts_with("data/sample/") || path.starts_with("data/secret/");
        if is_clutter(path) || !is_data || path.contains(".files/") {
            continue;
        }
        let Some((name, ending @ ("in" | "ans"))) = path.rsplit_once('.') else { continue };
        let nothing = (parts.interactor.is_some() && ending == "in").then(|| Vec::new().into());
        match package
            .tree
            .files
            .get(&format!("{name}.{}", if ending == "in" { "ans" } else { "in" }))
            .or(nothing.as_ref())
        {
            None => unpaired.push(path.clone()),
            Some(_) if ending == "ans" => {}
            Some(answer) => {
                let settings = settings_of(name)?;
                let (rules, minds_spaces) = parts.rules(&settings)?;
                let is_example = name.starts_with("data/sample/");
                let mut test = Test {
                    is_example,
                    files: ["in", "ans", "yaml"].map(|ending| format!("{name}.{ending}")).into(),
                    rules: (!settings.is_empty() || has_secret_settings).then_some(rules),
                    ..Test::new(test_name(name), input.clone(), answer.clone())
                };
                let nearest = settings.iter().map(|file| &file["args"]).rfind(|arguments| !arguments.is_null());
                equip(
                    &mut test,
                    &package.tree,
                    name,
                    nearest.map(words).unwrap_or_default(),
                    [].into(),
                    &mut supplies,
                )?;
                tests.push((test, minds_spaces));
            }
        }
    }
    if supplies.has_setups && parts.interactor.is_some() {
        return Err(PackageError::Unsupported("args, .files".into()));
    }
    let problem = &mut package.problem;
    problem.included.supplies = Arc::new(supplies);
    if minds_spaces || tests.iter().any(|(_, minds_spaces)| *minds_spaces) {
        problem.layout = LayoutPolicy::Error;
        for (test, _) in tests.iter_mut().filter(|(_, minds_spaces)| !minds_spaces) {
            allow_any_spacing(test.rules.get_or_insert_with(|| rules.clone()));
        }
        if !minds_spaces {
            allow_any_spacing(&mut rules);
        }
    } else {
        problem.layout = LayoutPolicy::Ignore;
    }
    problem.rules = rules;
    problem.tests = tests.into_iter().map(|(test, _)| test).collect();
    package.unpaired = unpaired;
    Ok(())
}

fn allow_any_spacing(rules: &mut Rules) {
    if let Comparison::Words(words) = &mut rules.comparison {
        words.any_spacing = true;
    }
}
