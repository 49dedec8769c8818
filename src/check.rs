//! Checking one solution.

use std::path::PathBuf;
use std::time::Duration;

use gabarito_diagnosis::diagnose;
use gabarito_judge::{Budget, Check, Events, JudgeError, Role, Sink};
use gabarito_runner::Sources;

use crate::error::Error;
use crate::problem::Problem;
use crate::report::Report;

/// What to try a solution on.
#[derive(Clone, Debug)]
pub struct CheckOptions {
    /// This one input, in place of a search.
    pub input: Option<Vec<u8>>,
    /// How many inputs to generate, if not the usual number.
    pub runs: Option<usize>,
    /// The most time to spend shrinking.
    pub shrink_time: Duration,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { input: None, runs: None, shrink_time: Duration::from_secs(10) }
    }
}

impl Problem {
    /// Judges the one program in these files and folders, shrinks its first failure, and looks for the cause.
    pub fn check(&self, solution: &[PathBuf], options: &CheckOptions, sink: &dyn Sink) -> Report {
        let sources = match Sources::gather(solution) {
            Ok(sources) => sources,
            Err(error) => return Error::from(JudgeError::Sources(Role::Solution, error)).into(),
        };
        let events = Events::new(sink);
        let check =
            Check { runs: options.runs, shrinking: Budget::Clock(options.shrink_time), ..self.usual_check(&events) };
        let judgement = match &options.input {
            Some(input) => check.one_input(&sources, &input.clone().into()),
            None => check.search(&sources),
        };
        let diagnosis = diagnose(&check, &sources, &judgement, options.input.as_deref());
        if events.is_cancelled() { Error::Cancelled.into() } else { Report::new(check.problem, &judgement, diagnosis) }
    }
}
