//! Other inputs to hold a guess against.

use gabarito_judge::compare::readable;
use gabarito_judge::{Check, Expected, Rules, Test};

use crate::case::Case;
use crate::probe::{Settings, Stop, Trace};

const MOST_BYTES: u64 = 16 << 10;
/// Of stored tests, and of generated ones.
const MOST_OF_A_KIND: usize = 16;
const MOST_WHEN_SLOW: usize = 2;

pub(crate) struct Sample<'a> {
    pub input: Vec<u8>,
    pub expected: Expected,
    pub rules: &'a Rules,
    pub trace: Trace<'a>,
    pub passes: bool,
}

/// Whether the check generated inputs, so that they may be trusted here too.
pub(crate) fn may_generate(check: &Check<'_>) -> bool {
    let problem = check.problem;
    problem.generator.is_some()
        && check.runs != Some(0)
        && problem.check_reference().is_ok()
        && problem.check_format().is_ok()
}

/// The failing input's answer and some stored ones, as one text.
pub(crate) fn small_answers(case: &Case<'_>) -> String {
    let tests = case.subject.check.problem.visible_tests();
    let small = tests.iter().take(50).filter(|test| test.answer.size() <= MOST_BYTES);
    let answers =
        small.filter_map(|test| test.answer.text().ok()).chain([readable(case.trial.expected.text()).into_owned()]);
    answers.map(|answer| answer + "\n").collect()
}

/// Whether this is a line of words that some stored test has as its whole answer.
pub(crate) fn is_another_answer(check: &Check<'_>, output: &[u8]) -> bool {
    let line = output.trim_ascii();
    let tests = check.problem.visible_tests();
    let mut alike = tests.iter().take(50).filter(|test| test.answer.size() <= 2 * line.len() as u64 + 8);
    !line.contains(&b'\n')
        && line.iter().any(u8::is_ascii_alphabetic)
        && alike.any(|test| test.answer.text().is_ok_and(|answer| answer.trim().as_bytes() == line))
}

pub(crate) fn gather<'a>(case: &Case<'a>) -> Vec<Sample<'a>> {
    let (check, problem) = (case.subject.check, case.subject.check.problem);
    let Some(probe) = case.probe else { return Vec::new() };
    let most = if case.subject.sources().language.starts_slowly { MOST_WHEN_SLOW } else { MOST_OF_A_KIND };
    let sample = |test: &Test, rules: &'a Rules| {
        if test.is_hidden || test.input.size().max(test.answer.size()) > MOST_BYTES {
            return None;
        }
        let input = test.input.text().ok()?.into_bytes();
        let expected = test.expected().ok()?;
        let settings = Settings { steps: 300_000, ..Settings::default() };
        let trace = (input != case.trial.input).then(|| probe.run(&input, settings)).flatten()?;
        // Too few steps to finish is no failure, unless time is what the solution lacks.
        let passes = case.passes(&input, &expected, rules, trace.execution.clone());
        (trace.stop != Stop::OutOfSteps || case.ended_badly()).then_some(Sample {
            input,
            expected,
            rules,
            trace,
            passes,
        })
    };
    let stored = problem.visible_tests().into_iter().take(most).filter_map(|test| sample(test, problem.rules_of(test)));
    let is_cheap = problem.reference.as_ref().is_some_and(|reference| reference.cost().as_millis() < 10);
    let count = if is_cheap { most } else { most.min(4) };
    // Inputs grow with their index, so these are the smaller half.
    let (indexes, all) = ((0..count).map(|nth| 3 + 50 * nth / count), 100);
    let generated = if may_generate(check) {
        indexes.filter_map(|index| check.generated_test(index, all).ok()).collect()
    } else if check.is_for_class() {
        // A class's feedback rests on no guess.
        Vec::new()
    } else {
        check.guessed_tests(indexes, all)
    };
    stored.chain(generated.iter().filter_map(|test| sample(test, &problem.rules))).collect()
}
