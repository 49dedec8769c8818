//! What the runs have shown, and whether a stored test is to be believed.

use std::sync::Arc;

use super::judgement::Origin;
use crate::compare::Match;
use crate::error::JudgeError;
use crate::hidden::HiddenInputs;
use crate::problem::Problem;
use crate::proof::InputSource;
use crate::rules::Rules;
use crate::test::{ReferenceRun, Test};
use crate::trial::Trial;
use crate::verdict::Verdict;

/// A run worth keeping, and where its input came from.
pub(super) struct Found {
    pub trial: Trial,
    pub origin: Origin,
    pub input_source: InputSource,
    pub rules: Rules,
    /// The test that was run, if it was one.
    pub test: Option<Test>,
    /// What it must not be shrunk to, besides the problem's own hidden tests.
    pub hidden_inputs: Arc<HiddenInputs>,
}

impl Found {
    /// A run on an input that is no test.
    pub fn new(trial: Trial, origin: Origin, rules: &Rules) -> Self {
        let input_source = if origin == Origin::Guessed { InputSource::Guessed } else { rules.new_input_source() };
        Self { trial, origin, input_source, rules: rules.clone(), test: None, hidden_inputs: Arc::default() }
    }

    pub fn on_test(trial: Trial, test: &Test, problem: &Problem) -> Self {
        let found = Self::new(trial, Origin::of(test), problem.rules_of(test));
        Self { input_source: InputSource::Test, test: Some(test.clone()), ..found }
    }

    /// Refuses to blame a solution for a stored test that the reference fails in the same way.
    pub fn rule_out_test(&self, problem: &Problem) -> Result<(), JudgeError> {
        let Some(test) = &self.test else { return Ok(()) };
        let trial = &self.trial;
        let differ = |answer: &[u8], output: &[u8]| {
            let matched = self.rules.comparison.compare(&trial.input, answer, output).ok()?;
            Some(matches!(matched, Match::Different(_)))
        };
        let is_shared = match trial.verdict {
            Verdict::WrongAnswer => match test.reference_run(problem) {
                ReferenceRun::Prints(output) => {
                    differ(trial.expected.text(), output) == Some(true)
                        && differ(output, &trial.execution.stdout) == Some(false)
                }
                _ => false,
            },
            Verdict::RuntimeError => {
                matches!(test.reference_run(problem), ReferenceRun::Crashes)
                    && matches!(self.rules.rejection(&trial.input), Ok(Some(_)))
            }
            _ => false,
        };
        if is_shared { Err(JudgeError::DisputedTest(test.name.clone())) } else { Ok(()) }
    }

    fn has_layout_of_reference(&self, problem: &Problem) -> bool {
        let run = self.test.as_ref().map(|test| test.reference_run(problem));
        matches!(run, Some(ReferenceRun::Prints(output)) if *output == self.trial.execution.stdout)
    }
}

/// What the runs so far have shown.
#[derive(Default)]
pub(super) struct Evidence {
    pub failure: Option<Found>,
    pub layout: Option<Found>,
    pub adds_final_blank_line: bool,
    /// The verdict on the tests that students may not see, if they did not all pass.
    pub hidden: Option<Verdict>,
}

impl Evidence {
    /// Keeps the first failure and the first fault of layout. Returns the run's verdict, which is
    /// no presentation error if the reference lays its output out in the same way.
    pub fn add(&mut self, problem: &Problem, mut found: Found) -> Verdict {
        if found.trial.verdict == Verdict::PresentationError && found.has_layout_of_reference(problem) {
            found.trial.verdict = Verdict::Accepted;
        }
        let verdict = found.trial.verdict;
        if verdict.is_worse_than_layout() {
            self.failure.get_or_insert(found);
        } else if found.trial.matched.has_layout_fault(problem.layout) {
            self.add_layout_fault(problem, found);
        }
        verdict
    }

    fn add_layout_fault(&mut self, problem: &Problem, found: Found) {
        if problem.allows_final_blank_line && found.trial.adds_final_blank_line() {
            self.adds_final_blank_line = true;
        } else if self.layout.as_ref().is_none_or(|kept| kept.trial.verdict < found.trial.verdict) {
            self.layout = Some(found);
        }
    }
}
