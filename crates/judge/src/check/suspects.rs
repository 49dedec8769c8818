//! Searching where a verdict cannot follow: with guessed inputs, or with no reference to answer them.

use std::time::{Duration, Instant};

use gabarito_format::infer::{Example, normalised};
use gabarito_runner::languages::Defect;
use gabarito_runner::{Ending, Mode};

use super::evidence::Found;
use super::guess::Guess;
use super::inputs::{Deadline, Inputs};
use super::judgement::{Failure, Judgement, Note, Origin, Outcome, Shrinking, Suspect};
use super::settings::{Budget, Check};
use super::warm::{self, Answer};
use crate::compare::{Comparison, words};
use crate::error::JudgeError;
use crate::events::Event;
use crate::parallel;
use crate::problem::Rules;
use crate::shrink::shrink;
use crate::solution::Solution;
use crate::trial::Trial;
use crate::verdict::Verdict;

/// How many inputs also run under the sanitizers, the orderly ones aside.
const SANITIZED_RUNS: usize = 20;
const WIDE_RUNS: usize = 40;
/// Inputs are made this many at a time.
const BATCH: usize = 128;
/// Hundreds of runs would keep the author of a slow program waiting for minutes.
const SEARCH_TIME: Duration = Duration::from_secs(15);

impl<'a> Check<'a> {
    /// Adds what more inputs show of a solution that passed, or a smaller input to one that failed.
    pub(super) fn look_further(&self, judgement: &mut Judgement<'a>) -> Result<(), JudgeError> {
        let Some(solution) = judgement.solution.take() else { return Ok(()) };
        let done = match &mut judgement.outcome {
            Outcome::Accepted if self.runs != Some(0) && !self.problem.is_interactive() => {
                self.seek(&solution, judgement)
            }
            Outcome::Failed(failure) if failure.shrinking == Shrinking::NeedsValidator => {
                self.reduce_by_guess(&solution, failure).map(|found| {
                    let (suspect, note) = found.unzip();
                    judgement.suspect = suspect;
                    judgement.notes.extend(note);
                })
            }
            _ => Ok(()),
        };
        judgement.solution = Some(solution);
        done
    }

    fn reduce_by_guess(
        &self,
        solution: &Solution<'_>,
        failure: &mut Failure,
    ) -> Result<Option<(Suspect, Note)>, JudgeError> {
        if self.problem.check_reference().is_err() && !failure.trial.needs_no_answer() {
            failure.shrinking = Shrinking::NeedsReference;
            return Ok(None);
        }
        let Some(guess) = Guess::of(self.problem, Some(&failure.trial.input)) else { return Ok(None) };
        let rules = Rules { comparison: failure.comparison.clone(), ..guess.rules };
        let smaller = self
            .reduce(solution, Found { trial: failure.trial.clone(), origin: failure.origin.clone(), rules: &rules })?;
        failure.shrinking =
            if smaller.shrinking == Shrinking::Untrusted { Shrinking::Untrusted } else { Shrinking::Guessed };
        let is_smaller = normalised(&String::from_utf8_lossy(&failure.trial.input)).as_bytes() != smaller.trial.input
            && smaller.trial.input != failure.trial.input;
        Ok(is_smaller.then_some((Suspect { failure: smaller, defect: None }, guess.note)))
    }

