//! TST's `tst.json`: a list `tests`, each with an `input`, and an `output`, `tokens` or a `match`.

use serde::Deserialize;
use serde_json::Value;

use super::shared::{lacks, match_by, new_test, parsed_json, text_of};
use crate::package::contents::Package;
use crate::package::error::PackageError;

pub(super) const FILE: &str = "tst.json";

#[derive(Deserialize)]
struct File {
    tests: Vec<Value>,
}

pub(super) fn load(package: &mut Package) -> Result<(), PackageError> {
    let Some(text) = package.text(FILE)? else { return Ok(()) };
    for (number, case) in (1..).zip(parsed_json::<File>(FILE, &text)?.tests) {
        let (tokens, ignored) = (words(&case["tokens"]), words(&case["ignore"]));
        let (answer, pattern) = match (&case["output"], case["match"].as_str()) {
            (Value::Null, Some(pattern)) => (pattern.to_owned(), Some(format!(r"\A(?:{pattern})"))),
            (Value::Null, None) if !tokens.is_empty() => {
                let whole_words = Vec::from_iter(tokens.iter().map(|token| format!(r"\b{}\b", regex::escape(token))));
                (tokens.join(" "), Some(whole_words.join(".*")))
            }
            (output, _) if ignored.is_empty() => (text_of(output), None),
            (output, _) => (text_of(output), Some(format!(r"\A{}\z", regex::escape(text_of(output).trim())))),
        };
        let mut test = new_test(package, FILE, number.to_string(), text_of(&case["input"]), answer)?;
        if let Some(pattern) = pattern {
            let flags = if ignored.iter().any(|what| what == "case") { "ims" } else { "ms" };
            // TST holds a pattern against the output with its last line break, which is gone here.
            match_by(package, &mut test, &format!("(?{flags}){}", pattern.replace(r"\n", r"(?:\n|\z)")));
        }
        let other_kind = ["script", "command", "parts", "tokens-regex"].into_iter().find(|key| !case[key].is_null());
        let other_leniency = ignored.iter().find(|what| *what != "case").map(|what| format!("ignore: {what}"));
        test.unsupported = other_kind.map(String::from).or(other_leniency).or(test.unsupported);
        if test.unsupported.is_none() && ["output", "match", "tokens"].iter().all(|key| case[key].is_null()) {
            return Err(lacks(FILE, number, "output"));
        }
        package
            .problem
            .tests
            .push(test.hidden_if(case["category"].as_str().is_some_and(|category| category != "public")));
    }
    Ok(())
}

/// A list, or a text with spaces between its items.
fn words(value: &Value) -> Vec<String> {
    match value.as_array() {
        Some(items) => items.iter().map(text_of).collect(),
        None => text_of(value).split_whitespace().map(String::from).collect(),
    }
}

pub(super) fn keeping(text: &str, names: &[&str]) -> Option<String> {
    let all = (1_usize..).zip(parsed_json::<File>(FILE, text).ok()?.tests);
    let kept = all.filter(|(number, _)| names.contains(&number.to_string().as_str())).map(|(_, case)| case);
    serde_json::to_string_pretty(&serde_json::json!({"tests": Vec::from_iter(kept)})).ok()
}
