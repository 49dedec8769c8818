//! Settling most of a class's small tests from one start of each program.
//!
//! A wrong Python or Java program fails dozens of generated tests, and starting it anew for each is most
//! of the time that a class takes. So its warm failures count, once ordinary runs have repeated a sample
//! of them exactly. The teacher's own tests never fail on a warm run.

use gabarito_runner::WarmRun;

use super::warm;
use crate::compare::Match;
use crate::problem::Test;
use crate::solution::Solution;
use crate::verdict::Verdict;

/// The verdict on each of these tests, or `None` for one that needs an ordinary run.
pub(super) fn verdicts(solution: &Solution<'_>, tests: &[Test]) -> Vec<Option<Verdict>> {
    let small = tests.iter().enumerate().filter_map(|(index, test)| {
        (test.input.size().max(test.answer.size()) <= warm::MOST_BYTES as u64).then_some(())?;
        Some((index, test.input.text().ok()?, test.answer.text().ok()?))
    });
    let (mut verdicts, mut failures) = (vec![None; tests.len()], Vec::new());
    // One batch after another: the other cores have other students.
    for batch in small.collect::<Vec<_>>().chunks(warm::MOST_AT_ONCE) {
        let inputs: Vec<&[u8]> = batch.iter().map(|(_, input, _)| input.as_bytes()).collect();
        for ((index, input, answer), run) in batch.iter().zip(warm::run(solution, &inputs)) {
            let (test, comparison) = (&tests[*index], &solution.problem.rules_of(&tests[*index]).comparison);
            let verdict = match &run {
                WarmRun::Raised => Verdict::RuntimeError,
                WarmRun::Printed(output) => match comparison.compare(input.as_bytes(), answer.as_bytes(), output) {
                    Ok(Match::Different(_)) => Verdict::WrongAnswer,
                    Ok(matched) if warm::is_perfect(solution, &matched) => Verdict::Accepted,
                    _ => continue,
                },
            };
            // A test whose bytes are not its text may pass in the other form.
            let is_plain = || {
                [(&test.input, input), (&test.answer, answer)]
                    .iter()
                    .all(|(blob, text)| blob.bytes().is_ok_and(|bytes| *bytes == *text.as_bytes()))
            };
            if verdict == Verdict::Accepted {
                verdicts[*index] = Some(verdict);
            } else if test.is_generated && solution.program.language().starts_slowly && is_plain() {
                failures.push((*index, verdict, run));
            }
        }
    }
    for verdict in [Verdict::WrongAnswer, Verdict::RuntimeError] {
        let alike: Vec<_> = failures.iter().filter(|(_, own, _)| *own == verdict).collect();
        let repeats = |nth: usize| {
            let (index, _, run) = alike[nth];
            solution.attempt_test(&tests[*index], solution.time_limit()).is_ok_and(|trial| {
                trial.verdict == verdict
                    && (*run == WarmRun::Raised || *run == WarmRun::Printed(trial.execution.stdout))
            })
        };
        if alike.len() > 4 && [0, alike.len() / 2, alike.len() - 1].into_iter().all(repeats) {
            alike.iter().for_each(|(index, ..)| verdicts[*index] = Some(verdict));
        }
    }
    verdicts
}