    fn seek(&self, solution: &Solution<'_>, judgement: &mut Judgement<'a>) -> Result<(), JudgeError> {
        let problem = self.problem;
        let is_answered = problem.check_reference().is_ok();
        let was_searched =
            judgement.notes.iter().any(|note| matches!(note, Note::NothingGenerated(_) | Note::DoubtfulFormat(_)));
        // A package's own tests are thorough, and its inputs keep promises that no guess knows of.
        let guess =
            (problem.generator.is_none() && problem.calibration.is_none()).then(|| Guess::of(problem, None)).flatten();
        let (generator, rules) = match (&problem.generator, &guess) {
            (Some(generator), _) if !is_answered && !was_searched => (generator.as_ref(), &problem.rules),
            (None, Some(guess)) => (guess.generator.as_ref(), &guess.rules),
            _ => return Ok(()),
        };
        let count = self.runs.unwrap_or_else(|| generator.usual_runs(solution.program.language().starts_slowly));
        let deadline = Deadline::after((self.runs.is_none() && !self.is_for_class()).then_some(SEARCH_TIME));
        let inputs = Inputs { generator, rules, seed: self.seed, count, deadline: &deadline };
        let (mut tried, mut found) = self.first_failure(solution, inputs, is_answered)?;
        let lacks_end =
            found.take_if(|(_, trial)| guess.is_some() && self.only_lacks_its_end(solution, trial)).is_some();
        tried -= usize::from(lacks_end);
        let tallies = &mut judgement.tallies;
        (tallies.guessed.passed, tallies.guessed.total) = (tried - usize::from(found.is_some()), tried);
        tallies.runs += tried;

        if lacks_end {
            judgement.notes.push(Note::GuessLacksEnd);
            judgement.notes.extend(guess.map(|guess| guess.note));
            return Ok(());
        } else if let Some((index, trial)) = found {
            let origin = if guess.is_some() { Origin::Guessed } else { Origin::Generated(index + 1) };
            solution.rule_out_toolchain(&trial)?;
            let is_limit_guessed = !problem.states_limits && trial.verdict != Verdict::RuntimeError;
            let failure = self.reduce(solution, Found { trial, origin, rules })?;
            if guess.is_none() && !is_limit_guessed && !rules.validators.is_empty() {
                judgement.outcome = Outcome::Failed(Box::new(failure));
                judgement.notes.push(Note::RestsOnFormat);
            } else {
                judgement.suspect = Some(Suspect { failure, defect: None });
            }
        } else {
            judgement.suspect = self.first_defect(solution, inputs)?;
            if judgement.suspect.is_none() && deadline.was_met() {
                judgement.notes.push(Note::SearchCutShort(SEARCH_TIME, count));
            }
        }
        if !is_answered && matches!(judgement.outcome, Outcome::Accepted) {
            judgement.notes.push(Note::Unanswered(
                solution.program.language().has_mode(Mode::Sanitized) && solution.sanitized().is_some(),
            ));
        }
        let Some(guess) = guess else { return Ok(()) };
        if judgement.suspect.is_none()
            && is_answered
            && let Some(wide) = &guess.wide
        {
            let inputs = Inputs {
                generator: wide.generator.as_ref(),
                rules: &wide.rules,
                count: WIDE_RUNS,
                seed: self.seed,
                deadline: &deadline,
            };
            if let (_, Some((_, trial))) = self.first_failure(solution, inputs, true)? {
                let failure = self.reduce(solution, Found { trial, origin: Origin::Guessed, rules: &wide.rules })?;
                judgement.notes.push(Note::FarValues(Box::new(failure.trial)));
            }
        }
        judgement.notes.extend(
            guess.reversed.as_ref().filter(|_| !is_answered).and_then(|example| self.in_other_order(solution, example)),
        );
        judgement.notes.push(guess.note);
        Ok(())
    }

    /// Whether a guessed input fails only for want of what ends the examples, such as a last line of -1.
    /// Then half an example fails too, and the input is fine once an example follows it.
    fn only_lacks_its_end(&self, solution: &Solution<'_>, failed: &Trial) -> bool {
        let ends_well = |input: &[u8], time| {
            let trial = solution.attempt(input, &[], &Comparison::default(), time, false);
            trial.is_ok_and(|trial| trial.execution.ending == Ending::Exited(0))
        };
        let example = self.problem.tests_in_order().first().and_then(|test| test.input.text().ok());
        example.filter(|_| failed.needs_no_answer()).is_some_and(|example| {
            let half: String = example.split_inclusive('\n').take(example.lines().count() / 2).collect();
            ends_well(&[&failed.input, example.as_bytes()].concat(), solution.time_limit())
                && !ends_well(half.as_bytes(), solution.time_limit() / 5)
        })
    }

