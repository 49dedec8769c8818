//! Passing many small generated inputs at once. Any that is not passed here is left to an ordinary run.

use gabarito_runner::Rigour;
use rayon::prelude::*;

use crate::rules::Rules;
use crate::solution::{MAX_WARM_BATCH, MAX_WARM_INPUT_BYTES, Solution};
use crate::test::Test;

/// Each core's share is at least this, or starting the driver would be most of the work.
const MIN_SHARE: usize = 8;
/// In a long search, a start of the driver for every 64 inputs would be a tenth of the work.
const MAX_SHARE: usize = 256;

/// What the outputs of a search are held against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answers {
    OfReference,
    /// Any clean end passes.
    Unknown,
}

/// Which of a search's inputs pass perfectly. `None` stands for one that is not to be tried.
pub(super) fn passes(
    solution: &Solution<'_>,
    inputs: &[Option<Vec<u8>>],
    answers: Answers,
    rules: &Rules,
) -> Vec<bool> {
    let given = inputs.iter().enumerate().filter_map(|(index, input)| Some((index, input.as_deref()?)));
    let small: Vec<(usize, &[u8])> = given.filter(|(_, input)| input.len() <= MAX_WARM_INPUT_BYTES).collect();
    let share = small.len().div_ceil(rayon::current_num_threads()).clamp(MIN_SHARE, MAX_SHARE);
    let passing = small.par_chunks(share).flat_map_iter(|batch| {
        let (indexes, inputs): (Vec<usize>, Vec<&[u8]>) = batch.iter().copied().unzip();
        indexes.into_iter().take(count_leading_passes(solution, &inputs, answers, rules))
    });
    let mut passes = vec![false; inputs.len()];
    for index in passing.collect::<Vec<_>>() {
        passes[index] = true;
    }
    passes
}

/// A search ends at its first failure, so what comes after one is not worth an answer.
fn count_leading_passes(solution: &Solution<'_>, inputs: &[&[u8]], answers: Answers, rules: &Rules) -> usize {
    let problem = solution.problem;
    let outputs = solution.run_warm(inputs, Rigour::Sampled);
    let (Answers::OfReference, Some(reference), false) = (answers, &problem.reference, outputs.is_empty()) else {
        return outputs.len();
    };
    let mut ready = reference.answer_many(&inputs[..outputs.len()]).into_iter();
    let is_right = |(input, output): &(&&[u8], Vec<u8>)| {
        let answer = ready.next().or_else(|| problem.answer(input).ok());
        answer.is_some_and(|answer| solution.is_perfect_output(input, &answer, output, rules))
    };
    inputs.iter().zip(outputs).take_while(is_right).count()
}

/// Which of a class's generated tests pass perfectly.
pub(super) fn passed_tests(solution: &Solution<'_>, tests: &[Test]) -> Vec<bool> {
    let small_texts = |(index, test): (usize, &Test)| {
        let is_small = test.input.size().max(test.answer.size()) <= MAX_WARM_INPUT_BYTES as u64;
        if is_small { Some((index, test.input.text().ok()?, test.answer.text().ok()?)) } else { None }
    };
    let small: Vec<_> = tests.iter().enumerate().filter_map(small_texts).collect();
    let mut passes = vec![false; tests.len()];
    // One batch after another: the other cores have other students.
    for batch in small.chunks(MAX_WARM_BATCH) {
        let inputs: Vec<&[u8]> = batch.iter().map(|(_, input, _)| input.as_bytes()).collect();
        for ((index, input, answer), output) in batch.iter().zip(solution.run_warm(&inputs, Rigour::Full)) {
            let rules = solution.problem.rules_of(&tests[*index]);
            passes[*index] = solution.is_perfect_output(input.as_bytes(), answer.as_bytes(), &output, rules);
        }
    }
    passes
}
