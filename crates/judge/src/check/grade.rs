//! The same fixed tests for everyone, each one run whatever the others gave.

use std::collections::VecDeque;

use gabarito_format::InputId;
use gabarito_message::Localize;
use gabarito_runner::Sources;
use rayon::prelude::*;

use super::evidence::{Evidence, Found};
use super::judgement::{Judgement, Origin};
use super::settings::Check;
use super::warm_suite;
use crate::error::{JudgeError, Role};
use crate::events::Event;
use crate::parallel;
use crate::problem::Test;
use crate::verdict::Verdict;

/// How many generated inputs a suite has, unless told otherwise.
const USUAL_RUNS: usize = 40;
/// After this many time limits, tiny inputs get a fifth of the time, and no second run.
/// So do all inputs, while none has passed.
const PATIENCE: usize = 3;
const TINY_INPUT: u64 = 4096;
const HURRIED_AT_ONCE: usize = 8;

impl<'a> Check<'a> {
    /// The stored tests, then generated ones from small to large, as far as the reference can answer.
    pub fn suite(&self) -> Result<Vec<Test>, JudgeError> {
        let problem = self.problem;
        let mut tests: Vec<Test> = problem.tests_in_order().into_iter().cloned().collect();
        let count = match problem.generator.as_ref().map(|_| problem.check_reference()) {
            // Tests that no group counts could only confuse.
            _ if problem.scheme.as_ref().is_some_and(|scheme| {
                !scheme.lacks_points && !scheme.root.groups.iter().any(|group| group.has_generated)
            }) =>
            {
                0
            }
            Some(Ok(())) => self.runs.unwrap_or(USUAL_RUNS),
            // Going on with the stored tests alone would change every score.
            Some(Err(error)) if tests.is_empty() || !matches!(error, JudgeError::NoReference) => return Err(error),
            _ => 0,
        };
        if count > 0 {
            problem.check_format()?;
        }
        let generate = |index| {
            let test = self.generated_test(index, count)?;
            problem.audit_reference(&test.input.bytes()?)?;
            Ok(test)
        };
        for (index, test) in parallel::until(count, generate, Result::is_err).into_iter().enumerate() {
            match test {
                Err(error @ JudgeError::UnusableAnswer) if !tests.is_empty() => self.events.warn(error.to_message())?,
                Err(error) if index > 0 && error.is_slow_reference() => break,
                test => tests.push(test?),
            }
        }
        if tests.is_empty() { Err(JudgeError::NothingToRun) } else { Ok(tests) }
    }

    /// One of `count` generated tests, which grow with `index`.
    pub fn generated_test(&self, index: usize, count: usize) -> Result<Test, JudgeError> {
        let (problem, rules) = (self.problem, &self.problem.rules);
        let input = problem.generate(InputId { seed: self.seed, index, count })?;
        if let Some(rejection) = rules.rejection(&input)? {
            return Err(JudgeError::InvalidInput(Role::Generator, rejection));
        }
        let answer = problem.expected(&input, &rules.comparison)?;
        let is_hidden = problem
            .scheme
            .iter()
            .flat_map(|scheme| &scheme.root.groups)
            .any(|group| group.has_generated && group.is_hidden);
        Ok(Test { is_generated: true, is_hidden, ..Test::new(format!("g{}", index + 1), input.into(), answer.into()) })
    }

    /// Runs every test. The outcome is that of the first failure.
    pub fn grade(&self, sources: &Sources, tests: &'a [Test]) -> Judgement<'a> {
        self.judge(sources, |solution, Judgement { verdicts, scores, slowest, tallies, .. }| {
            let (problem, mut evidence) = (self.problem, Evidence::default());
            let (mut hidden, asks_checker) =
                (Evidence::default(), problem.scheme.as_ref().is_some_and(|scheme| scheme.asks_checker));
            let (mut settled, mut ahead) = (Vec::new(), VecDeque::new());
            for (number, test) in (1usize..).zip(tests) {
                // A program that meets a limit on the first test would only do so again.
                if number == 2 && !verdicts[0].is_limit() && !asks_checker {
                    settled = warm_suite::verdicts(solution, &tests[1..]);
                }
                let kept = if test.is_hidden { &mut hidden } else { &mut evidence };
                // The failure that is reported is always that of an ordinary run.
                if let Some(&Some(verdict)) = number.checked_sub(2).and_then(|index| settled.get(index))
                    && (verdict == Verdict::Accepted || kept.failure.is_some())
                {
                    verdicts.push(verdict);
                    scores.push(None);
                    continue;
                }
                self.events.send(Event::Testing { number, total: tests.len() })?;
                let rules = problem.rules_of(test);
                let time_outs = verdicts.iter().filter(|&&verdict| verdict == Verdict::TimeLimit).count();
                let is_tiny = test.input.size() <= TINY_INPUT;
                let has_passed = verdicts.iter().any(|verdict| !verdict.is_worse_than_layout());
                let is_patient = time_outs < PATIENCE || !is_tiny && has_passed;
                // A run alone holds up the whole class, and one is enough to show an endless loop.
                let looks_endless = is_tiny && time_outs > 0 && time_outs == verdicts.len() && kept.failure.is_some();
                let time = solution.time_limit() / if is_patient { 1 } else { 5 };
                ahead.retain(|((later, _), _)| *later >= number);
                if ahead.is_empty() && (!is_patient || looks_endless) {
                    // Such a program may well be the last one left, so it gets every core.
                    let count = if is_patient { PATIENCE - time_outs } else { HURRIED_AT_ONCE };
                    let next = (number..).zip(&tests[number - 1..]).take(count).collect::<Vec<_>>();
                    ahead = next
                        .into_par_iter()
                        .map(|(number, test)| ((number, time), solution.attempt_test(test, time)))
                        .collect();
                }
                let mut trial = match ahead.pop_front_if(|(run, _)| *run == (number, time)) {
                    Some((_, trial)) => trial?,
                    None => solution.attempt_test(test, time)?,
                };
                if is_patient && !looks_endless && trial.verdict == Verdict::TimeLimit {
                    // Everyone gets the same limit, whoever is graded first.
                    problem.settle_time_limit(self.events)?;
                    trial = solution.as_saved(
                        solution.confirmed(trial, &rules.comparison, self.events)?,
                        test,
                        solution.time_limit(),
                    )?;
                }
                let is_scored = asks_checker && trial.verdict == Verdict::Accepted && trial.turns.is_none();
                scores.push(if is_scored {
                    rules.comparison.score(&trial.input, &trial.expected, &trial.execution.stdout)?
                } else {
                    trial.score
                });
                *slowest = trial.execution.time.max(*slowest);
                verdicts.push(kept.add(problem, Found { trial, origin: Origin::of(test), rules }));
            }
            if let Some(found) =
                hidden.failure.or(hidden.layout).filter(|found| found.trial.verdict != Verdict::Accepted)
            {
                solution.rule_out_toolchain(&found.trial)?;
                found.rule_out_test(problem)?;
                evidence.hidden = Some(found.trial.verdict);
            }
            tallies.runs = tests.len();
            Ok(evidence)
        })
    }
}
