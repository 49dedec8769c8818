//! The search for a failing input.

use gabarito_format::InputId;
use gabarito_runner::Sources;
use rayon::prelude::*;

use super::evidence::{Evidence, Found};
use super::judgement::{Judgement, Note, Origin};
use super::settings::{Budget, Check};
use crate::blob::Blob;
use crate::error::{JudgeError, Role};
use crate::events::Event;
use crate::parallel;
use crate::problem::Test;
use crate::solution::Solution;
use crate::verdict::Verdict;

/// Inputs are tried this many at a time, so that a long search holds few outputs.
const BATCH: usize = 512;

/// An input to try.
#[derive(Clone, Copy)]
enum Case<'a> {
    Stored(&'a Test),
    Generated(InputId),
}

impl<'a> Check<'a> {
    /// Tries the examples, the stored tests and generated inputs, and shrinks the first failure.
    pub fn search(&self, sources: &Sources) -> Judgement<'a> {
        self.judge(sources, |solution, judgement| {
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
        })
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
            if tests.is_empty() {
                return Err(error);
            }
            notes.push(Note::NothingGenerated(error));
            generator = None;
        }
        let usual = generator.map_or(0, |generator| generator.usual_runs(solution.program.language().starts_slowly));
        let generated = generator.and(self.runs).unwrap_or(usual);
        let examples = tests.iter().filter(|test| test.is_example).count();
        (tallies.examples.total, tallies.tests.total, tallies.generated.total) =
            (examples, tests.len() - examples, generated);
        let total = tests.len().saturating_add(generated);
        if total == 0 {
            return Err(JudgeError::NothingToRun);
        }
        let case = |index: usize| match tests.get(index) {
            Some(test) => Case::Stored(test),
            None => {
                Case::Generated(InputId { seed: self.seed, index: index - tests.len(), count: usual.min(generated) })
            }
        };

        let mut evidence = Evidence::default();
        while tallies.runs < total && evidence.failure.is_none() {
            let first = tallies.runs;
            let try_case = |offset: usize| {
                self.events.send(Event::Testing { number: first + offset + 1, total })?;
                self.try_case(solution, case(first + offset))
            };
            let ends = |tried: &Result<Option<Found<'_>>, JudgeError>| {
                tried.as_ref().map_or(true, |found| {
                    found.as_ref().is_some_and(|found| found.trial.verdict.is_worse_than_layout())
                })
            };
            for tried in parallel::until(BATCH.min(total - first), try_case, ends) {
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

    /// The run on one case, unless it was perfect. A time limit is not yet confirmed.
    fn try_case(&self, solution: &Solution<'_>, case: Case<'a>) -> Result<Option<Found<'a>>, JudgeError> {
        let (problem, time) = (self.problem, solution.time_limit());
        let found = match case {
            Case::Stored(test) => Found {
                trial: solution.attempt_test(test, time)?,
                origin: Origin::of(test),
                rules: problem.rules_of(test),
            },
            Case::Generated(id) => {
                let (input, rules) = (problem.generate(id)?, &problem.rules);
                let expected =
                    problem.expected(&input, &rules.comparison).map_err(|error| self.blame(&input, error))?;
                let trial = solution.attempt(&input, &expected, &rules.comparison, time, false)?;
                Found { trial, origin: Origin::Generated(id.index + 1), rules }
            }
        };
        if found.trial.verdict == Verdict::Accepted && !found.trial.matched.has_layout_fault(problem.layout) {
            return Ok(None);
        } else if matches!(case, Case::Generated(_))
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
