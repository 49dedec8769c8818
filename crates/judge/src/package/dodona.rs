//! Dodona's tests of input and output: an answer ends with settings, and one pair of files may hold many tests.

use gabarito_runner::regex;

use super::contents::Package;
use crate::error::JudgeError;
use crate::test::Test;

/// Only such files are looked at.
const FOLDER: &str = "evaluation/";

pub(super) fn load(package: &mut Package) -> Result<(), JudgeError> {
    let problem = &mut package.problem;
    if problem.has_calls || !package.tree.files.contains_key("config.json") {
        return Ok(());
    }
    let mut tests = Vec::new();
    for test in std::mem::take(&mut problem.tests) {
        let text = if test.name.starts_with(FOLDER) { test.answer.text()? } else { String::new() };
        let Some(rule) = regex!(r"(?m)^-{10,}\n[a-z ]+: ").find(&text) else {
            tests.push(test);
            continue;
        };
        let (answer, settings) = text.split_at(rule.start());
        problem.ignores_prompts |= settings.contains("python input without prompt: true");
        tests.extend(blocks(test, answer, settings)?);
    }
    problem.tests = tests;
    Ok(())
}

fn blocks(test: Test, answer: &str, settings: &str) -> Result<Vec<Test>, JudgeError> {
    if !settings.contains("block count: multi") {
        return Ok(vec![Test { answer: answer.as_bytes().to_vec().into(), ..test }]);
    }
    let cut = |text: &str, key: &str| -> Option<Vec<Vec<u8>>> {
        let size = settings.lines().find_map(|line| line.strip_prefix(key)).unwrap_or("1");
        let lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
        Some(
            lines
                .chunks(size.trim().parse().ok().filter(|&size| size > 0)?)
                .map(|block| block.concat().into_bytes())
                .collect(),
        )
    };
    let both = cut(&test.input.text()?, "input block size:").zip(cut(answer, "output block size:"));
    let Some((inputs, answers)) = both.filter(|(inputs, answers)| inputs.len() == answers.len()) else {
        return Ok(vec![Test { unsupported: Some("block size".into()), ..test }]);
    };
    let one = |(number, (input, answer)): (usize, (Vec<u8>, Vec<u8>))| Test {
        files: test.files.clone(),
        ..Test::new(format!("{}#{number}", test.name), input.into(), answer.into())
    };
    Ok((1..).zip(inputs.into_iter().zip(answers)).map(one).collect())
}
