//! Searching where a verdict cannot follow: with guessed inputs, or with no reference to answer them.

use std::time::Instant;

use gabarito_format::infer::{Example, normalised};
use gabarito_runner::Mode;
use gabarito_runner::languages::Defect;

use super::deadline::{Deadline, SEARCH_TIME};
use super::evidence::Found;
use super::guess::Guess;
use super::inputs::Inputs;
use super::judgement::{Failure, Judgement, Note, Origin, Outcome, Shrinking, Suspect, Tally};
use super::reading::{reads_on, wants_integer};
use super::settings::{Budget, Check};
use super::warm::{self, Answers};
use crate::compare::words;
use crate::error::JudgeError;
use crate::events::Event;
use crate::expected::{AnswerSource, Expected};
use crate::parallel;
use crate::proof::{InputSource, Proof, proof};
use crate::rules::Rules;
use crate::shrink::shrink;
use crate::solution::Solution;
use crate::trial::Trial;
use crate::verdict::Verdict;

/// How many inputs also run under the sanitizers, the orderly ones aside.
const SANITIZED_RUNS: usize = 20;
/// Inputs are made this many at a time.
const BATCH: usize = 128;

impl<'a> Check<'a> {
    /// Adds what more inputs show of a solution that passed, or a smaller input to one that failed.
    pub(super) fn look_further(&self, judgement: &mut Judgement<'a>, deadline: &Deadline) -> Result<(), JudgeError> {
        let Some(solution) = judgement.solution.take() else { return Ok(()) };
        let done = match &mut judgement.outcome {
            // A guess at the format would rest on an example that may be misread.
            Outcome::Accepted if judgement.may_have_misread || judgement.suspect.is_some() => Ok(()),
            Outcome::Accepted if self.runs != Some(0) && !self.problem.is_interactive() => {
                let may_guess = self.problem.generator.is_none() && self.problem.kind.allows_guesses();
                let guess = if may_guess { Guess::of(self.problem, None) } else { None };
                self.seek(&solution, guess, judgement, deadline)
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
        let rules =
            Rules { comparison: failure.rules.comparison.clone(), exit_code: failure.rules.exit_code, ..guess.rules };
        let smaller = self.reduce(solution, Found::new(failure.trial.clone(), failure.origin.clone(), &rules))?;
        failure.shrinking =
            if smaller.shrinking == Shrinking::Untrusted { Shrinking::Untrusted } else { Shrinking::Guessed };
        let is_smaller = normalised(&String::from_utf8_lossy(&failure.trial.input)).as_bytes() != smaller.trial.input
            && smaller.trial.input != failure.trial.input;
        Ok(is_smaller.then_some((smaller.into(), guess.note)))
    }

    fn seek(
        &self,
        solution: &Solution<'_>,
        guess: Option<Guess>,
        judgement: &mut Judgement<'a>,
        deadline: &Deadline,
    ) -> Result<(), JudgeError> {
        let problem = self.problem;
        let has_note = |is_it: fn(&Note) -> bool| judgement.notes.iter().any(is_it);
        let is_reference_slow = has_note(|note| matches!(note, Note::SlowReference(_)));
        let is_format_doubtful = has_note(|note| matches!(note, Note::NothingGenerated(_) | Note::DoubtfulFormat(_)));
        let has_reference = problem.check_reference().is_ok();
        let answers = if has_reference && !is_reference_slow { Answers::OfReference } else { Answers::Unknown };
        let (generator, rules) = match (&problem.generator, &guess) {
            (Some(generator), _) if answers == Answers::Unknown && !is_format_doubtful => {
                (generator.as_ref(), &problem.rules)
            }
            (None, Some(guess)) => (guess.generator.as_ref(), &guess.rules),
            _ => return Ok(()),
        };
        let count = self.runs.unwrap_or_else(|| generator.usual_runs(solution.program.language().starts_slowly));
        let first = judgement.tallies.generated.passed;
        let optional_end = guess.as_ref().and_then(|guess| guess.optional_end.as_deref());
        let inputs =
            Inputs { generator, rules, answers, seed: self.seed, first, count, end: None, optional_end, deadline };
        let (mut tried, mut found) = self.first_failure(solution, inputs)?;
        let lacks_end =
            found.take_if(|(_, trial)| guess.is_some() && self.only_lacks_its_end(solution, trial)).is_some();
        tried -= usize::from(lacks_end);
        judgement.tallies.guessed = Tally { passed: tried - usize::from(found.is_some()), total: tried };
        judgement.tallies.runs += tried;

        if lacks_end {
            if let Some(closed) = guess.as_ref().and_then(|guess| guess.with_closing_line(problem)) {
                return self.seek(solution, Some(closed), judgement, deadline);
            }
            judgement.notes.push(Note::GuessLacksEnd);
            judgement.notes.extend(guess.map(|guess| guess.note));
            return Ok(());
        }
        if let Some((index, trial)) = found {
            let origin = if guess.is_some() { Origin::Guessed } else { Origin::Generated(index + 1) };
            self.report(solution, Found::new(trial, origin, rules), judgement)?;
        } else {
            judgement.suspect = self.first_defect(solution, inputs)?;
            let is_told = judgement.notes.iter().any(|note| matches!(note, Note::SearchCutShort(..)));
            if judgement.suspect.is_none() && deadline.has_cut() && !is_told {
                judgement.notes.push(Note::SearchCutShort(SEARCH_TIME, count));
            }
        }
        if let Outcome::Failed(_) = judgement.outcome {
            judgement.notes.push(Note::RestsOnFormat);
        } else if !has_reference {
            let is_sanitized = solution.program.language().has_mode(Mode::Sanitized) && solution.sanitized().is_some();
            judgement.notes.push(Note::Unanswered(is_sanitized));
        }
        if let Some(guess) = &guess {
            if has_reference && judgement.suspect.is_none() {
                self.go_past_examples(solution, guess, inputs, judgement)?;
            }
            if !has_reference && let Some(example) = &guess.reversed {
                judgement.notes.extend(self.in_other_order(solution, example));
            }
        }
        judgement.notes.extend(guess.map(|guess| guess.note));
        Ok(())
    }

    /// How many inputs were tried, and the first that fails, with its index.
    pub(super) fn first_failure(
        &self,
        solution: &Solution<'_>,
        inputs: Inputs<'_>,
    ) -> Result<(usize, Option<(usize, Trial)>), JudgeError> {
        let problem = self.problem;
        let fails = |trial: &Trial| {
            trial.verdict.is_worse_than_layout()
                && proof(trial, InputSource::Guessed, problem.limit_source) != Proof::Nothing
        };
        // An input that the reference cannot answer is one that the guess got wrong.
        let attempt = |input: &[u8]| {
            let expected = match inputs.answers {
                Answers::OfReference => problem.expected_if_known(input, &inputs.rules.comparison)?,
                Answers::Unknown => Expected::Unknown,
            };
            let trial = solution.attempt(input, &expected, inputs.rules, solution.usual_timing())?;
            solution.remember(&trial);
            Ok(trial)
        };
        let is_sound = |trial: &Trial| {
            matches!(inputs.rules.rejection(&trial.input), Ok(None))
                && (inputs.answers == Answers::Unknown || problem.audit_reference(&trial.input).is_ok())
                && !(problem.generator.is_none() && wants_integer(trial))
                && !inputs.optional_end.is_some_and(|more| reads_on(solution, trial, more, inputs.rules))
        };
        let (mut tried, mut slow_answers, mut next) = (0, 0, inputs.first);
        while next < inputs.total() && slow_answers < 2 {
            let first = next;
            self.events.send(Event::Testing { number: first + 1, total: inputs.total() })?;
            let size = (first - inputs.first).clamp(8, BATCH).min(inputs.total() - first);
            let batch: Vec<Option<Vec<u8>>> = parallel::until(size, |offset| inputs.get(first + offset), |_| false);
            let passed = warm::passes(solution, &batch, inputs.answers, inputs.rules);
            let is_due = |offset: usize| !passed[offset] && !inputs.is_too_late(first + offset);
            let cold = |offset: usize| batch[offset].as_deref().filter(|_| is_due(offset)).map(attempt);
            let stops = |run: &Option<Result<Trial, JudgeError>>| {
                run.as_ref().is_some_and(|run| run.as_ref().map_or_else(JudgeError::is_slow_reference, fails))
            };
            for (offset, run) in parallel::until(size, cold, stops).into_iter().enumerate() {
                next += 1;
                tried += usize::from(passed[offset] || matches!(run, Some(Ok(_))));
                slow_answers += usize::from(matches!(&run, Some(Err(error)) if error.is_slow_reference()));
                let Some(Ok(trial)) = run else { continue };
                if !fails(&trial) || !is_sound(&trial) {
                    continue;
                }
                let trial = solution.confirmed(trial, inputs.rules, self.events)?;
                if fails(&trial) {
                    return Ok((tried, Some((first + offset, trial))));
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
        let rules = solution.own_rules(inputs.rules).clone();
        let trial = solution.attempt(&shrunk.input, &Expected::Unknown, &rules, solution.usual_timing())?;
        let original_size = (input.split_inclusive(|&byte| byte == b'\n').count(), input.len());
        let origin = if self.problem.generator.is_some() { Origin::Generated(1) } else { Origin::Guessed };
        Ok(Some(Suspect {
            failure: Failure { trial, rules, origin, original_size, shrinking: Shrinking::Skipped },
            defect: Some(report.defect),
            question: None,
        }))
    }

    fn in_other_order(&self, solution: &Solution<'_>, Example { input, answer }: &Example) -> Option<Note> {
        let expected = Expected::Known(answer.clone().into_bytes(), AnswerSource::Test);
        let trial = solution.attempt(input.as_bytes(), &expected, &self.problem.rules, solution.usual_timing()).ok()?;
        // A program that sorts its lines prints the same ones.
        let [mut expected, mut actual] =
            [answer.as_bytes(), &trial.execution.stdout].map(|text| words(text).collect::<Vec<_>>());
        expected.sort_unstable();
        actual.sort_unstable();
        (trial.verdict == Verdict::WrongAnswer && expected != actual)
            .then(|| Note::DependsOnOrder(Box::new(trial.clone())))
    }
}
