//! Packages from Polygon: `problem.xml` names the checker, the limits and the points, and `tests` holds `01` and `01.a`.

use std::collections::BTreeMap;
use std::time::Duration;

use gabarito_message::msg;
use gabarito_runner::regex;
use roxmltree::{Document, Node};

use super::contents::Package;
use super::error::PackageError;
use super::settings::{file_name_wanted, with_files};
use super::tools::Tool;
use crate::error::Role;
use crate::included::Included;
use crate::kind::Kind;
use crate::marking::{Aggregation, Group, Scheme};
use crate::proof::LimitSource;
use crate::test::Test;
use crate::tree::Tree;

const FILE: &str = "problem.xml";

pub(super) fn is_package(tree: &Tree) -> bool {
    tree.files.contains_key(FILE) && tree.under("tests").next().is_some()
}

pub(super) fn load(package: &mut Package) -> Result<(), PackageError> {
    let text = package.text(FILE)?.unwrap_or_default();
    let document = Document::parse(&text).map_err(|error| PackageError::Malformed(FILE.into(), error.to_string()))?;
    let root = document.root();
    if element(root, "interactor").is_some() {
        return Err(PackageError::Unsupported("interactor".into()));
    }
    package.problem.kind = Kind::Polygon;
    let testset = elements(root, "testset").find(|set| set.attribute("name") == Some("tests")).unwrap_or(root);
    let declared: Vec<Node<'_, '_>> =
        element(testset, "tests").into_iter().flat_map(|list| elements(list, "test")).collect();
    load_tests(package, &declared);
    load_limits(package, testset);
    load_points(package, testset, &declared);
    if let Some(judging) = element(root, "judging") {
        load_files(package, judging)?;
    }
    let source = element(root, "checker").and_then(|checker| element(checker, "source")?.attribute("path"));
    let paths = source.into_iter().chain(["check.cpp"]);
    match paths.into_iter().find(|path| package.tree.files.contains_key(*path)) {
        Some(path) => use_checker(package, path),
        None if element(root, "checker").is_some() => Err(missing_checker(source.unwrap_or("check.cpp"))),
        None => Ok(()),
    }
}

/// Tests are often passed around with their `check.cpp`, and without the rest of the package.
pub(super) fn use_loose_checker(package: &mut Package) -> Result<(), PackageError> {
    for path in ["check.cpp", "checker.cpp", "files/check.cpp"] {
        if package.text(path)?.is_some_and(|source| source.contains("registerTestlibCmd")) {
            return use_checker(package, path);
        }
    }
    Ok(())
}

fn use_checker(package: &mut Package, path: &str) -> Result<(), PackageError> {
    let name = path.rsplit('/').next().unwrap_or(path);
    let mut files = gabarito_runner::Files::from([(name.to_owned(), package.tree.files[path].bytes()?.into_owned())]);
    if let Some(header) = ["testlib.h", "files/testlib.h"].iter().find_map(|path| package.tree.files.get(*path)) {
        files.insert("testlib.h".into(), header.bytes()?.into_owned());
    }
    let checker = Tool::of_package(&package.executor, Role::Checker, path.into(), files, Included::default());
    package.problem.use_checker(checker.into_testlib_checker());
    Ok(())
}

fn missing_checker(path: &str) -> PackageError {
    let path = gabarito_message::escaped(path);
    let wanted = msg!("a file of the package, unlike {path}", "um arquivo do pacote, ao contrário de {path}");
    PackageError::Value(FILE.into(), "checker".into(), wanted)
}

fn elements<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.descendants().filter(move |node| node.has_tag_name(name))
}

fn element<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> Option<Node<'a, 'i>> {
    elements(node, name).next()
}

/// What `problem.xml` says of the test of this name.
fn declaration<'a, 'i>(declared: &[Node<'a, 'i>], name: &str) -> Option<Node<'a, 'i>> {
    let number: usize = name.strip_prefix("tests/")?.parse().ok()?;
    declared.get(number.checked_sub(1)?).copied()
}

