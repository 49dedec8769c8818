//! Passing many small inputs from one start of each program. In a search, a warm run only ever vouches
//! for a pass: anything else is left to an ordinary run.

use gabarito_runner::WarmRun;
use rayon::prelude::*;

use crate::compare::{Comparison, LayoutPolicy, Match};
use crate::solution::Solution;

/// A larger input takes longer to solve than a program takes to start.
pub(super) const MOST_BYTES: usize = 32 << 10;
pub(super) const MOST_AT_ONCE: usize = 64;
/// With fewer inputs, the driver's own start is not repaid.
const FEWEST_AT_ONCE: usize = 4;

/// What an input's output is held against.
#[derive(Clone, Copy)]
pub(super) enum Answer<'a> {
    Known(&'a [u8]),
    OfReference,
    /// Any clean end passes.
    Unknown,
}

/// The solution's runs on the first few of these inputs.
pub(super) fn run(solution: &Solution<'_>, inputs: &[&[u8]]) -> Vec<WarmRun> {
    let (problem, program) = (solution.problem, &solution.program);
    if inputs.len() < FEWEST_AT_ONCE
        || problem.is_interactive()
        || !problem.included.files(program.language()).is_empty()
    {
        return Vec::new();
    }
    solution.executor.run_warm(program, inputs, solution.limits(solution.time_limit(), &[]))
}

/// Whether an output that matches in this way leaves nothing to say.
pub(super) fn is_perfect(solution: &Solution<'_>, matched: &Match) -> bool {
    *matched == Match::Same || *matched == Match::OtherLayout && solution.problem.layout == LayoutPolicy::Ignore
}

/// Which of these inputs pass perfectly. `None` stands for one that is not to be tried.
pub(super) fn passes(solution: &Solution<'_>, cases: &[Option<(&[u8], Answer<'_>, &Comparison)>]) -> Vec<bool> {
    let problem = solution.problem;
    let small = cases.iter().enumerate().filter_map(|(index, case)| Some((index, (*case)?)));
    let small: Vec<_> = small.filter(|(_, (input, ..))| input.len() <= MOST_BYTES).collect();
    let size = small.len().div_ceil(rayon::current_num_threads()).clamp(8, MOST_AT_ONCE);
    let passed = small.par_chunks(size).flat_map_iter(|chunk| {
        let inputs: Vec<&[u8]> = chunk.iter().map(|(_, (input, ..))| *input).collect();
        let outputs: Vec<_> = run(solution, &inputs).into_iter().map_while(WarmRun::into_output).collect();
        let asks_reference = chunk.iter().any(|(_, (_, answer, _))| matches!(answer, Answer::OfReference));
        let answers = problem
            .reference
            .as_ref()
            .filter(|_| asks_reference && !outputs.is_empty())
            .map(|reference| reference.answer_many(&inputs[..outputs.len()]))
            .unwrap_or_default();
        let is_right = |nth: usize, output: &[u8]| {
            let (input, answer, comparison) = chunk[nth].1;
            let is_same = |expected: &[u8]| {
                comparison.compare(input, expected, output).is_ok_and(|matched| is_perfect(solution, &matched))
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
