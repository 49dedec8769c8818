//! The tests that a whole class gets.

use std::sync::Arc;

use gabarito_format::InputId;
use gabarito_message::Localize;

use super::settings::Check;
use crate::error::{JudgeError, Role};
use crate::hidden::HiddenInputs;
use crate::parallel;
use crate::test::Test;

/// How many generated inputs a suite has, unless told otherwise.
const USUAL_RUNS: usize = 40;

/// The tests that a whole class gets.
#[derive(Clone, Default)]
pub struct Suite {
    /// The stored ones, and then the generated ones that the reference answered.
    pub tests: Vec<Test>,
    /// The generated inputs that were too much for the reference.
    pub unanswered: Vec<Unanswered>,
    pub(super) hidden_inputs: Arc<HiddenInputs>,
}

/// An input with no answer. A crash or a limit on it fails a test, and a clean end counts for nothing.
#[derive(Clone)]
pub struct Unanswered {
    /// Its number among the generated ones, from 1.
    pub number: usize,
    pub(super) input: Vec<u8>,
    pub(super) is_hidden: bool,
}

impl Unanswered {
    /// What messages call it.
    pub fn name(&self) -> String {
        generated_name(self.number)
    }
}

impl Suite {
    /// Just these tests.
    pub fn of(tests: Vec<Test>) -> Self {
        Self { tests, ..Self::default() }
    }

    /// Whether students may not see this input.
    pub fn hides(&self, input: &[u8]) -> bool {
        self.hidden_inputs.contains(input)
    }
}

fn generated_name(number: usize) -> String {
    format!("g{number}")
}

enum Generated {
    Answered(Box<Test>),
    /// With what stopped the reference.
    Unanswered(Unanswered, JudgeError),
}

impl Check<'_> {
    /// The stored tests, then generated ones from small to large.
    pub fn suite(&self) -> Result<Suite, JudgeError> {
        let mut suite = Suite::of(self.problem.tests_in_order().into_iter().cloned().collect());
        let count = self.generated_count()?;
        if count > 0 {
            self.problem.check_format()?;
        }
        let mut why_none = JudgeError::NothingToRun;
        for generated in parallel::until(count, |index| self.generate_for_suite(index, count), Result::is_err) {
            match generated {
                Ok(Generated::Answered(test)) => suite.tests.push(*test),
                Ok(Generated::Unanswered(input, error)) => {
                    suite.unanswered.push(input);
                    why_none = error;
                }
                Err(error @ JudgeError::UnusableAnswer) if !suite.tests.is_empty() => {
                    self.events.warn(error.to_message())?;
                }
                Err(error) => return Err(error),
            }
        }
        if suite.tests.is_empty() {
            return Err(why_none);
        }
        let mut hidden_inputs = HiddenInputs::default();
        for test in suite.tests.iter().filter(|test| test.is_hidden) {
            hidden_inputs.add(&test.input);
        }
        Ok(Suite { hidden_inputs: Arc::new(hidden_inputs), ..suite })
    }

    fn generated_count(&self) -> Result<usize, JudgeError> {
        let problem = self.problem;
        // Tests that no group counts could only confuse.
        let are_counted = problem
            .scheme
            .as_ref()
            .is_none_or(|scheme| scheme.lacks_points || scheme.root.groups.iter().any(|group| group.has_generated));
        if problem.generator.is_none() || !are_counted {
            return Ok(0);
        }
        match problem.check_reference() {
            Ok(()) => Ok(self.runs.unwrap_or(USUAL_RUNS)),
            Err(JudgeError::NoReference) if !problem.tests.is_empty() => Ok(0),
            // Going on with the stored tests alone would change every score.
            Err(error) => Err(error),
        }
    }

    fn generate_for_suite(&self, index: usize, count: usize) -> Result<Generated, JudgeError> {
        let input = self.valid_input(index, count)?;
        match self.answered(index, input.clone()) {
            Ok(test) => {
                self.problem.audit_reference(&input)?;
                Ok(Generated::Answered(Box::new(test)))
            }
            Err(error) if error.is_slow_reference() => {
                let is_hidden = self.is_hidden(&input);
                Ok(Generated::Unanswered(Unanswered { number: index + 1, input, is_hidden }, error))
            }
            Err(error) => Err(error),
        }
    }

    /// One of `count` generated tests, which grow with `index`.
    pub fn generated_test(&self, index: usize, count: usize) -> Result<Test, JudgeError> {
        self.answered(index, self.valid_input(index, count)?)
    }

    fn valid_input(&self, index: usize, count: usize) -> Result<Vec<u8>, JudgeError> {
        let input = self.problem.generate(InputId { seed: self.seed, index, count })?;
        match self.problem.rules.rejection(&input)? {
            Some(rejection) => Err(JudgeError::InvalidInput(Role::Generator, rejection)),
            None => Ok(input),
        }
    }

    fn answered(&self, index: usize, input: Vec<u8>) -> Result<Test, JudgeError> {
        let answer = self.problem.expected(&input, &self.problem.rules.comparison)?;
        let is_hidden = self.is_hidden(&input);
        Ok(Test { is_generated: true, is_hidden, ..Test::new(generated_name(index + 1), input.into(), answer.into()) })
    }

    /// Whether students may not see this generated input: its group is hidden, or it happens to be a hidden test.
    fn is_hidden(&self, input: &[u8]) -> bool {
        let mut groups = self.problem.scheme.iter().flat_map(|scheme| &scheme.root.groups);
        groups.any(|group| group.has_generated && group.is_hidden) || self.problem.hidden_inputs().contains(input)
    }
}