fn load_tests(package: &mut Package, declared: &[Node<'_, '_>]) {
    let inputs = package.tree.files.iter().filter(|(name, _)| regex!(r"^tests/\d+$").is_match(name));
    for (name, input) in inputs {
        let Some(answer) = package.tree.files.get(&format!("{name}.a")) else {
            package.unpaired.push(name.clone());
            continue;
        };
        let is_example = declaration(declared, name).is_some_and(|test| test.attribute("sample") == Some("true"));
        package.problem.tests.push(Test { is_example, ..Test::new(name.clone(), input.clone(), answer.clone()) });
    }
    let (present, all) = (package.problem.tests.len(), declared.len());
    if present < all {
        let lack = msg!(
            "the package has only {present} of its {all} tests; download the full one from Polygon",
            "o pacote só tem {present} dos seus {all} testes; baixe o completo (full) do Polygon"
        );
        package.warnings.push(lack.clone());
        package.unknown_marks = Some(lack);
    }
}

fn load_limits(package: &mut Package, testset: Node<'_, '_>) {
    let number = |name| element(testset, name)?.text()?.trim().parse::<u64>().ok().filter(|number| *number > 0);
    let problem = &mut package.problem;
    if let Some(milliseconds) = number("time-limit") {
        problem.limits.time = Duration::from_millis(milliseconds.min(3_600_000));
        problem.limit_source = LimitSource::Stated;
    }
    if let Some(bytes) = number("memory-limit") {
        problem.limits.memory = bytes.min(64 << 30);
    }
}

fn load_files(package: &mut Package, judging: Node<'_, '_>) -> Result<(), PackageError> {
    let name = |key| judging.attribute(key).filter(|name| !["", "stdin", "stdout"].contains(name)).map(String::from);
    let (input, output) = (name("input-file"), name("output-file"));
    if input.is_some() || output.is_some() {
        let wrong = || PackageError::Value(FILE.into(), "input-file, output-file".into(), file_name_wanted());
        package.problem.running = with_files(input, output).ok_or_else(wrong)?;
    }
    Ok(())
}

/// Each test has its own points. A group may ask for all of its tests, and for other groups, to pass.
fn load_points(package: &mut Package, testset: Node<'_, '_>, declared: &[Node<'_, '_>]) {
    let mut members: BTreeMap<&str, Vec<(String, f64)>> = BTreeMap::new();
    for test in &package.problem.tests {
        let Some(node) = declaration(declared, &test.name) else { continue };
        let points = node.attribute("points").and_then(|points| points.parse().ok());
        let points = points.filter(|points: &f64| points.is_finite()).unwrap_or(0.0);
        members.entry(node.attribute("group").unwrap_or_default()).or_default().push((test.name.clone(), points));
    }
    if members.values().flatten().all(|(_, points)| *points == 0.0) {
        return;
    }
    let names_in = |group: &str| members.get(group).into_iter().flatten().map(|(name, _)| name.clone());
    let mut groups = Vec::new();
    for (&name, tests) in &members {
        let settings = elements(testset, "group").find(|group| group.attribute("name") == Some(name));
        let dependencies = settings.into_iter().flat_map(|group| elements(group, "dependency"));
        let requires: Vec<String> =
            dependencies.filter_map(|other| other.attribute("group")).flat_map(names_in).collect();
        let group = |name: &str, tests: Vec<String>, points: f64| Group {
            name: name.into(),
            tests,
            points: Some(points),
            requires: requires.clone(),
            ..Group::default()
        };
        if settings.is_some_and(|group| group.attribute("points-policy") == Some("complete-group")) {
            let whole = group(name, names_in(name).collect(), tests.iter().map(|(_, points)| points).sum());
            groups.push(Group { aggregation: Aggregation::AllOrNothing, ..whole });
        } else {
            groups.extend(tests.iter().map(|(test, points)| group(test, vec![test.clone()], *points)));
        }
    }
    package.problem.scheme = Some(Scheme { root: Group { groups, ..Group::default() }, ..Scheme::default() });
}
