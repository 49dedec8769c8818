//! Passing many small inputs from one start of each program. A warm run only ever vouches for a pass:
//! anything else is left to an ordinary run.

use rayon::prelude::*;

use crate::compare::{Comparison, Match};
use crate::problem::Test;
use crate::solution::Solution;

/// A larger input takes longer to solve than a program takes to start.
const MOST_BYTES: usize = 32 << 10;
const MOST_AT_ONCE: usize = 64;

/// What an input's output is held against.
#[derive(Clone, Copy)]
pub(super) enum Answer<'a> {
    Known(&'a [u8]),
    OfReference,
    /// Any clean end passes.
    Unknown,
}

/// Which of these tests pass perfectly.
pub(super) fn passes_tests(solution: &Solution<'_>, tests: &[Test]) -> Vec<bool> {
    let read = |test: &Test| {
        (test.input.size().max(test.answer.size()) <= MOST_BYTES as u64)
            .then(|| test.input.text().ok().zip(test.answer.text().ok()))
            .flatten()
    };
    let texts: Vec<_> = tests.iter().map(read).collect();
    let cases = tests.iter().zip(&texts).map(|(test, texts)| {
        let (input, answer) = texts.as_ref()?;
        Some((input.as_bytes(), Answer::Known(answer.as_bytes()), &solution.problem.rules_of(test).comparison))
    });
    // The other cores have other students.
    in_batches(solution, &cases.collect::<Vec<_>>(), 1)
}

/// Which of these inputs pass perfectly. `None` stands for one that is not to be tried.
pub(super) fn passes(solution: &Solution<'_>, cases: &[Option<(&[u8], Answer<'_>, &Comparison)>]) -> Vec<bool> {
    in_batches(solution, cases, rayon::current_num_threads())
}

fn in_batches(solution: &Solution<'_>, cases: &[Option<(&[u8], Answer<'_>, &Comparison)>], cores: usize) -> Vec<bool> {
    let problem = solution.problem;
    let small = cases.iter().enumerate().filter_map(|(index, case)| Some((index, (*case)?)));
    let small: Vec<_> = small
        .filter(|(_, (input, ..))| {
            input.len() <= MOST_BYTES
                && !problem.is_interactive()
                && problem.included.files(solution.program.language()).is_empty()
        })
        .collect();
    let size = small.len().div_ceil(cores).clamp(8, MOST_AT_ONCE);
    let passed = small.par_chunks(size).filter(|chunk| chunk.len() >= 4).flat_map_iter(|chunk| {
        let inputs: Vec<&[u8]> = chunk.iter().map(|(_, (input, ..))| *input).collect();
        let outputs =
            solution.executor.run_warm(&solution.program, &inputs, solution.limits(solution.time_limit(), &[]));
        let asks_reference = chunk.iter().any(|(_, (_, answer, _))| matches!(answer, Answer::OfReference));
        let answers = problem
            .reference
            .as_ref()
            .filter(|_| asks_reference)
            .map(|reference| reference.answer_many(&inputs[..outputs.len()]))
            .unwrap_or_default();
        let is_right = |nth: usize, output: &[u8]| {
            let (input, answer, comparison) = chunk[nth].1;
            let is_same = |expected: &[u8]| {
                matches!(comparison.compare(input, expected, output), Ok(Match::Same))
                    || problem.layout == crate::LayoutPolicy::Ignore
                        && matches!(comparison.compare(input, expected, output), Ok(Match::OtherLayout))
            };
            match (answer, answers.get(nth)) {
                (Answer::Known(expected), _) => is_same(expected),
                (Answer::OfReference, Some(expected)) => is_same(expected),
                (Answer::OfReference, None) => problem.answer(input).is_ok_and(|expected| is_same(&expected)),
                (Answer::Unknown, _) => true,
            }
        };
        let right = outputs.iter().enumerate().take_while(|(nth, output)| is_right(*nth, output));
        right.map(|(nth, _)| chunk[nth].0).collect::<Vec<_>>()
    });
    let mut passes = vec![false; cases.len()];
    passed.collect::<Vec<_>>().into_iter().for_each(|index| passes[index] = true);
    passes
}
