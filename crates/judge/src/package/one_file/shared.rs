//! What the readers of these formats share.

use std::sync::Arc;

use gabarito_message::msg;
use regex::Regex;
use serde::de::DeserializeOwned;

use crate::compare::{Checker, Comparison, Match, Score, readable};
use crate::error::JudgeError;
use crate::package::contents::Package;
use crate::package::error::PackageError;
use crate::rules::Rules;
use crate::test::Test;

pub(super) fn parsed_json<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, PackageError> {
    serde_json::from_str(text).map_err(|error| PackageError::Malformed(file.into(), error.to_string()))
}

/// These formats let a number stand for its text.
pub(super) fn text_of(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.replace("\r\n", "\n"),
        other => other.to_string(),
    }
}

/// With a line break at its end, unless it is empty.
fn ended(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

pub(super) fn new_test(
    package: &Package,
    file: &str,
    name: String,
    input: String,
    answer: String,
) -> Result<Test, JudgeError> {
    let test = Test::new(name, ended(input).into_bytes().into(), ended(answer).into_bytes().into());
    Ok(Test { files: vec![file.into()], cut_from: package.tree.files[file].legacy()?, ..test })
}

/// Makes a test pass on any output in which `pattern` is found, spaces at its ends aside.
pub(super) fn match_by(package: &mut Package, test: &mut Test, pattern: &str) {
    let Ok(pattern) = Regex::new(pattern) else {
        test.unsupported = Some(gabarito_message::clipped(pattern, 60));
        return;
    };
    let comparison = Comparison::Checkers(vec![Arc::new(Pattern(pattern))], Vec::new());
    test.rules = Some(Rules { comparison, ..package.problem.rules.clone() });
    package.problem.has_own_checker = true;
}

struct Pattern(Regex);

impl Checker for Pattern {
    fn judge(
        &self,
        _: &[String],
        _: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<(Match, Option<Score>), JudgeError> {
        let is_right = answer == output || self.0.is_match(readable(output).replace("\r\n", "\n").trim());
        Ok((if is_right { Match::Same } else { Match::Different(None) }, None))
    }
}

pub(super) fn lacks(file: &str, number: usize, key: &str) -> PackageError {
    PackageError::Value(file.into(), format!("{key} ({number})"), msg!("there", "informado"))
}
