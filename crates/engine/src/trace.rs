//! Recording a solution's run, line by line.

use std::path::PathBuf;
use std::time::Duration;

use gabarito_diagnosis::{Level, diagnose};
use gabarito_judge::{Budget, Check, Events, JudgeError, Outcome, Role, Sink, Verdict};
use gabarito_message::{Localize, msg};
use gabarito_runner::{BuildError, Sources};
use gabarito_trace::{Recording, record};

use crate::cancel::until_cancelled;
use crate::error::Error;
use crate::problem::Problem;

impl Problem {
    /// Records the run on `input`, or else on the smallest failing input, or else on the first test.
    pub fn trace(&self, solution: &[PathBuf], input: Option<&[u8]>, sink: &dyn Sink) -> Result<Recording, Error> {
        let events = Events::new(sink);
        until_cancelled(&self.runner, &events, || self.record(solution, input, &events))?
    }

    fn record(&self, solution: &[PathBuf], input: Option<&[u8]>, events: &Events<'_>) -> Result<Recording, Error> {
        let sources = Sources::gather(solution).map_err(|error| JudgeError::Sources(Role::Solution, error))?;
        let check =
            Check { shrinking: Budget::Clock(Duration::from_secs(10)), is_awaited: true, ..self.usual_check(events) };
        let given = input.map(|input| self.given_input(input));
        let (sources, judgement) = self.judge_fairly(&sources, |sources| match &given {
            Some(input) => check.one_input(sources, input),
            None => check.search(sources),
        });
        let failure = match (&judgement.outcome, &judgement.suspect) {
            (Outcome::NotJudged(error), _) => return Err(error.to_message().into()),
            (Outcome::DoesNotCompile(said), _) => return Err(BuildError::Rejected(said.clone()).to_message().into()),
            (_, Some(suspect)) => Some(&suspect.failure),
            (Outcome::Failed(failure), None) => Some(&**failure),
            _ => None,
        };
        let first_test = check.problem.visible_tests().into_iter().chain(&check.problem.doubtful).next();
        let other = given.as_ref().or(first_test.map(|test| &test.input));
        let input = match failure {
            Some(failure) => failure.trial.input.clone(),
            None => other
                .ok_or_else(|| {
                    msg!(
                        "no input breaks the program; give one with --input",
                        "nenhuma entrada quebra o programa; indique uma com --input"
                    )
                })?
                .text()?
                .into_bytes(),
        };
        let mut recording = record(judgement.solution.as_ref().expect("it was judged"), &input, failure)?;
        // An overrun that neither crashes nor prints has no step to open at.
        if failure.map_or(given.is_some(), |failure| failure.trial.verdict == Verdict::Accepted) {
            let findings = diagnose(&check, &sources, &judgement, Some(&input)).findings.into_iter();
            let defects = findings.filter(|finding| finding.level != Level::Note && finding.location.is_some());
            recording.notes.extend(defects.take(1).map(|finding| finding.to_message()));
        }
        if failure.is_none() && given.is_none() {
            recording.notes.push(msg!(
                "No input tried breaks the program, so this is its run on the first test.",
                "Nenhuma entrada testada quebra o programa, então esta é a execução dele no primeiro teste."
            ));
        } else if let Some(suspect) = &judgement.suspect
            && suspect.failure.origin.test_name().is_none()
            && given.is_none()
            && check.problem.rules.validators.is_empty()
        {
            recording.notes.push(msg!(
                "This input is a guess: see whether the statement allows it.",
                "Esta entrada é um palpite: veja se o enunciado a permite."
            ));
        }
        Ok(recording)
    }
}