    /// How many inputs were tried, and the first that fails, with its index.
    fn first_failure(
        &self,
        solution: &Solution<'_>,
        inputs: Inputs<'_>,
        is_answered: bool,
    ) -> Result<(usize, Option<(usize, Trial)>), JudgeError> {
        let (problem, comparison) = (self.problem, &inputs.rules.comparison);
        let fails = |trial: &Trial| match trial.verdict {
            // Nobody knows how long the right output is.
            Verdict::OutputLimit if !is_answered => trial.input.len() < 1000,
            _ => trial.needs_no_answer() || is_answered && trial.verdict.is_worse_than_layout(),
        };
        // An input that the reference cannot answer is one that the guess got wrong.
        let attempt = |input: &[u8]| {
            let expected = if is_answered { problem.expected(input, comparison) } else { Ok(Vec::new()) };
            expected.and_then(|expected| solution.attempt(input, &expected, comparison, solution.time_limit(), false))
        };
        let (mut tried, mut slow_answers, mut first) = (0, 0, 0);
        while first < inputs.total() && slow_answers < 2 {
            self.events.send(Event::Testing { number: first + 1, total: inputs.total() })?;
            let size = (first.clamp(8, BATCH)).min(inputs.total() - first);
            let batch: Vec<Option<Vec<u8>>> = parallel::until(size, |offset| inputs.get(first + offset), |_| false);
            let answer = if is_answered { Answer::OfReference } else { Answer::Unknown };
            let passed = warm::passes(
                solution,
                &batch.iter().map(|input| Some((input.as_deref()?, answer, comparison))).collect::<Vec<_>>(),
            );
            let is_due = |offset: usize| !passed[offset] && !inputs.is_too_late(first + offset);
            let cold = |offset: usize| batch[offset].as_deref().filter(|_| is_due(offset)).map(attempt);
            let stops = |run: &Option<Result<Trial, JudgeError>>| {
                run.as_ref().is_some_and(|run| run.as_ref().map_or_else(JudgeError::is_slow_reference, fails))
            };
            for (offset, run) in parallel::until(size, cold, stops).into_iter().enumerate() {
                first += 1;
                tried += usize::from(passed[offset] || matches!(run, Some(Ok(_))));
                slow_answers += usize::from(matches!(&run, Some(Err(error)) if error.is_slow_reference()));
                let Some(Ok(trial)) = run else { continue };
                let is_sound = |trial: &Trial| {
                    matches!(inputs.rules.rejection(&trial.input), Ok(None))
                        && (!is_answered || problem.audit_reference(&trial.input).is_ok())
                };
                if fails(&trial)
                    && is_sound(&trial)
                    && let Some(trial) = Some(solution.confirmed(trial, comparison, self.events)?).filter(fails)
                {
                    return Ok((tried, Some((first - 1, trial.without_answer_unless(is_answered)))));
                }
            }
        }
        Ok((tried, None))
    }

    /// The smallest input on which the sanitizers catch something that an ordinary run survives.
    fn first_defect(&self, solution: &Solution<'_>, inputs: Inputs<'_>) -> Result<Option<Suspect>, JudgeError> {
        let first_report = |input: &[u8]| {
            solution
                .sanitize(input)
                .into_iter()
                .find(|report| report.defect.corrupts_output() || report.defect == Defect::DivisionByZero)
        };
        let fewer = Inputs { count: inputs.count.min(SANITIZED_RUNS), ..inputs };
        let is_valid = |input: &[u8]| matches!(inputs.rules.rejection(input), Ok(None));
        let caught = |index| {
            fewer.get(index).and_then(|input| Some((first_report(&input)?, input))).filter(|(_, input)| is_valid(input))
        };
        let count = if solution.sanitized().is_some() { fewer.total() } else { 0 };
        let Some((report, input)) = parallel::until(count, caught, Option::is_some).pop().flatten() else {
            return Ok(None);
        };
        // A guess that takes the reference outside its arrays too is likelier to be a bad guess.
        if self.problem.check_reference().is_ok() && self.problem.audit_reference(&input).is_err() {
            return Ok(None);
        }
        self.events.send(Event::Shrinking { bytes: input.len() })?;
        let (Budget::Clock(budget) | Budget::Estimated(budget), started) = (self.shrinking, Instant::now());
        let is_alike =
            |input: &[u8]| first_report(input).is_some_and(|other| other.frames.first() == report.frames.first());
        let shrunk =
            shrink(&input, &[], || self.events.is_cancelled() || started.elapsed() >= budget / 2, is_valid, is_alike);
        let comparison = inputs.rules.comparison.clone();
        let trial = solution
            .attempt(&shrunk.input, &[], &comparison, solution.time_limit(), false)?
            .without_answer_unless(false);
        let original_size = (input.split_inclusive(|&byte| byte == b'\n').count(), input.len());
        let origin = if self.problem.generator.is_some() { Origin::Generated(1) } else { Origin::Guessed };
        Ok(Some(Suspect {
            failure: Failure { trial, comparison, origin, original_size, shrinking: Shrinking::Skipped },
            defect: Some(report.defect),
        }))
    }

    fn in_other_order(&self, solution: &Solution<'_>, Example { input, answer }: &Example) -> Option<Note> {
        let trial = solution
            .attempt(input.as_bytes(), answer.as_bytes(), &self.problem.rules.comparison, solution.time_limit(), false)
            .ok()?;
        // A program that sorts its lines prints the same ones.
        let [mut expected, mut actual] =
            [&trial.expected, &trial.execution.stdout].map(|text| words(text).collect::<Vec<_>>());
        expected.sort_unstable();
        actual.sort_unstable();
        (trial.verdict == Verdict::WrongAnswer && expected != actual)
            .then(|| Note::DependsOnOrder(Box::new(trial.clone())))
    }
}
