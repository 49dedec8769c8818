//! The same fixed tests for everyone.
//!
//! A test's result depends on that test alone: each is run, with its whole limit, whatever the others gave.

use gabarito_runner::Sources;

use super::evidence::{Evidence, Found};
use super::judgement::{Judgement, Origin, Outcome};
use super::settings::Check;
use super::suite::{Suite, Unanswered};
use super::warm;
use crate::compare::Match;
use crate::compare::Score;
use crate::error::JudgeError;
use crate::events::Event;
use crate::expected::Expected;
use crate::marking::TestResult;
use crate::proof::{InputSource, Proof, proof};
use crate::solution::{Solution, Timing};
use crate::test::Test;
use crate::trial::Trial;
use crate::verdict::Verdict;

impl<'a> Check<'a> {
    /// Runs every test. The outcome is that of the first failure.
    pub fn grade(&self, sources: &Sources, suite: &Suite) -> Judgement<'a> {
        let mut judgement = self.judge(sources, |solution, judgement| {
            let mut grader = Grader::new(self, solution, suite);
            grader.run_all()?;
            judgement.slowest = grader.slowest;
            judgement.tallies.runs = grader.total();
            judgement.results = std::mem::take(&mut grader.results);
            grader.into_evidence()
        });
        if let Outcome::DoesNotCompile(_) = judgement.outcome {
            judgement.results = suite.tests.iter().map(|test| TestResult::of(test, Verdict::CompileError)).collect();
        }
        judgement
    }
}

/// One solution's way through a suite.
struct Grader<'g> {
    check: &'g Check<'g>,
    solution: &'g Solution<'g>,
    suite: &'g Suite,
    shown: Evidence,
    hidden: Evidence,
    results: Vec<TestResult>,
    slowest: std::time::Duration,
}

impl<'g> Grader<'g> {
    fn new(check: &'g Check<'g>, solution: &'g Solution<'g>, suite: &'g Suite) -> Self {
        Self {
            check,
            solution,
            suite,
            shown: Evidence::default(),
            hidden: Evidence::default(),
            results: Vec::new(),
            slowest: Default::default(),
        }
    }

    fn total(&self) -> usize {
        self.suite.tests.len() + self.suite.unanswered.len()
    }

    fn run_all(&mut self) -> Result<(), JudgeError> {
        let tests = &self.suite.tests;
        let (stored, generated) = tests.split_at(tests.iter().take_while(|test| !test.is_generated).count());
        for test in stored {
            self.run_test(test)?;
        }
        // Only an ordinary run gets points from a checker.
        let passed = if self.asks_checker() {
            vec![false; generated.len()]
        } else {
            warm::passed_tests(self.solution, generated)
        };
        for (test, has_passed) in generated.iter().zip(passed) {
            if has_passed && test.is_generated {
                self.results.push(TestResult::of(test, Verdict::Accepted));
            } else {
                self.run_test(test)?;
            }
        }
        self.suite.unanswered.iter().try_for_each(|input| self.run_unanswered(input))
    }

    fn asks_checker(&self) -> bool {
        self.check.problem.scheme.as_ref().is_some_and(|scheme| scheme.asks_checker)
    }

    fn run_test(&mut self, test: &Test) -> Result<(), JudgeError> {
        let (solution, events) = (self.solution, self.check.events);
        let trial = self.run(
            |timing| solution.attempt_test(test, timing),
            |trial| solution.confirmed_on_test(trial, test, events),
        )?;
        if !test.is_generated {
            solution.remember(&trial);
        }
        let result = TestResult {
            score: self.score(&trial, test)?,
            printed: start_of_wrong_answer(&trial),
            has_other_words: trial.matched == Match::OtherForm,
            ..TestResult::of(test, trial.verdict)
        };
        self.record(Found::on_test(trial, test, self.check.problem), result, test.is_hidden)
    }

    fn run_unanswered(&mut self, unanswered: &Unanswered) -> Result<(), JudgeError> {
        let (solution, problem) = (self.solution, self.check.problem);
        let trial = self.run(
            |timing| solution.attempt(&unanswered.input, &Expected::Unknown, &problem.rules, timing),
            |trial| solution.confirmed(trial, &problem.rules, self.check.events),
        )?;
        // Were a clean end a pass, a program that prints anything at all would get points.
        if proof(&trial, InputSource::Test, problem.limit_source) != Proof::Verdict {
            return Ok(());
        }
        let result = TestResult { is_generated: true, ..TestResult::new(unanswered.name(), trial.verdict) };
        let found = Found::new(trial, Origin::Generated(unanswered.number), &problem.rules);
        self.record(Found { input_source: InputSource::Test, ..found }, result, unanswered.is_hidden)
    }

    /// A run whose time limit, if it met one, was met with nothing else running.
    fn run(
        &self,
        attempt: impl Fn(Timing) -> Result<Trial, JudgeError>,
        confirm: impl Fn(Trial) -> Result<Trial, JudgeError>,
    ) -> Result<Trial, JudgeError> {
        let total = self.total();
        self.check.events.send(Event::Testing { number: total.min(self.results.len() + 1), total })?;
        // After one time limit the next is likely, and starting alone saves running it twice.
        if self.results.last().is_some_and(|last| last.verdict == Verdict::TimeLimit) {
            return attempt(Timing::alone(self.solution.time_limit()));
        }
        let trial = attempt(self.solution.usual_timing())?;
        if trial.verdict == Verdict::TimeLimit {
            // Everyone gets the same limit, whoever is graded first.
            self.check.problem.settle_time_limit(self.check.events)?;
        }
        confirm(trial)
    }

    fn score(&self, trial: &Trial, test: &Test) -> Result<Option<Score>, JudgeError> {
        if !self.asks_checker() || trial.verdict != Verdict::Accepted || trial.turns.is_some() {
            return Ok(trial.score);
        }
        let comparison = &self.check.problem.rules_of(test).comparison;
        comparison.score(&trial.input, trial.expected.text(), &trial.execution.stdout)
    }

    fn record(&mut self, found: Found, result: TestResult, is_hidden: bool) -> Result<(), JudgeError> {
        let problem = self.check.problem;
        found.rule_out_test(problem)?;
        self.slowest = self.slowest.max(found.trial.execution.time);
        let evidence = if is_hidden { &mut self.hidden } else { &mut self.shown };
        let verdict = evidence.add(problem, Found { hidden_inputs: self.suite.hidden_inputs.clone(), ..found });
        self.results.push(TestResult { verdict, ..result });
        Ok(())
    }

    /// What students may see, and of the rest only the verdict.
    fn into_evidence(self) -> Result<Evidence, JudgeError> {
        let worst = self.hidden.failure.or(self.hidden.layout);
        let Some(found) = worst.filter(|found| found.trial.verdict != Verdict::Accepted) else { return Ok(self.shown) };
        self.solution.rule_out_toolchain(&found.trial)?;
        Ok(Evidence { hidden: Some(found.trial.verdict), ..self.shown })
    }
}

/// Enough to tell which students print the same.
fn start_of_wrong_answer(trial: &Trial) -> String {
    const MAX_BYTES: usize = 200;
    let output = if trial.verdict == Verdict::WrongAnswer { trial.execution.stdout.trim_ascii() } else { &[] };
    crate::compare::readable(&output[..output.len().min(MAX_BYTES)]).into_owned()
}
