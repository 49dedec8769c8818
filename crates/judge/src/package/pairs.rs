//! Pairing inputs with answers in a plain folder of tests.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use gabarito_runner::{is_clutter, is_source_name, regex};
use regex::Regex;

use crate::Test;
use crate::tree::Tree;

/// A word for "input" or for "answer", with no letter touching it, anywhere in a path.
static MARK: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:^|[^a-z])(?:(inputs?|entradas?|in)|outputs?|sa[ií]das?|out|ans|sol)(?-u:\b|[0-9_])"));

/// The tests, and the files that look like half of one.
pub(super) fn find(tree: &Tree) -> (Vec<Test>, Vec<String>) {
    let is_saved_failure = |name: &str| name.contains(".fail.") && name.ends_with(".in");
    let is_other = |name: &str| {
        is_source_name(name)
            || [".format", ".md", ".pdf", ".yaml", ".exe", ".zip"].iter().any(|ending| name.ends_with(ending))
    };
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    for (name, blob) in &tree.files {
        if is_clutter(name) || is_saved_failure(name) || is_other(name) || name.starts_with("submissions/") {
            continue;
        }
        // Two files pair up when they are the same but for their marks. The last mark says which is which.
        let (mut key, mut is_input) = (name.to_lowercase(), None);
        while let Some(mark) = MARK.captures(&key) {
            let found = mark.get_match();
            let start = found.start() + found.as_str().find(|letter: char| letter.is_ascii_lowercase()).unwrap_or(0);
            let len = key[start..].find(|letter: char| !letter.is_alphabetic()).unwrap_or(key.len() - start);
            is_input = Some(mark.get(1).is_some());
            key.replace_range(start..start + len, "*");
        }
        match is_input {
            Some(true) => inputs.push((key, name, blob)),
            Some(false) => answers.push((key, name, blob)),
            None => {}
        }
    }
    // Beside an `.ans` or `.sol`, an `.out` is what some program once printed.
    answers.sort_by_cached_key(|(key, name, _)| (key.clone(), name.ends_with(".out")));
    let (mut tests, mut unpaired, mut used) = (Vec::new(), Vec::new(), BTreeSet::new());
    for (key, name, input) in inputs {
        let Some((.., answer)) =
            answers.get(answers.partition_point(|answer| answer.0 < key)).filter(|answer| answer.0 == key)
        else {
            unpaired.push(name.clone());
            continue;
        };
        let is_example = ["sample", "example", "exemplo"].iter().any(|word| key.contains(word));
        tests.push(Test {
            name: name.clone(),
            is_example,
            input: input.clone(),
            answer: (*answer).clone(),
            rules: None,
        });
        used.insert(key);
    }
    unpaired.extend(answers.iter().filter(|answer| !used.contains(&answer.0)).map(|answer| answer.1.clone()));
    (tests, unpaired)
}
