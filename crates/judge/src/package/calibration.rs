//! A fair time limit on this machine, from the times of a package's own solutions.
//!
//! Timing them all on every test can take many minutes. So they are timed only when a solution runs
//! out of time, on that test first, and each time is saved as soon as it is known.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gabarito_runner::languages::PYTHON;
use gabarito_runner::{Ending, Execution, Invocation, Limits, cache_folder, digest, write_atomically};

use super::tools::Tool;
use crate::blob::Blob;
use crate::compare::Comparison;
use crate::error::JudgeError;
use crate::events::{Event, Events};
use crate::problem::Calibration;
use crate::test::Test;

/// No judge gives a test this long, so a solution that needs more does not run here.
const LONGEST_TEST: Duration = Duration::from_secs(60);
/// Judges run Python on PyPy. By its whole time on CPython, a compiled brute force would pass.
const INTERPRETER_SLOWNESS: u32 = 10;
/// How long the other tests get, largest first, once the test in question has raised nothing.
const OTHER_TESTS: Duration = Duration::from_secs(10);

/// How the slowest time becomes a limit.
#[derive(Clone, Copy)]
pub(super) struct Formula {
    pub least: Duration,
    /// The limit if no solution runs here.
    pub fallback: Duration,
    /// Whether the package gives the limit itself.
    pub is_stated: bool,
    pub multiplier: f64,
    pub resolution: Duration,
}

pub(super) struct Timings {
    formula: Formula,
    /// Each solution, and whether it is meant to pass.
    solutions: Vec<(Arc<Tool>, bool)>,
    tests: Vec<(Test, Comparison)>,
    /// For compiled languages, and for interpreted ones.
    limits: Mutex<[Duration; 2]>,
    /// Held while timing, so that no two threads do the same work.
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    /// The solutions that failed an input, and so say nothing about a fair limit.
    broken: HashSet<usize>,
    has_any_run: bool,
    has_tried_other_tests: bool,
    is_settled: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Timings {
    pub fn new(
        formula: Formula,
        accepted: Vec<Arc<Tool>>,
        failing: Vec<Arc<Tool>>,
        tests: Vec<(Test, Comparison)>,
    ) -> Self {
        let solutions = accepted
            .into_iter()
            .map(|tool| (tool, true))
            .chain(failing.into_iter().map(|tool| (tool, false)))
            .collect();
        Self { limits: Mutex::new([formula.least; 2]), formula, solutions, tests, progress: Mutex::default() }
    }

    fn lift(&self, needed: [Duration; 2]) {
        lock(&self.limits).iter_mut().zip(needed).for_each(|(limit, needed)| *limit = needed.max(*limit));
    }

    /// Times the compiled solutions on one input, or the interpreted ones. Returns their total time.
    fn time_all(
        &self,
        progress: &mut Progress,
        input: &[u8],
        interpreted: bool,
        events: &Events<'_>,
    ) -> Result<Duration, JudgeError> {
        let (Formula { least, multiplier, resolution, .. }, mut total) = (self.formula, Duration::ZERO);
        let slowness = if interpreted { INTERPRETER_SLOWNESS } else { 1 };
        for (index, (tool, must_pass)) in self.solutions.iter().enumerate() {
            if progress.broken.contains(&index)
                || !tool.sources().is_ok_and(|sources| sources.language.is_interpreted == interpreted)
            {
                continue;
            }
            events.send(Event::Calibrating)?;
            let Some(time) = self.time_of(tool, *must_pass, input, LONGEST_TEST * slowness) else {
                progress.broken.insert(index);
                continue;
            };
            progress.has_any_run |= must_pass;
            total += time;
            self.lift([time / slowness, time].map(|time| match time.mul_f64(multiplier) {
                needed if needed <= least => least,
                needed => resolution * needed.div_duration_f64(resolution).ceil() as u32,
            }));
        }
        Ok(total)
    }

    fn largest_first(&self) -> Vec<&Blob> {
        let mut inputs: Vec<&Blob> = self.tests.iter().map(|(test, _)| &test.input).collect();
        inputs.sort_by_cached_key(|input| std::cmp::Reverse(input.size()));
        inputs
    }

    fn fall_back(&self, progress: &Progress) {
        if !progress.has_any_run {
            self.lift([self.formula.fallback; 2]);
        }
    }
}

impl Timings {
    fn run(&self, tool: &Tool, input: &[u8], time: Duration) -> Result<Execution, JudgeError> {
        let interactive = self.tests.iter().filter(|(_, comparison)| matches!(comparison, Comparison::Interactor(..)));
        let Some((test, Comparison::Interactor(interactor, arguments))) =
            interactive.into_iter().find(|(test, _)| test.input.text().is_ok_and(|own| own.as_bytes() == input))
        else {
            return tool.solve(input, time, &crate::Running::Streams);
        };
        // One that never flushes would be waited for in vain, for twice this time.
        let invocation =
            Invocation { limits: Limits { time: time / 6, ..super::tools::LIMITS }, ..Invocation::default() };
        let run = interactor
            .interact(arguments, [input, test.answer.text()?.as_bytes()], tool.program()?, invocation)?
            .solution;
        if run.ending == Ending::Exited(0) { Ok(run) } else { Err(JudgeError::NothingToRun) }
    }

