//! Trusted solutions, as the source of answers.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::tools::{PROGRAM_COST, Tool};
use crate::compare::{Comparison, Match};
use crate::error::JudgeError;
use crate::kind::Running;
use crate::problem::{Problem, Reference};
use crate::test::Test;

/// Makes the problem's reference the first of `candidates`, fastest language first, that builds
/// here and passes the smallest stored tests.
pub fn trust(problem: &mut Problem, mut candidates: Vec<Arc<Tool>>) {
    candidates.sort_by_cached_key(|tool| tool.sources().map_or(u32::MAX, |sources| sources.language.time_factor));
    candidates = candidates
        .into_iter()
        .flat_map(|tool| [tool.with_online_judge().map(Arc::new), Some(tool)])
        .flatten()
        .collect();
    if problem.has_calls {
        let own = candidates.iter().find_map(|tool| tool.sources().ok());
        problem.included.drivers.insert("python3".into(), crate::calls::driver(own));
    }
    let probes = problem
        .tests_in_order()
        .into_iter()
        .filter(|test| test.rival_answers.is_empty() && test.unsupported.is_none())
        .take(3)
        .map(|test| (test.clone(), problem.rules_of(test).comparison.clone()))
        .collect();
    let time = (problem.limits.time * 3).max(Duration::from_secs(3));
    let running = problem.running.clone();
    problem.reference = Some(Box::new(Trusted { candidates, probes, time, running, chosen: OnceLock::new() }));
}

struct Trusted {
    candidates: Vec<Arc<Tool>>,
    probes: Vec<(Test, Comparison)>,
    time: Duration,
    running: Running,
    chosen: OnceLock<Arc<Tool>>,
}

impl Trusted {
    fn chosen(&self) -> Result<&Tool, JudgeError> {
        if let Some(tool) = self.chosen.get() {
            return Ok(tool);
        }
        let mut first_error = None;
        for tool in &self.candidates {
            match self.probe(tool) {
                Ok(()) => return Ok(self.chosen.get_or_init(|| Arc::clone(tool))),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or(JudgeError::NoReference))
    }

    fn probe(&self, tool: &Tool) -> Result<(), JudgeError> {
        tool.program()?;
        for (test, comparison) in &self.probes {
            let input = test.input.text()?.into_bytes();
            let output = match tool.solve(&input, self.time, &self.running) {
                Err(error) if error.is_slow_reference() => return Ok(()),
                solved => solved?.stdout,
            };
            if let Match::Different(_) = comparison.compare(&input, test.answer.text()?.as_bytes(), &output)? {
                return Err(JudgeError::WrongReference(tool.name.clone(), test.name.clone()));
            }
        }
        Ok(())
    }
}

impl Reference for Trusted {
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, JudgeError> {
        let tool = self.chosen()?;
        match tool.solve(input, self.time, &self.running) {
            // The sanitizers name the line of a crash.
            Err(error) if !error.is_slow_reference() => tool.audit(input, self.time, &self.running).and(Err(error)),
            solved => Ok(solved?.stdout),
        }
    }

    fn attempt(&self, input: &[u8]) -> Result<Vec<u8>, JudgeError> {
        let any_that_builds = || self.candidates.iter().map(Arc::as_ref).find(|tool| tool.program().is_ok());
        let tool = self.chosen().or_else(|error| any_that_builds().ok_or(error))?;
        Ok(tool.solve(input, self.time, &self.running)?.stdout)
    }

    fn answer_many(&self, inputs: &[&[u8]]) -> Vec<Vec<u8>> {
        if !self.running.uses_streams() {
            return Vec::new();
        }
        self.chosen().map(|tool| tool.solve_many(inputs, self.time)).unwrap_or_default()
    }

    fn count_quick(&self, inputs: &[&[u8]], time: Duration) -> usize {
        let Ok(tool) = self.chosen() else { return 0 };
        let mut count = 0;
        loop {
            if self.running.uses_streams() {
                // A warm run gets a fifth of its limit.
                count += tool.solve_many(&inputs[count..], time * 5).len();
            }
            let Some(next) = inputs.get(count) else { return count };
            if tool.solve(next, time, &self.running).is_err_and(|error| error.is_slow_reference()) {
                return count;
            }
            count += 1;
        }
    }

    fn prepare(&self) -> Result<(), JudgeError> {
        self.chosen().map(drop)
    }

    fn audit(&self, input: &[u8]) -> Result<(), JudgeError> {
        self.chosen()?.audit(input, self.time, &self.running)
    }

    fn cost(&self) -> Duration {
        PROGRAM_COST
    }
}
