//! From the first failure to the smallest, without ever leaving the valid inputs.

use std::cell::Cell;
use std::time::{Duration, Instant};

use gabarito_format::InputId;
use gabarito_format::infer::normalised;

use super::evidence::Found;
use super::judgement::{Failure, Origin, Shrinking};
use super::mutations::mutated;
use super::settings::{Budget, Check};
use crate::compare::Match;
use crate::error::JudgeError;
use crate::events::Event;
use crate::expected::Expected;
use crate::problem::tidied;
use crate::proof::InputSource;
use crate::shrink::shrink;
use crate::solution::{Solution, Timing};
use crate::trial::Trial;
use crate::verdict::Verdict;

/// Up to this many bytes, running out of time means an endless loop far more often than slowness.
const TINY_INPUT: usize = 512;

/// An input of this many bytes is small enough, even if it is not the smallest.
const READ_AT_A_GLANCE: usize = 100;
const HUGE_INPUT: usize = 8 << 10;
const MOST_MUTATIONS: usize = 3000;

/// Estimates, for a [`Budget::Estimated`].
const PER_BYTE: Duration = Duration::from_nanos(20);
const QUICK_START: Duration = Duration::from_millis(2);
const SLOW_START: Duration = Duration::from_millis(30);

impl Check<'_> {
    pub(super) fn reduce(&self, solution: &Solution<'_>, found: Found) -> Result<Failure, JudgeError> {
        let input = &found.trial.input;
        let original_size = (input.split_inclusive(|&byte| byte == b'\n').count(), input.len());
        let (mut smaller, mut shrinking) = match self.starting_point(&found) {
            Ok(start) => self.shrink_from(solution, &found, &start)?,
            Err(obstacle) => (None, obstacle),
        };
        let is_answered_by_defect =
            |trial: &mut Trial| trial.expected.known().is_some() && self.problem.audit_reference(&trial.input).is_err();
        if smaller.take_if(is_answered_by_defect).is_some() {
            shrinking = Shrinking::Untrusted;
        }
        let rules = solution.own_rules(&found.rules).clone();
        Ok(Failure { trial: smaller.unwrap_or(found.trial), rules, origin: found.origin, original_size, shrinking })
    }

    /// The valid input to shrink, or why there is none.
    fn starting_point(&self, found: &Found) -> Result<Vec<u8>, Shrinking> {
        let (problem, trial) = (self.problem, &found.trial);
        let is_fixed = problem.is_interactive() || problem.included.has_setups();
        if self.shrinking == Budget::NONE || found.input_source == InputSource::Doubtful || is_fixed {
            return Err(Shrinking::Skipped);
        } else if found.rules.validators.is_empty() {
            return Err(Shrinking::NeedsValidator);
        }
        let is_answered = match problem.check_reference() {
            Err(JudgeError::NoReference) if trial.needs_no_answer() => false,
            Err(JudgeError::NoReference) => return Err(Shrinking::NeedsReference),
            Err(_) => return Err(Shrinking::Untrusted),
            Ok(()) => true,
        };
        if matches!(found.origin, Origin::Generated(_) | Origin::Guessed) {
            return Ok(trial.input.clone());
        }
        let passes = |answer: Vec<u8>| {
            found
                .rules
                .comparison
                .compare(&trial.input, trial.expected.text(), &answer)
                .is_ok_and(|matched| !matches!(matched, Match::Different(_)))
        };
        if is_answered && !problem.answer(&trial.input).map_or_else(|error| error.is_slow_reference(), passes) {
            return Err(Shrinking::Untrusted);
        }
        let mut forms = [
            trial.input.clone(),
            tidied(&trial.input),
            normalised(&String::from_utf8_lossy(&trial.input)).into_bytes(),
        ]
        .into_iter();
        let valid = forms.find(|input| matches!(found.rules.rejection(input), Ok(None)));
        valid.filter(|_| problem.check_format().is_ok()).ok_or(Shrinking::ValidatorRefuses)
    }

    fn shrink_from(
        &self,
        solution: &Solution<'_>,
        found: &Found,
        start: &[u8],
    ) -> Result<(Option<Trial>, Shrinking), JudgeError> {
        let (problem, first, rules) = (self.problem, &found.trial, &found.rules);
        let limit = solution.time_limit();
        let time = match first.verdict {
            // Waiting out the whole limit at every step would use up the budget.
            Verdict::TimeLimit if first.input.len() <= TINY_INPUT => limit / 10,
            // An input that only just fails might pass when the user tries it.
            Verdict::TimeLimit => limit * 3 / 2,
            _ => limit,
        };
        let (started, estimate) = (Instant::now(), Cell::new(Duration::ZERO));
        let spend = |time: Duration, input: &[u8]| estimate.set(estimate.get() + time + PER_BYTE * input.len() as u32);
        let progress = Cell::new((started, start.len()));
        // What is left to gain on a tiny input is not worth the wait.
        let has_stalled = || {
            let (since, bytes) = progress.get();
            bytes <= READ_AT_A_GLANCE
                && matches!(self.shrinking, Budget::Clock(budget) if since.elapsed() >= budget / 4)
        };
        let should_stop = || {
            self.events.is_cancelled()
                || has_stalled()
                || match self.shrinking {
                    Budget::Clock(budget) => started.elapsed() >= budget,
                    Budget::Estimated(budget) => estimate.get() >= budget,
                }
        };
        // Teachers hide the very edge cases that shrinking ends at.
        let is_hidden = |input: &[u8]| problem.hidden_inputs().contains(input) || found.hidden_inputs.contains(input);
        let is_valid = |input: &[u8]| {
            spend(found.rules.validators.iter().map(|validator| validator.cost()).sum(), input);
            !is_hidden(input) && matches!(found.rules.rejection(input), Ok(None))
        };
        let start_time = if solution.program.language().starts_slowly { SLOW_START } else { QUICK_START };
        let run_time = start_time + problem.reference.as_ref().map_or(Duration::ZERO, |reference| reference.cost());
        let mut steps: Vec<Trial> = Vec::new();
        let mut fails = |input: &[u8]| {
            let input = rules.as_sent(input);
            // What was too much for the reference at first would mostly be so again.
            let expected = match first.expected {
                Expected::Known(..) => problem.expected_if_known(input, &rules.comparison),
                Expected::Unknown => Ok(Expected::Unknown),
            };
            let trial = expected.and_then(|expected| solution.attempt(input, &expected, rules, Timing::shared(time)));
            let hit_limit = trial.as_ref().is_ok_and(|trial| trial.verdict.is_limit());
            spend(if hit_limit { time } else { run_time }, input);
            let Some(trial) = trial.ok().filter(|trial| trial.fails_like(first)) else { return false };
            // `should_stop` sees a cancellation.
            self.events.send(Event::Shrinking { bytes: input.len() }).ok();
            if time >= limit {
                steps.clear();
            }
            steps.push(trial);
            progress.set((Instant::now(), input.len()));
            true
        };
        self.events.send(Event::Shrinking { bytes: start.len() })?;
        let sample = problem
            .tests
            .iter()
            .find(|test| test.is_example && !test.is_hidden)
            .and_then(|test| test.input.text().ok());
        // A change to a tiny test may fail too, which beats cutting down a huge one.
        let small: Vec<String> = problem
            .visible_tests()
            .iter()
            .filter(|test| test.input.size() <= TINY_INPUT as u64)
            .take(5)
            .filter_map(|test| test.input.text().ok())
            .collect();
        let is_huge = start.len() > HUGE_INPUT
            && found.origin.test_name().is_some()
            && first.verdict != Verdict::TimeLimit
            && !small.is_empty();
        let has_time = || match self.shrinking {
            Budget::Clock(budget) => started.elapsed() < budget / 3,
            Budget::Estimated(budget) => estimate.get() < budget / 3,
        };
        let mutations = (0..MOST_MUTATIONS).take_while(|_| is_huge && has_time() && !should_stop());
        let mut mutations = mutations.map(|index| {
            mutated(&small[index % small.len()], &mut InputId { seed: self.seed, index, count: 1 }.rng(), |_| true)
        });
        let start = &mutations.find(|input| is_valid(input) && fails(input)).unwrap_or_else(|| start.to_vec());
        let shrunk = match problem.has_calls {
            true => crate::calls::shrink(start, should_stop, is_valid, fails),
            false => shrink(start, sample.unwrap_or_default().as_bytes(), should_stop, is_valid, fails),
        };
        self.events.send(Event::Shrinking { bytes: shrunk.input.len() })?;
        let shrinking = if shrunk.is_finished || shrunk.input.len() <= READ_AT_A_GLANCE {
            Shrinking::Finished
        } else {
            Shrinking::OutOfTime
        };
        // For a time limit, the smallest step must fail under the real one too; failing that, earlier ones are tried.
        while let Some(step) = steps.pop() {
            let confirmed = solution.confirmed(step, rules, self.events)?;
            if confirmed.fails_like(first) {
                return Ok((Some(confirmed), shrinking));
            }
            steps.truncate(steps.len() / 2);
        }
        Ok((None, shrinking))
    }
}
