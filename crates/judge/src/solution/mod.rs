//! One solution on one input.

mod assess;
mod outputs;
mod rule_out;
mod rule_out_build;
mod stored;
mod terminal;
mod warm;
mod warmth;

use std::sync::OnceLock;
use std::time::Duration;

use gabarito_runner::languages::SanitizerReport;
use gabarito_runner::{BuildError, BuildOptions, Execution, Executor, Invocation, Limits, Mode, Program, Sources};

pub(crate) use self::warmth::{MAX_WARM_BATCH, MAX_WARM_INPUT_BYTES};
use crate::compare::Comparison;
use crate::error::{JudgeError, Role};
use crate::events::Events;
use crate::expected::Expected;
use crate::problem::Problem;
use crate::rules::Rules;
use crate::streams::run_as;
use crate::trial::Trial;
use crate::verdict::Verdict;

/// A project's folder may hold unit tests, an editor's scrap or an abandoned file, each worth another build.
const MAX_REBUILDS: usize = 3;

/// A built solution, with the problem that it is for.
pub struct Solution<'a> {
    /// What builds and runs it.
    pub executor: &'a dyn Executor,
    /// The problem.
    pub problem: &'a Problem,
    /// The program, as a judge builds it.
    pub program: Program,
    /// Files that did not compile, and that the program turned out not to need.
    pub(crate) left_out: Vec<String>,
    warmth: warmth::Warmth,
    sanitized: OnceLock<Option<(Program, String)>>,
    /// What a program that does nothing says, if the course's flags make it fail.
    flag_fault: OnceLock<Option<String>>,
}

/// How long a run may take, and in what company.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub limit: Duration,
    /// Whether nothing else may run meanwhile.
    pub alone: bool,
}

impl Timing {
    pub fn shared(limit: Duration) -> Self {
        Self { limit, alone: false }
    }

    pub fn alone(limit: Duration) -> Self {
        Self { limit, alone: true }
    }
}

impl<'a> Solution<'a> {
    /// Builds the solution. The inner error is what the compiler said of it.
    pub(crate) fn build(
        executor: &'a dyn Executor,
        problem: &'a Problem,
        sources: &Sources,
        options: BuildOptions,
    ) -> Result<Result<Self, String>, JudgeError> {
        let mut sources = problem.included.added_to(sources);
        let mut left_out = Vec::new();
        let mut outputs = Vec::new();
        loop {
            let program = Program::new(sources.clone(), options);
            let output = match executor.build(&program) {
                Ok(_) => return Ok(Ok(Self::new(executor, problem, program, left_out))),
                Err(BuildError::Rejected(output)) => output,
                Err(error) => return Err(JudgeError::Build(Role::Solution, error)),
            };
            rule_out_build::of_compile_error(executor, problem, &sources, &output)?;
            let dispensable = sources.dispensable(&output);
            outputs.push(output);
            if dispensable.is_empty() || outputs.len() > MAX_REBUILDS {
                return Ok(Err(outputs.swap_remove(0)));
            }
            sources.files.retain(|name, _| !dispensable.contains(name));
            left_out.extend(dispensable);
        }
    }

    fn new(executor: &'a dyn Executor, problem: &'a Problem, program: Program, left_out: Vec<String>) -> Self {
        Self {
            executor,
            problem,
            program,
            left_out,
            warmth: warmth::Warmth::default(),
            sanitized: OnceLock::new(),
            flag_fault: OnceLock::new(),
        }
    }

    /// The time limit as far as it is known, before the language's allowance.
    pub fn time_limit(&self) -> Duration {
        match self.own_limits() {
            Some(limits) => limits.time,
            None => self.problem.time_limit(self.program.language().is_interpreted),
        }
    }

    /// The whole time limit, while other programs run too.
    pub(crate) fn usual_timing(&self) -> Timing {
        Timing::shared(self.time_limit())
    }

    fn own_limits(&self) -> Option<Limits> {
        self.problem.language_limits.get(self.program.language().package_code).copied()
    }

