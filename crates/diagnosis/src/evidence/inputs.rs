//! Other inputs than the failing one. None is a hidden test, since what is learnt from it may reach a student.

use gabarito_judge::{AnswerSource, Answered, Check, Expected, Test};

pub(super) const MAX_SAMPLE_BYTES: u64 = 16 << 10;
/// Of stored tests, and of generated ones.
const MAX_OF_A_KIND: usize = 16;
const MAX_WHEN_SLOW: usize = 2;
/// Generated inputs are taken from among this many, which grow with their index.
const SCALE: usize = 100;

/// Whether the check generated inputs, so that they may be trusted here too.
pub(crate) fn may_generate(check: &Check<'_>) -> bool {
    let problem = check.problem;
    problem.generator.is_some()
        && check.runs != Some(0)
        && problem.check_reference().is_ok()
        && problem.check_format().is_ok()
}

/// Small tests to hold a guess against.
pub(super) fn sample_tests(check: &Check<'_>, starts_slowly: bool) -> Vec<Test> {
    let problem = check.problem;
    let most = if starts_slowly { MAX_WHEN_SLOW } else { MAX_OF_A_KIND };
    let is_cheap = problem.reference.as_ref().is_some_and(|reference| reference.cost().as_millis() < 10);
    let count = if is_cheap { most } else { most.min(4) };
    let smaller_half = (0..count).map(|nth| 3 + SCALE / 2 * nth / count);
    let mut tests: Vec<Test> = problem.visible_tests().into_iter().take(most).cloned().collect();
    if check.is_awaited && problem.check_reference().is_err() {
        let as_test =
            |own: &Answered| Some(Test::new(own.name.clone(), own.input.clone().into(), own.answer.clone()?.into()));
        tests.extend(problem.answered.iter().filter_map(as_test).take(most));
    }
    if may_generate(check) {
        tests.extend(smaller_half.filter_map(|index| check.generated_test(index, SCALE).ok()));
    } else if !check.is_for_class() {
        // A class's feedback rests on no guess.
        tests.extend(check.guessed_tests(smaller_half, SCALE));
    }
    tests.retain(|test| !test.is_hidden && test.input.size().max(test.answer.size()) <= MAX_SAMPLE_BYTES);
    tests
}

/// Tiny inputs for a problem with no reference, each with the answer that the opinions agree on, if they do.
pub(super) fn unanswered_inputs(check: &Check<'_>) -> Vec<(Vec<u8>, Expected)> {
    // A class's feedback rests on no guess.
    let candidates = check.candidates(Vec::new()).filter(|_| !check.is_for_class() && check.runs != Some(0));
    let tiny = candidates.map(|candidates| candidates.tiny(MAX_OF_A_KIND)).unwrap_or_default();
    // Outside a whole sandbox, somebody else's program runs only when the user was asked.
    let answers = if gabarito_runner::missing_guards().is_empty() { check.agreed_answers(&tiny) } else { Vec::new() };
    let known =
        |answer: Option<Vec<u8>>| answer.map_or(Expected::Unknown, |text| Expected::Known(text, AnswerSource::Opinion));
    let answers = answers.into_iter().chain(std::iter::repeat(None)).map(known);
    tiny.into_iter().map(|candidate| candidate.input).zip(answers).collect()
}

/// The inputs on which to seek defects in a program that passed: the given one, or else a few, the largest among them.
pub(crate) fn inputs_to_examine(check: &Check<'_>, given: Option<&[u8]>) -> Vec<Vec<u8>> {
    /// Small inputs show what is unset, and large ones what is too short.
    const SMALLEST: usize = 4;
    const LARGEST: usize = 2;
    let problem = check.problem;
    if let Some(input) = given {
        let is_valid = matches!(problem.rules.rejection(input), Ok(None));
        return if is_valid { vec![input.to_vec()] } else { Vec::new() };
    }
    let mut tests: Vec<Test> = problem.visible_tests().into_iter().cloned().collect();
    tests.sort_by_cached_key(|test| test.input.size());
    if tests.len() > SMALLEST + LARGEST {
        tests.drain(SMALLEST..tests.len() - LARGEST);
    }
    if may_generate(check) {
        tests.extend([20, 75, SCALE - 1].into_iter().filter_map(|index| check.generated_test(index, SCALE).ok()));
    }
    tests.iter().filter(|test| !test.is_hidden).filter_map(|test| Some(test.input.text().ok()?.into_bytes())).collect()
}
