//! What the runs have shown, and whether a stored test is to be believed.

use super::judgement::Origin;
use crate::compare::Match;
use crate::error::JudgeError;
use crate::problem::{Problem, Rules};
use crate::trial::Trial;
use crate::verdict::Verdict;

/// A run worth keeping, and where its input came from.
pub(super) struct Found<'a> {
    pub trial: Trial,
    pub origin: Origin,
    pub rules: &'a Rules,
}

impl Found<'_> {
    /// The name of the stored test, and the reference's output on it.
    fn second_opinion(&self, problem: &Problem) -> Option<(&str, Result<Vec<u8>, JudgeError>)> {
        Some((self.origin.test_name()?, problem.reference.as_ref()?.attempt(&self.trial.input)))
    }

    /// Refuses to blame a solution for a stored test that the reference fails in the same way.
    pub fn rule_out_test(&self, problem: &Problem) -> Result<(), JudgeError> {
        let trial = &self.trial;
        let may_be_shared = match trial.verdict {
            Verdict::WrongAnswer => true,
            Verdict::RuntimeError => matches!(self.rules.rejection(&trial.input), Ok(Some(_))),
            _ => false,
        };
        let Some((name, output)) = may_be_shared.then(|| self.second_opinion(problem)).flatten() else { return Ok(()) };
        let is_shared = match output {
            Ok(output) => {
                let differ = |answer: &[u8], output: &[u8]| {
                    let matched = self.rules.comparison.compare(&trial.input, answer, output);
                    matched.map(|matched| matches!(matched, Match::Different(_)))
                };
                trial.verdict == Verdict::WrongAnswer
                    && matches!(differ(&trial.expected, &output), Ok(true))
                    && matches!(differ(&output, &trial.execution.stdout), Ok(false))
            }
            Err(error @ JudgeError::Program { .. }) => {
                trial.verdict == Verdict::RuntimeError && !error.is_slow_reference()
            }
            Err(_) => false,
        };
        if is_shared { Err(JudgeError::DisputedTest(name.into())) } else { Ok(()) }
    }
}

/// What the runs so far have shown.
#[derive(Default)]
pub(super) struct Evidence<'a> {
    pub failure: Option<Found<'a>>,
    pub layout: Option<Found<'a>>,
    pub adds_final_blank_line: bool,
    /// The verdict on the tests that students may not see, if they did not all pass.
    pub hidden: Option<Verdict>,
}

impl<'a> Evidence<'a> {
    /// Keeps the first failure and the first fault of layout. Returns the run's verdict, which is
    /// no presentation error if the reference lays its output out in the same way.
    pub fn add(&mut self, problem: &Problem, mut found: Found<'a>) -> Verdict {
        let has_error = self.layout.as_ref().is_some_and(|kept| kept.trial.verdict == Verdict::PresentationError);
        if found.trial.verdict == Verdict::PresentationError
            && !has_error
            && let Some((_, Ok(output))) = found.second_opinion(problem)
            && output == found.trial.execution.stdout
        {
            found.trial.verdict = Verdict::Accepted;
        }
        let verdict = found.trial.verdict;
        if verdict.is_worse_than_layout() {
            self.failure.get_or_insert(found);
        } else if !found.trial.matched.has_layout_fault(problem.layout) {
        } else if problem.allows_final_blank_line && found.trial.adds_final_blank_line() {
            self.adds_final_blank_line = true;
        } else if self.layout.is_none() || verdict == Verdict::PresentationError && !has_error {
            self.layout = Some(found);
        }
        verdict
    }
}