    /// The limits of a run with this much time. The right answer always fits.
    pub fn limits(&self, time: Duration, answer: &[u8]) -> Limits {
        let usual = self.own_limits().unwrap_or(self.problem.limits);
        Limits { time, output: usual.output.max(2 * answer.len() as u64), ..usual }
    }

    /// Its build under the sanitizers, and the compiler's warnings. `None` if there are no sanitizers for it here.
    pub fn sanitized(&self) -> Option<&(Program, String)> {
        let build = || {
            let program = self.program.in_mode(Mode::Sanitized)?;
            let warnings = self.executor.build(&program).ok()?;
            Some((program, warnings))
        };
        self.sanitized.get_or_init(build).as_ref()
    }

    /// What the sanitizers find on `input`, in order. Nothing, where there are none.
    pub fn sanitize(&self, input: &[u8]) -> Vec<SanitizerReport> {
        let Some((program, _)) = self.sanitized() else { return Vec::new() };
        let limits = self.limits(self.time_limit(), &[]);
        let limits = Limits { memory: limits.memory * 2 + (256 << 20), ..limits };
        let execution = self.run(program, Invocation { input, limits, ..Invocation::default() });
        execution.map(|execution| SanitizerReport::read(&execution.stderr_text())).unwrap_or_default()
    }

    /// Runs this solution's program, or a variant of it, with the files that the problem gives to solutions.
    pub fn run(&self, program: &Program, invocation: Invocation<'_>) -> Result<Execution, JudgeError> {
        let files = self.problem.included.files(program.language());
        let invocation = Invocation { files: &files, ..invocation };
        run_as(&self.problem.running, &self.problem.included.supplies, invocation, |invocation| {
            self.executor.run(program, invocation).map_err(|error| JudgeError::Build(Role::Solution, error))
        })
    }

    /// One run.
    pub(crate) fn attempt(
        &self,
        input: &[u8],
        expected: &Expected,
        rules: &Rules,
        timing: Timing,
    ) -> Result<Trial, JudgeError> {
        let limits = self.limits(timing.limit, expected.text());
        let invocation = Invocation { limits, alone: timing.alone, ..Invocation::default() };
        let trial = match &rules.comparison {
            Comparison::Interactor(tool, arguments) => {
                self.converse(&self.program, (input, expected), (tool.as_ref(), arguments), invocation)?
            }
            _ => {
                let execution = self.run(&self.program, Invocation { input, ..invocation })?;
                self.assess(input, expected, execution, rules)?
            }
        };
        if trial.verdict.is_worse_than_layout() {
            self.rule_out_environment(&trial)?;
        }
        Ok(trial)
    }

    /// Runs and judges under the problem's limits.
    pub(crate) fn judge(
        &self,
        input: &[u8],
        expected: &Expected,
        rules: &Rules,
        events: &Events<'_>,
    ) -> Result<Trial, JudgeError> {
        self.confirmed(self.attempt(input, expected, rules, self.usual_timing())?, rules, events)
    }

    /// The trial itself, unless it ran out of time. That stands only if it happens again with nothing
    /// else running, and the problem's own solutions show no need for a longer limit.
    pub(crate) fn confirmed(&self, trial: Trial, rules: &Rules, events: &Events<'_>) -> Result<Trial, JudgeError> {
        self.confirmed_by(trial, events, |trial, timing| self.attempt(&trial.input, &trial.expected, rules, timing))
    }

    fn confirmed_by(
        &self,
        mut trial: Trial,
        events: &Events<'_>,
        repeat: impl Fn(&Trial, Timing) -> Result<Trial, JudgeError>,
    ) -> Result<Trial, JudgeError> {
        let mut last_limit = None;
        while trial.verdict == Verdict::TimeLimit {
            if let Some(calibration) = &self.problem.calibration {
                let time = last_limit.unwrap_or_else(|| self.time_limit());
                calibration.raise(&trial.input, self.program.language().is_interpreted, time, events)?;
            }
            let limit = self.time_limit();
            if last_limit.replace(limit) == Some(limit) {
                break;
            }
            trial = repeat(&trial, Timing::alone(limit))?;
        }
        Ok(trial)
    }
}
