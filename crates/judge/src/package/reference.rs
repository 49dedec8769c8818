//! Trusted solutions: as the source of answers, and as the measure of a fair time limit.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gabarito_runner::{cache_folder, digest};

use super::Tool;
use crate::compare::Likeness;
use crate::{Comparison, Fault, Problem, Reference, Test, parallel};

/// Makes the problem's reference the first of `candidates`, fastest language first, that builds
/// here and passes the smallest stored tests.
pub fn trust(problem: &mut Problem, mut candidates: Vec<Arc<Tool>>) {
    candidates.sort_by_cached_key(|tool| tool.sources().map_or(u32::MAX, |sources| sources.language.time_factor));
    let probes = problem
        .tests_in_order()
        .into_iter()
        .take(3)
        .map(|test| (test.clone(), problem.rules_of(test).comparison.clone()))
        .collect();
    let time = (problem.limits.time * 3).max(Duration::from_secs(3));
    problem.reference = Some(Box::new(Trusted { candidates, probes, time, chosen: OnceLock::new() }));
}

struct Trusted {
    candidates: Vec<Arc<Tool>>,
    probes: Vec<(Test, Comparison)>,
    time: Duration,
    chosen: OnceLock<Arc<Tool>>,
}

impl Trusted {
    fn chosen(&self) -> Result<&Tool, Fault> {
        if let Some(tool) = self.chosen.get() {
            return Ok(tool);
        }
        let mut first_fault = None;
        for tool in &self.candidates {
            match self.probe(tool) {
                Ok(()) => return Ok(self.chosen.get_or_init(|| Arc::clone(tool))),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        Err(first_fault.unwrap_or(Fault::NoReference))
    }

    fn probe(&self, tool: &Tool) -> Result<(), Fault> {
        tool.program()?;
        for (test, comparison) in &self.probes {
            let input = test.input.text()?;
            let output = match tool.solve(&input, self.time) {
                Err(fault) if fault.is_slow_reference() => return Ok(()),
                solved => solved?.stdout,
            };
            if let Likeness::Different(_) = comparison.compare(&input, &test.answer.text()?, &output)? {
                return Err(Fault::WrongReference(tool.name.clone(), test.name.clone()));
            }
        }
        Ok(())
    }
}

impl Reference for Trusted {
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, Fault> {
        Ok(self.chosen()?.solve(input, self.time)?.stdout)
    }

    fn attempt(&self, input: &[u8]) -> Result<Vec<u8>, Fault> {
        let any_that_builds = || self.candidates.iter().map(Arc::as_ref).find(|tool| tool.program().is_ok());
        let tool = self.chosen().or_else(|fault| any_that_builds().ok_or(fault))?;
        Ok(tool.solve(input, self.time)?.stdout)
    }

    fn prepare(&self) -> Result<(), Fault> {
        self.chosen().map(drop)
    }
}

/// No judge gives a test this long, so an accepted solution that needs more does not run here.
const LONGEST_TEST: Duration = Duration::from_secs(60);

/// The longest that any accepted solution which runs here takes on any test. Remembered between runs.
///
/// The first time counts a tenth of an interpreted solution's, since judges run those on PyPy: by
/// its time on CPython, a compiled brute force would pass.
pub(super) fn slowest_time(accepted: &[Arc<Tool>], tests: &[Test]) -> Option<[Duration; 2]> {
    let runnable: Vec<&Arc<Tool>> = parallel::map(accepted, |tool| tool.program().is_ok())
        .into_iter()
        .zip(accepted)
        .filter_map(|(runs, tool)| runs.then_some(tool))
        .collect();
    let sizes = format!("{:?}", tests.iter().map(|test| (&test.name, test.input.size())).collect::<Vec<_>>());
    let key = digest(runnable.iter().flat_map(|tool| tool.files.values().map(Vec::as_slice)).chain([sizes.as_bytes()]));
    let memo =
        cache_folder("timings").filter(|folder| std::fs::create_dir_all(folder).is_ok()).map(|folder| folder.join(key));
    if let Some(millis) =
        memo.as_ref().and_then(|memo| serde_norway::from_slice::<[u64; 2]>(&std::fs::read(memo).ok()?).ok())
    {
        return Some(millis.map(Duration::from_millis));
    }
    // One that fails a test does not run here, and says nothing about a fair limit.
    let times = runnable.into_iter().filter_map(|tool| {
        let slowness = if crate::trial::is_interpreted(tool.program().ok()?.language()) { 10 } else { 1 };
        let time = |test: &Test| Some(tool.solve(&test.input.text().ok()?, LONGEST_TEST * slowness).ok()?.time);
        let slowest = parallel::until(tests.len(), |index| time(&tests[index]), Option::is_none)
            .into_iter()
            .try_fold(Duration::ZERO, |slowest, time| Some(slowest.max(time?)))?;
        Some([slowest / slowness, slowest])
    });
    let slowest = times.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])])?;
    memo.map(|memo| std::fs::write(memo, format!("{:?}", slowest.map(|time| time.as_millis()))));
    Some(slowest)
}
