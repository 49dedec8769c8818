//! From the first failure to the smallest, without ever leaving the valid inputs.

use std::time::{Duration, Instant};

use super::{Check, Failure, Found, Origin, Progress, Shrinking};
use crate::compare::Likeness;
use crate::{Cause, Contestant, Fault, Trial, Verdict, shrink};

/// Up to this many bytes, running out of time means an endless loop far more often than slowness.
const TINY_INPUT: usize = 512;

impl Check<'_> {
    pub(super) fn explain(
        &self,
        contestant: &Contestant<'_>,
        found: Found<'_>,
        budget: Duration,
    ) -> Result<Failure, Fault> {
        let input = &found.trial.input;
        let original_size = (input.split_inclusive(|&byte| byte == b'\n').count(), input.len());
        let (smaller, shrinking) = match self.obstacle(&found, budget) {
            Some(obstacle) => (None, obstacle),
            None => self.reduce(contestant, &found, budget)?,
        };
        let trial = smaller.unwrap_or(found.trial);
        let cause = contestant.cause(&trial, &found.rules.comparison);
        let may_be_memory_error = matches!(trial.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && !matches!(cause, Cause::Tasks | Cause::ExitCode { output_is_right: true, .. });
        let sanitizer = may_be_memory_error.then(|| contestant.sanitize(&trial.input)).flatten();
        Ok(Failure { trial, cause, sanitizer, origin: found.origin, original_size, shrinking })
    }

    /// Why the failure cannot be shrunk, if it cannot.
    fn obstacle(&self, found: &Found<'_>, budget: Duration) -> Option<Shrinking> {
        let (problem, trial) = (self.problem, &found.trial);
        if budget.is_zero() {
            return Some(Shrinking::Skipped);
        } else if found.rules.validators.is_empty() {
            return Some(Shrinking::NeedsValidator);
        } else if let Err(fault) = problem.check_reference() {
            return Some(if matches!(fault, Fault::NoReference) {
                Shrinking::NeedsReference
            } else {
                Shrinking::Untrusted
            });
        } else if matches!(found.origin, Origin::Generated(_)) {
            return None;
        }
        let reference_passes = match problem.answer(&trial.input) {
            Ok(answer) => matches!(
                found.rules.comparison.compare(&trial.input, &trial.expected, &answer),
                Ok(Likeness::Same | Likeness::OtherLayout | Likeness::OtherEncoding)
            ),
            Err(fault) => fault.is_slow_reference(),
        };
        (!reference_passes || !matches!(found.rules.rejection(&trial.input), Ok(None))).then_some(Shrinking::Untrusted)
    }

    fn reduce(
        &self,
        contestant: &Contestant<'_>,
        found: &Found<'_>,
        budget: Duration,
    ) -> Result<(Option<Trial>, Shrinking), Fault> {
        let (problem, first) = (self.problem, &found.trial);
        let limit = contestant.time_limit();
        let time = match first.verdict {
            // Waiting out the whole limit at every step would use up the budget.
            Verdict::TimeLimit if first.input.len() <= TINY_INPUT => limit / 10,
            // An input that only just fails might pass when the user tries it.
            Verdict::TimeLimit => limit * 3 / 2,
            _ => limit,
        };
        let mut steps: Vec<Trial> = Vec::new();
        let is_valid = |input: &[u8]| matches!(found.rules.rejection(input), Ok(None));
        let fails = |input: &[u8]| {
            let trial = problem
                .answer(input)
                .and_then(|expected| contestant.attempt(input, &expected, &found.rules.comparison, time, false));
            let Some(trial) = trial.ok().filter(|trial| trial.fails_like(first)) else { return false };
            // A checker may want more in its answer file than the reference prints.
            if !matches!(found.rules.comparison.compare(input, &trial.expected, &trial.expected), Ok(Likeness::Same)) {
                return false;
            }
            (self.progress)(Progress::Shrinking(input.len()));
            if time >= limit {
                steps.clear();
            }
            steps.push(trial);
            true
        };
        (self.progress)(Progress::Shrinking(first.input.len()));
        let sample = problem.tests.iter().find(|test| test.is_example).and_then(|test| test.input.text().ok());
        let shrunk = shrink(&first.input, &sample.unwrap_or_default(), Instant::now() + budget, is_valid, fails);
        let shrinking = if shrunk.is_finished { Shrinking::Finished } else { Shrinking::OutOfTime };
        if first.verdict != Verdict::TimeLimit {
            return Ok((steps.pop(), shrinking));
        }
        // The smallest step must fail under the real limit too; failing that, earlier ones are tried.
        while let Some(step) = steps.pop() {
            let confirmed = contestant.confirmed(step, &found.rules.comparison)?;
            if confirmed.fails_like(first) {
                return Ok((Some(confirmed), shrinking));
            }
            steps.truncate(steps.len() / 2);
        }
        Ok((None, shrinking))
    }
}
