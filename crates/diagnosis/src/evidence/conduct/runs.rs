//! Running a copy that watches the program.

use gabarito_judge::Test;
use gabarito_runner::{Execution, Limits, Program, regex};

use crate::evidence::subject::Subject;

/// Of more tests, the smallest and the largest are run.
const MAX_TESTS: usize = 24;
/// A watching copy is slower, and is not optimised.
const SLOWDOWN: u32 = 5;
const GENERATED: [usize; 3] = [10, 30, 60];

pub(super) fn tests(subject: &Subject<'_>) -> Vec<Test> {
    let problem = subject.check.problem;
    let mut tests: Vec<Test> = problem.tests_in_order().into_iter().cloned().collect();
    if tests.len() > MAX_TESTS {
        tests.drain(MAX_TESTS - 4..tests.len() - 4);
    }
    if crate::evidence::inputs::may_generate(subject.check) {
        tests.extend(GENERATED.into_iter().filter_map(|index| subject.check.generated_test(index, 100).ok()));
    }
    tests
}

pub(super) fn run(subject: &Subject<'_>, copy: &Program, test: &Test) -> Option<Execution> {
    let usual = subject.limits();
    let limits = Limits { time: subject.solution.time_limit() * SLOWDOWN, memory: 2 * usual.memory, ..usual };
    subject.run_within(limits, copy, test.input.text().ok()?.as_bytes(), &[])
}

/// What follows `gabarito-saw` in the copy's last words on standard error.
pub(super) fn seen(execution: &Execution) -> Option<String> {
    Some(regex!(r"gabarito-saw (.*)\s*\z").captures(&execution.stderr_text())?[1].trim().to_owned())
}
