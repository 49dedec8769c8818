//! The search for a failing input.

use gabarito_format::{InputId, Trend};
use gabarito_runner::Sources;
use gabarito_runner::languages::SanitizerReport;
use rayon::prelude::*;

use super::evidence::{Evidence, Found};
use super::judgement::{Failure, Judgement, Note, Origin, Outcome, Shrinking, Suspect, Tally};
use super::settings::{Budget, Check};
use super::warm::{self, Answer};
use crate::blob::Blob;
use crate::error::{JudgeError, Role};
use crate::events::Event;
use crate::parallel;
use crate::problem::Test;
use crate::solution::Solution;
use crate::verdict::Verdict;

/// Inputs are tried this many at a time, so that a long search holds few outputs.
const BATCH: usize = 512;
const COLD_RUNS: usize = 8;

/// An input to try.
#[derive(Clone, Copy)]
enum Case<'a> {
    Stored(&'a Test),
    /// With the order of its values, if it is one of the largest that have one.
    Generated(InputId, Option<Trend>),
}

impl<'a> Check<'a> {
    /// Tries the examples, the stored tests and generated inputs, and shrinks the first failure.
    pub fn search(&self, sources: &Sources) -> Judgement<'a> {
        let mut judgement = self.judge(sources, |solution, judgement| {
            let evidence = self.run_cases(solution, judgement)?;
            if evidence.failure.is_none() {
                self.run_edges(solution, judgement)?;
                judgement.notes.extend(self.problem.check_format().err().map(Note::DoubtfulFormat));
                let is_legacy = |test: &&Test| matches!(test.answer.legacy_bytes(), Ok(Some(_)));
                judgement.notes.extend(
                    self.problem.tests.iter().find(is_legacy).map(|test| Note::LegacyAnswer(test.name.clone())),
                );
            }
            Ok(evidence)
        });
        if let Err(error) = self.look_further(&mut judgement) {
            judgement.outcome = Outcome::NotJudged(error);
        }
        judgement
    }

    /// Tries one input, without shrinking it. What an editor did to its encoding and line ends is undone.
    pub fn one_input(&self, sources: &Sources, input: &Blob) -> Judgement<'a> {
        Self { shrinking: Budget::NONE, ..*self }.judge(sources, |solution, judgement| {
            self.events.send(Event::Testing { number: 1, total: 1 })?;
            judgement.tallies.runs = 1;
            let (problem, typed) = (self.problem, input.text()?);
            let is_it = |test: &&Test| {
                test.input.text().is_ok_and(|text| text == typed || text.strip_suffix('\n') == Some(&typed))
            };
            let mut evidence = Evidence::default();
            if let Some(test) = problem.tests.iter().find(is_it) {
                let rules = problem.rules_of(test);
                let trial = solution.confirmed(
                    solution.attempt_test(test, solution.time_limit())?,
                    &rules.comparison,
                    self.events,
                )?;
                evidence.add(problem, Found { trial, origin: Origin::Given, rules });
                return Ok(evidence);
            }
            let (rules, mut input) = (&problem.rules, typed.into_bytes());
            let mut rejection = rules.rejection(&input)?;
            if rejection.is_some() && input.last().is_some_and(|&last| last != b'\n') {
                input.push(b'\n');
                rejection = rules.rejection(&input)?;
            }
            if let Some(rejection) = rejection {
                let answer = (!problem.edges.is_empty()).then(|| problem.answer(&input).ok()).flatten();
                let answer = answer.ok_or_else(|| JudgeError::InvalidInput(Role::Solution, rejection.clone()))?;
                let trial = solution.judge(&input, &answer, &rules.comparison, self.events)?;
                judgement.notes.push(Note::GivenInputIsEdge(rejection, Box::new(trial)));
                return Ok(evidence);
            }
            if problem.is_interactive() {
                let trial = solution.judge(&input, &[], &rules.comparison, self.events)?;
                evidence.add(problem, Found { trial, origin: Origin::Given, rules });
                return Ok(evidence);
            } else if let Err(JudgeError::NoReference) = problem.check_reference() {
                let trial = solution.judge(&input, &[], &Default::default(), self.events)?.without_answer_unless(false);
                let is_sure =
                    !rules.validators.is_empty() && (trial.verdict == Verdict::RuntimeError || problem.states_limits);
                let is_caught = |report: &SanitizerReport| report.defect.corrupts_output();
                let defect = (!trial.needs_no_answer())
                    .then(|| solution.sanitize(&input).into_iter().find(is_caught))
                    .flatten()
                    .map(|report| report.defect);
                if trial.needs_no_answer() && is_sure {
                    evidence.add(problem, Found { trial, origin: Origin::Given, rules });
                } else if trial.needs_no_answer() || defect.is_some() {
                    let (comparison, original_size) = (rules.comparison.clone(), (0, input.len()));
                    let failure = Failure {
                        trial,
                        comparison,
                        origin: Origin::Given,
                        original_size,
                        shrinking: Shrinking::Skipped,
                    };
                    judgement.suspect = Some(Suspect { failure, defect });
                } else {
                    judgement.tallies.guessed = Tally { passed: 1, total: 1 };
                    judgement.notes.push(Note::Output(trial.execution.stdout));
                }
                return Ok(evidence);
            }
            let trial = solution.judge(
                &input,
                &problem.expected(&input, &rules.comparison)?,
                &rules.comparison,
                self.events,
            )?;
            if trial.verdict != Verdict::Accepted {
                problem.check_format()?;
                problem.audit_reference(&input)?;
            }
            evidence.add(problem, Found { trial, origin: Origin::Given, rules });
            Ok(evidence)
        })
    }

    fn run_cases(&self, solution: &Solution<'_>, judgement: &mut Judgement<'_>) -> Result<Evidence<'a>, JudgeError> {
        let (problem, Judgement { notes, tallies, .. }) = (self.problem, judgement);
        let tests = problem.tests_in_order();
        let mut generator = problem.generator.as_ref();
        if let Some(Err(error)) = generator.map(|_| problem.check_reference()) {
            // With none at all, the inputs are tried later, for what needs no answer.
            if !matches!(error, JudgeError::NoReference) {
                if tests.is_empty() {
                    return Err(error);
                }
                notes.push(Note::NothingGenerated(error));
            }
            generator = None;
        }
        let usual = generator.map_or(0, |generator| generator.usual_runs(solution.program.language().starts_slowly));
        let ordinary = generator.and(self.runs).unwrap_or(usual);
        let orderly =
            generator.filter(|_| self.runs.is_none() && problem.format.is_some()).map_or(&[][..], |_| &Trend::ALL);
        let generated = ordinary + orderly.len();
        let examples = tests.iter().filter(|test| test.is_example).count();
        (tallies.examples.total, tallies.tests.total, tallies.generated.total) =
            (examples, tests.len() - examples, generated);
        let total = tests.len().saturating_add(generated);
        if total == 0 && (self.runs == Some(0) || problem.generator.is_none() && problem.draft.is_none()) {
            return Err(JudgeError::NothingToRun);
        }
        let case = |index: usize| match tests.get(index) {
            Some(test) => Case::Stored(test),
            None => {
                let id = InputId { seed: self.seed, index: index - tests.len(), count: usual.min(ordinary) };
                Case::Generated(id, id.index.checked_sub(ordinary).map(|nth| orderly[nth]))
            }
        };

        let mut evidence = Evidence::default();
        while tallies.runs < total && evidence.failure.is_none() {
            let first = tallies.runs;
            // The first few run cold, and batches grow: most wrong solutions fail early.
            let size = if first < COLD_RUNS { COLD_RUNS - first } else { BATCH.min(8 * first) }.min(total - first);
            let inputs = parallel::until(
                if first < COLD_RUNS { 0 } else { size },
                |offset| self.small_input(case(first + offset)),
                |_| false,
            );
            let warm = inputs.iter().enumerate().map(|(offset, small)| {
                let (input, answer) = small.as_ref()?;
                let rules = tests.get(first + offset).map_or(&problem.rules, |test| problem.rules_of(test));
                Some((
                    input.as_slice(),
                    answer.as_deref().map_or(Answer::OfReference, Answer::Known),
                    &rules.comparison,
                ))
            });
            let passed = warm::passes(solution, &warm.collect::<Vec<_>>());
            let try_case = |offset: usize| {
                self.events.send(Event::Testing { number: first + offset + 1, total })?;
                if passed.get(offset) == Some(&true) { Ok(None) } else { self.try_case(solution, case(first + offset)) }
            };
            let ends = |tried: &Result<Option<Found<'_>>, JudgeError>| {
                tried.as_ref().map_or(true, |found| {
                    found.as_ref().is_some_and(|found| found.trial.verdict.is_worse_than_layout())
                })
            };
            for tried in parallel::until(size, try_case, ends) {
                match tried {
                    Ok(None) => {}
                    Ok(Some(mut found)) => {
                        let was_slow = found.trial.verdict == Verdict::TimeLimit;
                        found.trial = solution.confirmed(found.trial, &found.rules.comparison, self.events)?;
                        if let Some(test) = tests.get(tallies.runs).filter(|_| was_slow) {
                            found.trial = solution.as_saved(found.trial, test, solution.time_limit())?;
                        }
                        evidence.add(problem, found);
                    }
                    Err(ref error @ JudgeError::Program { ref input, .. })
                        if tallies.runs > tests.len() && error.is_slow_reference() =>
                    {
                        notes.push(Note::SlowReference(input.len()));
                        return Ok(evidence);
                    }
                    Err(error @ JudgeError::UnusableAnswer) if !tests.is_empty() => {
                        tallies.generated.total = tallies.generated.passed;
                        notes.push(Note::NothingGenerated(error));
                        return Ok(evidence);
                    }
                    Err(error) => return Err(error),
                }
                let tally = match tallies.runs {
                    index if index < examples => &mut tallies.examples,
                    index if index < tests.len() => &mut tallies.tests,
                    _ => &mut tallies.generated,
                };
                tally.passed += usize::from(evidence.failure.is_none());
                tallies.runs += 1;
            }
        }
        Ok(evidence)
    }

    /// A case's input, and its answer if that is stored, unless it is likely to be large.
    fn small_input(&self, case: Case<'a>) -> Option<(Vec<u8>, Option<Vec<u8>>)> {
        match case {
            Case::Stored(test) if test.input.size() <= 32 << 10 => {
                Some((test.input.text().ok()?.into(), Some(test.answer.text().ok()?.into())))
            }
            Case::Generated(id, None) if id.progress() < 0.9 => {
                Some((self.problem.generate(id).ok().filter(|input| input.len() <= 32 << 10)?, None))
            }
            _ => None,
        }
    }

    /// The run on one case, unless it was perfect. A time limit is not yet confirmed.
    fn try_case(&self, solution: &Solution<'_>, case: Case<'a>) -> Result<Option<Found<'a>>, JudgeError> {
        let (problem, time) = (self.problem, solution.time_limit());
        let found = match case {
            Case::Stored(test) => Found {
                trial: solution.attempt_test(test, time)?,
                origin: Origin::of(test),
                rules: problem.rules_of(test),
            },
            Case::Generated(id, trend) => {
                let orderly = trend.and_then(|trend| problem.generator.as_ref()?.generate_orderly(self.seed, trend));
                let (input, rules) = (orderly.map_or_else(|| problem.generate(id), Ok)?, &problem.rules);
                let expected =
                    problem.expected(&input, &rules.comparison).map_err(|error| self.blame(&input, error))?;
                let trial = solution.attempt(&input, &expected, &rules.comparison, time, false)?;
                Found { trial, origin: Origin::Generated(id.index + 1), rules }
            }
        };
        if found.trial.verdict == Verdict::Accepted && !found.trial.matched.has_layout_fault(problem.layout) {
            return Ok(None);
        } else if matches!(case, Case::Generated(..))
            && let Some(rejection) = found.rules.rejection(&found.trial.input)?
        {
            return Err(JudgeError::InvalidInput(Role::Generator, rejection));
        }
        Ok(Some(found))
    }

    /// What is really at fault, when the reference fails on a generated input.
    fn blame(&self, input: &[u8], error: JudgeError) -> JudgeError {
        match self.problem.rules.rejection(input) {
            Ok(Some(rejection)) => JudgeError::InvalidInput(Role::Generator, rejection),
            _ if error.is_slow_reference() => error,
            _ => self.problem.check_format().err().unwrap_or(error),
        }
    }

    fn run_edges(&self, solution: &Solution<'_>, judgement: &mut Judgement<'_>) -> Result<(), JudgeError> {
        let (problem, Judgement { notes, tallies, .. }) = (self.problem, judgement);
        let judge =
            |input: Vec<u8>| solution.judge(&input, &problem.answer(&input)?, &problem.rules.comparison, self.events);
        let trials: Vec<_> = problem.edges.par_iter().map(|edge| judge((edge.input)())).collect();
        for (edge, trial) in problem.edges.iter().zip(trials) {
            match trial {
                // An edge input decides nothing, so it cannot leave a solution unjudged either.
                Err(JudgeError::ShellLimit(_)) => continue,
                Err(error) => return Err(error),
                Ok(trial) if trial.verdict.is_worse_than_layout() => {
                    notes.push(Note::Edge(edge.label.clone(), trial.verdict))
                }
                Ok(_) => tallies.edges.passed += 1,
            }
            tallies.edges.total += 1;
            tallies.runs += 1;
        }
        Ok(())
    }
}
