//! The groups and points of a scored ICPC package.

use std::collections::BTreeSet;

use serde_norway::Value;

use super::contents::Package;
use super::error::PackageError;
use super::yaml::words;
use crate::marking::{Aggregation, Group, Scheme};

type Loaded<T> = Result<T, PackageError>;

pub(super) fn scheme(package: &Package, asks_checker: bool) -> Loaded<Scheme> {
    // Drafts of the newer format were marked in either way, so the files decide, and not the version.
    let settings: Vec<&String> = package.tree.files.keys().filter(|path| path.ends_with("/testdata.yaml")).collect();
    let is_legacy = match settings[..] {
        [] => package.yaml("problem.yaml")?["problem_format_version"]
            .as_str()
            .is_none_or(|version| version.starts_with("legacy")),
        _ => settings
            .iter()
            .all(|path| package.yaml(path).is_ok_and(|file| file["scoring"].is_null() && file["max_score"].is_null())),
    };
    let root = if is_legacy { legacy(package, "data", &[])? } else { current(package, "data/secret")? };
    Ok(Scheme { root, asks_checker, ..Scheme::default() })
}

/// The tests under `folder`, at any depth or only its own.
fn tests(package: &Package, folder: &str, is_deep: bool) -> Vec<String> {
    let inputs = package.tree.under(folder).filter_map(|(path, _)| path.strip_suffix(".in"));
    inputs.filter(|path| is_deep || !path.contains('/')).map(|path| test_name(&format!("{folder}/{path}"))).collect()
}

fn folders(package: &Package, folder: &str) -> BTreeSet<String> {
    package.tree.under(folder).filter_map(|(path, _)| Some(format!("{folder}/{}", path.split_once('/')?.0))).collect()
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite())
}

/// Each key of `testdata.yaml` is inherited from the nearest folder above that has it.
fn legacy(package: &Package, folder: &str, above: &[Value]) -> Loaded<Group> {
    let files = [above, &[package.yaml(&format!("{folder}/testdata.yaml"))?]].concat();
    let setting =
        |key: &str| files.iter().rev().map(|file| &file[key]).find(|value| !value.is_null()).unwrap_or(&Value::Null);
    if setting("grading").as_str() == Some("custom") {
        return Err(PackageError::Unsupported("grading: custom".into()));
    }
    let flags = words(setting("grader_flags"));
    let has = |wanted: &str| flags.iter().any(|flag| flag == wanted);
    let modes = [
        ("sum", Aggregation::Sum),
        ("avg", Aggregation::Average),
        ("min", Aggregation::Min),
        ("max", Aggregation::Max),
    ];
    let inside = folders(package, folder)
        .into_iter()
        .filter(|inner| folder != "data" || inner == "data/secret" || inner == "data/sample" && !has("ignore_sample"));
    Ok(Group {
        name: folder.trim_start_matches("data/").into(),
        tests: tests(package, folder, false),
        groups: inside.map(|inner| legacy(package, &inner, &files)).collect::<Loaded<_>>()?,
        aggregation: flags
            .iter()
            .rev()
            .find_map(|flag| modes.iter().find(|(name, _)| name == flag))
            .map_or(Aggregation::Sum, |(_, mode)| *mode),
        points: words(&files[files.len() - 1]["range"]).get(1).and_then(|most| number(&most.as_str().into())),
        test_points: Some((
            number(setting("accept_score")).unwrap_or(1.0),
            number(setting("reject_score")).unwrap_or(0.0),
        )),
        stops_at_failure: setting("on_reject").as_str() != Some("continue"),
        needs_to_pass: has("always_accept").then_some(0).or(has("accept_if_any_accepted").then_some(1)),
        ..Group::default()
    })
}

fn current(package: &Package, folder: &str) -> Loaded<Group> {
    let file_of = |folder: &str| {
        ["test_group.yaml", "testdata.yaml"]
            .map(|name| format!("{folder}/{name}"))
            .into_iter()
            .find(|path| package.tree.files.contains_key(path))
    };
    let (file, is_top) =
        (file_of(folder).map(|path| package.yaml(&path)).transpose()?.unwrap_or_default(), folder == "data/secret");
    let setting =
        |key: &str, in_drafts: &str| if file[key].is_null() { &file["scoring"][in_drafts] } else { &file[key] };
    let inside: Vec<String> =
        folders(package, folder).into_iter().filter(|inner| is_top && file_of(inner).is_some()).collect();
    let most = setting("max_score", "score");
    Ok(Group {
        name: folder.trim_start_matches("data/").into(),
        tests: if inside.is_empty() { tests(package, folder, true) } else { Vec::new() },
        groups: inside.iter().map(|inner| current(package, inner)).collect::<Loaded<_>>()?,
        aggregation: match setting("score_aggregation", "aggregation").as_str() {
            Some("min") => Aggregation::Min,
            Some("sum") => Aggregation::Sum,
            None if is_top => Aggregation::Sum,
            None | Some("pass-fail") => Aggregation::AllOrNothing,
            Some(other) => return Err(PackageError::UnknownSetting(format!("{folder}/test_group.yaml"), other.into())),
        },
        points: number(most).or((is_top && most.is_null()).then_some(100.0)),
        requires: words(setting("require_pass", "require_pass"))
            .iter()
            .flat_map(|group| tests(package, &format!("data/{group}"), true))
            .collect(),
        ..Group::default()
    })
}

/// What messages call the test at this path.
pub(super) fn test_name(path: &str) -> String {
    path.trim_start_matches("data/").trim_start_matches("sample/").to_owned()
}
