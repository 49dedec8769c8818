//! Finding the tests that are calls.

use gabarito_message::msg;
use gabarito_runner::is_clutter;

use super::contents::Package;
use super::error::PackageError;
use crate::calls::{self, is_doctest, tests_of};
use crate::compare::{Comparison, Words};
use crate::test::Test;

/// A larger input is data.
const MAX_BYTES: u64 = 1 << 20;

pub(super) fn load(package: &mut Package) -> Result<(), PackageError> {
    let Package { tree, problem, unpaired, .. } = package;
    let has_calls = |path: &String| {
        let file = &tree.files[path];
        let may_be =
            file.size() <= MAX_BYTES && file.bytes().is_ok_and(|bytes| bytes.iter().take(64).any(|&byte| byte == b'>'));
        may_be && file.text().is_ok_and(|text| is_doctest(&text))
    };
    // Among ordinary tests, one that starts so is ordinary too.
    let pairs: Vec<Test> = match problem.tests.iter().all(|test| has_calls(&test.name)) {
        true => std::mem::take(&mut problem.tests),
        false => Vec::new(),
    };
    let is_named_so =
        |path: &&String| path.ends_with(".doctest") && !is_clutter(path) && !path.starts_with("submissions/");
    let mut alone: Vec<String> = tree.files.keys().filter(is_named_so).cloned().collect();
    if problem.tests.is_empty() {
        alone.extend(unpaired.extract_if(.., |path| has_calls(path)));
    } else if let Some(path) = alone.first() {
        let wanted = msg!(
            "the only kind in their folder, which has inputs and answers too",
            "o único tipo na pasta, que também tem entradas e respostas"
        );
        return Err(PackageError::Value(path.clone(), ">>>".into(), wanted));
    }
    let mut files: Vec<(Vec<String>, Option<String>)> = alone.into_iter().map(|path| (vec![path], None)).collect();
    for pair in pairs {
        files.push((pair.files, Some(pair.answer.text()?)));
    }
    for (paths, answers) in files {
        let file = &tree.files[&paths[0]];
        let cut_from = file.legacy()?;
        let tests = tests_of(&paths[0], &file.text()?, answers.as_deref());
        if tests.is_empty() {
            let wanted = msg!(
                "a line with a call, such as >>> double(2), over its result",
                "uma linha com uma chamada, como >>> dobro(2), acima do resultado"
            );
            return Err(PackageError::Value(paths[0].clone(), ">>>".into(), wanted));
        }
        problem.tests.extend(tests.into_iter().map(|test| Test { files: paths.clone(), cut_from, ..test }));
        problem.has_calls = true;
    }
    if problem.has_calls {
        problem.rules.comparison = Comparison::Words(Words { of_calls: true, ..Words::default() });
        problem.included.drivers.insert("python3".into(), calls::driver(None));
    }
    Ok(())
}
