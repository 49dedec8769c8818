//! Holding a stored test against the trusted solution.

use crate::compare::Match;
use crate::error::JudgeError;
use crate::problem::Problem;
use crate::test::{ReferenceRun, Test};

impl Test {
    pub(crate) fn reference_run(&self, problem: &Problem) -> &ReferenceRun {
        self.reference_run.get_or_init(|| self.run_reference(problem).unwrap_or(ReferenceRun::NoObjection))
    }

    fn run_reference(&self, problem: &Problem) -> Option<ReferenceRun> {
        if self.is_generated {
            return None;
        }
        let input = self.input.text().ok()?.into_bytes();
        let output = match problem.reference.as_ref()?.attempt(&input) {
            Ok(output) => output,
            Err(error @ JudgeError::Program { .. }) if !error.is_slow_reference() => {
                return Some(ReferenceRun::Crashes);
            }
            Err(_) => return None,
        };
        let answer = self.answer.text().ok()?.into_bytes();
        let matched = problem.rules_of(self).comparison.compare(&input, &answer, &output).ok()?;
        (matched != Match::Same).then_some(ReferenceRun::Prints(output))
    }
}