    /// A solution's time on an input, from the cache if it is there. `None` if it does not run here.
    fn time_of(&self, tool: &Tool, must_pass: bool, input: &[u8], longest: Duration) -> Option<Duration> {
        let saved = cache_folder("timings")
            .map(|folder| folder.join(digest(tool.files.values().map(Vec::as_slice).chain([input]))));
        if let Some(millis) = saved.as_ref().and_then(|path| std::fs::read_to_string(path).ok()?.parse().ok()) {
            return Some(Duration::from_millis(millis));
        }
        let time = match self.run(tool, input, longest) {
            Ok(execution) => execution.time,
            Err(JudgeError::Program { execution, .. })
                if !must_pass && matches!(execution.ending, Ending::Exited(_) | Ending::Signalled(_)) =>
            {
                execution.time
            }
            Err(_) => return None,
        };
        // Unsaved, it is only timed again.
        saved.map(|path| write_atomically(&path, time.as_millis().to_string().as_bytes()));
        Some(time)
    }
}

impl Calibration for Timings {
    fn assumes_pypy(&self) -> bool {
        let is_python = |tool: &Tool| tool.sources().is_ok_and(|sources| *sources.language == PYTHON);
        self.formula.is_stated || self.solutions.iter().any(|(tool, must_pass)| *must_pass && !is_python(tool))
    }

    fn limit(&self, is_interpreted: bool) -> Duration {
        lock(&self.limits)[usize::from(is_interpreted)]
    }

    fn raise(&self, input: &[u8], is_interpreted: bool, time: Duration, events: &Events<'_>) -> Result<(), JudgeError> {
        let progress = &mut *lock(&self.progress);
        let is_raised = || self.limit(is_interpreted) > time;
        for interpreted in [false, true] {
            if !progress.is_settled && !is_raised() {
                self.time_all(progress, input, interpreted, events)?;
            }
        }
        self.fall_back(progress);
        if !progress.is_settled && !is_raised() && !std::mem::replace(&mut progress.has_tried_other_tests, true) {
            let (inputs, mut spent) = (self.largest_first(), Duration::ZERO);
            for (interpreted, input) in
                [false, true].into_iter().flat_map(|kind| inputs.iter().map(move |input| (kind, input)))
            {
                if spent < OTHER_TESTS {
                    spent += self.time_all(progress, input.text()?.as_bytes(), interpreted, events)?;
                }
            }
        }
        Ok(())
    }

    fn settle(&self, events: &Events<'_>) -> Result<(), JudgeError> {
        let progress = &mut *lock(&self.progress);
        if !progress.is_settled {
            for input in self.largest_first() {
                for interpreted in [false, true] {
                    self.time_all(progress, input.text()?.as_bytes(), interpreted, events)?;
                }
            }
            self.fall_back(progress);
            progress.is_settled = true;
        }
        Ok(())
    }
}
