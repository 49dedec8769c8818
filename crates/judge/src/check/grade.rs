//! The same fixed tests for everyone, each one run whatever the others gave.

use gabarito_format::Slot;
use gabarito_runner::Sources;

use super::{Check, Evidence, Found, Origin, Report};
use crate::{Fault, Role, Test, Verdict, parallel};

/// How many generated inputs a suite has, unless told otherwise.
const USUAL_RUNS: usize = 40;
/// After this many confirmed time limits, tiny inputs get a fifth of the time, and no second run.
/// So do all inputs, while none has passed.
const PATIENCE: usize = 3;
const TINY_INPUT: usize = 4096;

impl Check<'_> {
    /// The stored tests, then generated ones from small to large, as far as the reference can answer.
    pub fn suite(&self) -> Result<Vec<Test>, Fault> {
        let problem = self.problem;
        let mut tests: Vec<Test> = problem.tests_in_order().into_iter().cloned().collect();
        let count = match problem.generator.as_ref().map(|_| problem.check_reference()) {
            Some(Ok(())) => self.runs.unwrap_or(USUAL_RUNS),
            // Going on with the stored tests alone would change every score.
            Some(Err(fault)) if tests.is_empty() || !matches!(fault, Fault::NoReference) => return Err(fault),
            _ => 0,
        };
        let generate = |index| {
            let input = problem.generate(Slot { seed: self.seed, index, count })?;
            if let Some(rejection) = problem.rules.rejection(&input)? {
                return Err(Fault::InvalidInput(Role::Generator, rejection));
            }
            let answer = problem.answer(&input)?.into();
            Ok(Test { name: format!("g{}", index + 1), is_example: false, input: input.into(), answer, rules: None })
        };
        for (index, test) in parallel::until(count, generate, Result::is_err).into_iter().enumerate() {
            match test {
                Err(fault) if index > 0 && fault.is_slow_reference() => break,
                test => tests.push(test?),
            }
        }
        if tests.is_empty() { Err(Fault::NothingToRun) } else { Ok(tests) }
    }

    /// Runs every test, one after another. Returns the report on the first failure, and each test's verdict.
    pub fn grade(&self, sources: &Sources, tests: &[Test]) -> (Report, Vec<Verdict>) {
        let (problem, mut verdicts) = (self.problem, Vec::<Verdict>::new());
        let report = self.with_contestant(sources, |contestant, report| {
            let mut evidence = Evidence::default();
            for test in tests {
                let (input, expected, rules) = (test.input.text()?, test.answer.text()?, problem.rules_of(test));
                let is_timing_out =
                    verdicts.iter().filter(|&&verdict| verdict == Verdict::TimeLimit).count() >= PATIENCE;
                let is_patient =
                    !is_timing_out || input.len() > TINY_INPUT && verdicts.iter().any(|verdict| !verdict.is_grave());
                let time = contestant.time_limit();
                let trial = match is_patient {
                    true => contestant.judge(&input, &expected, &rules.comparison)?,
                    false => contestant.attempt(&input, &expected, &rules.comparison, time / 5, false)?,
                };
                verdicts.push(evidence.add(problem, Found { trial, origin: Origin::of(test), rules }));
            }
            report.runs = tests.len();
            self.conclude(contestant, evidence, self.shrink_time, report)
        });
        (report, verdicts)
    }
}
