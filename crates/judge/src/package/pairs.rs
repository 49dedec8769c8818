//! Pairing inputs with answers in a plain folder of tests.

use std::collections::BTreeMap;

use gabarito_runner::{is_clutter, is_source_name, regex};

use crate::blob::Blob;
use crate::error::JudgeError;
use crate::test::Test;
use crate::tree::Tree;

const INPUT_WORDS: [&str; 5] = ["in", "input", "inputs", "entrada", "entradas"];
const ANSWER_WORDS: [&str; 18] = [
    "out",
    "output",
    "outputs",
    "saida",
    "saidas",
    "saída",
    "saídas",
    "ans",
    "answer",
    "answers",
    "sol",
    "res",
    "expected",
    "esperado",
    "esperada",
    "esperados",
    "resposta",
    "respostas",
];

/// The files that have the same name but for the words that mark an input or an answer.
#[derive(Default)]
struct Group<'a> {
    inputs: Vec<(&'a String, &'a Blob)>,
    answers: Vec<(&'a String, &'a Blob)>,
}

/// The name without its marks, and whether the last of them says "input".
fn classify(tree: &Tree, name: &str) -> Option<(String, bool)> {
    // Polygon: `01` and `01.a`.
    if let Some(input) = name.strip_suffix(".a").filter(|input| tree.files.contains_key(*input)) {
        return Some((input.into(), false));
    } else if tree.files.contains_key(&format!("{name}.a")) {
        return Some((name.into(), true));
    }
    let (lowered, mut is_input) = (name.to_lowercase(), None);
    let starred = regex!(r"[^\W\d_]+").replace_all(lowered.trim_end_matches(".txt"), |word: &regex::Captures<'_>| {
        let mark =
            [(&INPUT_WORDS[..], true), (&ANSWER_WORDS, false)].into_iter().find(|(words, _)| words.contains(&&word[0]));
        is_input = mark.map(|(_, is_input)| is_input).or(is_input);
        if mark.is_some() { "*".into() } else { word[0].to_owned() }
    });
    // `expected_output` is one mark.
    Some((regex!(r"\*(?:[ ._-]\*)+").replace_all(&starred, "*").into_owned(), is_input?))
}

/// Whether it holds a test's arguments, or is among the files that a test gives or expects.
pub(super) fn is_part_of_test(name: &str) -> bool {
    name.ends_with(".args") || name.contains(".files/") || name.contains(".expected/")
}

/// Whether the name is that of an answer.
pub(super) fn has_name_of_answer(tree: &Tree, name: &str) -> bool {
    classify(tree, name).is_some_and(|(_, is_input)| !is_input)
}

/// The tests, and the files that look like half of one.
pub(super) fn find(tree: &Tree) -> Result<(Vec<Test>, Vec<String>), JudgeError> {
    let is_saved_failure = |name: &str| name.contains(".fail.") && name.ends_with(".in");
    let is_other = |name: &str| {
        is_source_name(name)
            || [".format", ".md", ".pdf", ".yaml", ".exe", ".zip", ".doctest"]
                .iter()
                .any(|ending| name.ends_with(ending))
    };
    let mut groups: BTreeMap<String, Group<'_>> = BTreeMap::new();
    for file @ (name, _) in &tree.files {
        if is_clutter(name)
            || is_saved_failure(name)
            || is_other(name)
            || name.starts_with("submissions/")
            || is_part_of_test(name)
        {
            continue;
        } else if let Some((key, is_input)) = classify(tree, name) {
            let group = groups.entry(key).or_default();
            if is_input { &mut group.inputs } else { &mut group.answers }.push(file);
        }
    }
    let (mut tests, mut unpaired) = (Vec::new(), Vec::new());
    for (key, Group { inputs, mut answers }) in groups {
        if inputs.is_empty() || answers.is_empty() {
            unpaired.extend(inputs.into_iter().chain(answers).map(|(name, _)| name.clone()));
            continue;
        }
        // Of files that differ in whitespace alone, an `.out` is likelier to be what some program once printed.
        answers.sort_by_key(|(name, _)| name.ends_with(".out"));
        let rival_answers = rivals(&answers)?;
        let is_example = ["sample", "example", "exemplo"].iter().any(|word| key.contains(word));
        tests.extend(inputs.into_iter().map(|(name, input)| Test {
            is_example,
            files: [name].into_iter().chain(answers.iter().map(|(name, _)| *name)).cloned().collect(),
            rival_answers: rival_answers.clone(),
            ..Test::new(name.clone(), input.clone(), answers[0].1.clone())
        }));
    }
    tests.sort_by(|a, b| a.name.cmp(&b.name));
    Ok((tests, unpaired))
}

/// All the answers if any two have different words, and else none.
fn rivals(answers: &[(&String, &Blob)]) -> Result<Vec<(String, Blob)>, JudgeError> {
    for pair in answers.windows(2) {
        if !pair[0].1.text()?.split_whitespace().eq(pair[1].1.text()?.split_whitespace()) {
            return Ok(answers.iter().map(|&(name, blob)| (name.clone(), blob.clone())).collect());
        }
    }
    Ok(Vec::new())
}
