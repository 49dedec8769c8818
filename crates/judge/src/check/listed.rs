//! Running every test of a short list, to show each one's output. A search stops at the first that fails.

use gabarito_runner::Sources;

use super::evidence::Evidence;
use super::judgement::Judgement;
use super::settings::Check;
use crate::error::JudgeError;
use crate::solution::Solution;
use crate::test::Test;
use crate::trial::Trial;
use crate::untrusted::Answered;
use crate::verdict::Verdict;

/// One test of the list.
#[derive(Clone, Copy)]
pub enum Listed<'t> {
    /// One of the problem's, doubtful or not.
    Stored(&'t Test),
    /// One of the student's.
    Own(&'t Answered),
}

impl<'a> Check<'a> {
    /// The judgement has the runs, and no verdict of its own. They end at the first that meets a limit, since each of
    /// the others might take as long.
    pub fn run_listed(&self, sources: &Sources, tests: &[Listed<'_>]) -> Judgement<'a> {
        self.judge(sources, |solution, judgement| {
            for &test in tests {
                let trial = self.run_one_listed(solution, test)?;
                let is_limit = trial.verdict.is_limit();
                judgement.listed.push(trial);
                if is_limit || self.events.is_cancelled() {
                    break;
                }
            }
            Ok(Evidence::default())
        })
    }

    fn run_one_listed(&self, solution: &Solution<'_>, test: Listed<'_>) -> Result<Trial, JudgeError> {
        match test {
            Listed::Stored(test) => solution.attempt_test(test, solution.usual_timing()),
            Listed::Own(own) if own.answer.is_some() => {
                let (trial, goes_against) = self.run_answered(solution, own)?;
                Ok(if goes_against { trial } else { Trial { verdict: Verdict::Accepted, ..trial } })
            }
            Listed::Own(own) => {
                // The reference need not know what to make of an input that is still being typed.
                let expected = self.expected_of_given(&own.input).unwrap_or(crate::expected::Expected::Unknown);
                solution.attempt(&own.input, &expected, &self.problem.rules, solution.usual_timing())
            }
        }
    }
}
