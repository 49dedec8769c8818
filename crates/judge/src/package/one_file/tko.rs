//! tko's `tests.toml`: a list `tests`, each with an `input`, an `output` and perhaps a `label`.

use serde::Deserialize;
use serde_json::Value;

use super::shared::{lacks, new_test, text_of};
use crate::package::contents::Package;
use crate::package::error::PackageError;

pub(super) const FILE: &str = "tests.toml";

#[derive(Deserialize)]
struct File {
    load: Option<String>,
    #[serde(default)]
    tests: Vec<Value>,
}

pub(super) fn load(package: &mut Package) -> Result<(), PackageError> {
    let Some(text) = package.text(FILE)? else { return Ok(()) };
    let malformed = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = 1 + before.matches('\n').count();
        PackageError::Malformed(FILE.into(), format!("{} at line {line}", error.message()))
    };
    let file: File = toml::from_str(&text).map_err(malformed)?;
    if file.load.is_some() {
        return Err(PackageError::Unsupported("load".into()));
    }
    for (number, case) in (1..).zip(&file.tests) {
        if let Some(key) = ["input", "output"].into_iter().find(|key| case[key].is_null()) {
            return Err(lacks(FILE, number, key));
        }
        let test = new_test(
            package,
            FILE,
            name(number, &text_of(&case["label"])),
            text_of(&case["input"]),
            text_of(&case["output"]),
        )?;
        package.problem.tests.push(test);
    }
    Ok(())
}

fn name(number: usize, label: &str) -> String {
    if label.is_empty() { number.to_string() } else { format!("{label} ({number})") }
}

pub(super) fn keeping(text: &str, names: &[&str]) -> Option<String> {
    let file: File = toml::from_str(text).ok()?;
    let kept = (1..)
        .zip(file.tests)
        .filter(|(number, case)| names.contains(&name(*number, &text_of(&case["label"])).as_str()));
    toml::to_string(&serde_json::json!({"tests": Vec::from_iter(kept.map(|(_, case)| case))})).ok()
}
