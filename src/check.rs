//! Checking one solution.

use std::path::PathBuf;
use std::time::Duration;

use gabarito_diagnosis::{diagnose, without_prompts};
use gabarito_judge::{Budget, Check, Events, JudgeError, Judgement, Role, Sink, Verdict};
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
    /// Where prompts are ignored, judges the program without them. If it passes only as it is, they were no prompts.
    pub(crate) fn with_or_without_prompts<'a>(
        &self,
        sources: &Sources,
        judge: impl Fn(&Sources) -> Judgement<'a>,
    ) -> (Sources, Judgement<'a>) {
        let problem = &self.package.problem;
        let Some(bare) = problem.ignores_prompts.then(|| without_prompts(sources, problem)).flatten() else {
            return (sources.clone(), judge(sources));
        };
        let without = judge(&bare);
        let with = (without.outcome.verdict() != Verdict::Accepted).then(|| judge(sources));
        match with.filter(|with| {
            with.outcome.verdict() == Verdict::Accepted || without.outcome.verdict() == Verdict::CompileError
        }) {
            Some(with) => (sources.clone(), with),
            None => (bare, without),
        }
    }

    /// Judges the one program in these files and folders, shrinks its first failure, and looks for the cause.
    pub fn check(&self, solution: &[PathBuf], options: &CheckOptions, sink: &dyn Sink) -> Report {
        let sources = match Sources::gather(solution) {
            Ok(sources) => sources,
            Err(error) => return Error::from(JudgeError::Sources(Role::Solution, error)).into(),
        };
        let events = Events::new(sink);
        let check =
            Check { runs: options.runs, shrinking: Budget::Clock(options.shrink_time), ..self.usual_check(&events) };
        let (sources, judgement) = self.with_or_without_prompts(&sources, |sources| match &options.input {
            Some(input) => check.one_input(sources, &input.clone().into()),
            None => check.search(sources),
        });
        let diagnosis = diagnose(&check, &sources, &judgement, options.input.as_deref());
        if events.is_cancelled() { Error::Cancelled.into() } else { Report::new(check.problem, &judgement, diagnosis) }
    }
}
