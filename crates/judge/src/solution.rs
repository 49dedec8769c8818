//! One solution on one input.

use std::sync::OnceLock;
use std::time::Duration;

use gabarito_runner::languages::{Defect, SanitizerReport};
use gabarito_runner::{
    BuildError, BuildOptions, Ending, Execution, Executor, Invocation, Limits, Mode, Program, ShellLimit, Sources,
};

use crate::compare::{Comparison, LayoutPolicy, Match, words};
use crate::error::{JudgeError, Role};
use crate::events::Events;
use crate::included::DRIVER;
use crate::problem::{Problem, Test};
use crate::trial::Trial;
use crate::verdict::Verdict;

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
    sanitized: OnceLock<Option<(Program, String)>>,
}

impl<'a> Solution<'a> {
    /// Builds the solution. The inner error is what the compiler said of it.
    pub(crate) fn build(
        executor: &'a dyn Executor,
        problem: &'a Problem,
        sources: &Sources,
        options: BuildOptions,
    ) -> Result<Result<Self, String>, JudgeError> {
        /// A project's folder may hold unit tests, an editor's scrap or an abandoned file.
        const MOST_RETRIES: usize = 3;
        let (mut sources, mut left_out, mut outputs) = (problem.included.added_to(sources), Vec::new(), Vec::new());
        loop {
            let program = Program::new(sources.clone(), options);
            let output = match executor.build(&program) {
                Ok(_) => return Ok(Ok(Self { executor, problem, program, left_out, sanitized: OnceLock::new() })),
                Err(BuildError::Rejected(output)) => output,
                Err(error) => return Err(JudgeError::Build(Role::Solution, error)),
            };
            if let Some(line) = problem.included.refused_flag(sources.language, &output) {
                return Err(JudgeError::CourseSetup(line.into()));
            }
            let dispensable = sources.dispensable(&output);
            outputs.push(output);
            if dispensable.is_empty() || outputs.len() > MOST_RETRIES {
                return Ok(Err(outputs.swap_remove(0)));
            }
            sources.files.retain(|name, _| !dispensable.contains(name));
            left_out.extend(dispensable);
        }
    }

    /// The time limit as far as it is known, before the language's allowance.
    pub fn time_limit(&self) -> Duration {
        self.own_limits()
            .map_or_else(|| self.problem.time_limit(self.program.language().is_interpreted), |limits| limits.time)
    }

    fn own_limits(&self) -> Option<Limits> {
        self.problem.language_limits.get(self.program.language().package_code).copied()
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

    /// Runs this solution's program, or a variant of it, with the files that the problem gives to solutions.
    pub fn run(&self, program: &Program, invocation: Invocation<'_>) -> Result<Execution, JudgeError> {
        let files = self.problem.included.files(program.language());
        let run = self.executor.run(program, Invocation { files: &files, ..invocation });
        run.map_err(|error| JudgeError::Build(Role::Solution, error))
    }

    /// Runs and judges under the problem's limits.
    pub(crate) fn judge(
        &self,
        input: &[u8],
        expected: &[u8],
        comparison: &Comparison,
        events: &Events<'_>,
    ) -> Result<Trial, JudgeError> {
        self.confirmed(self.attempt(input, expected, comparison, self.time_limit(), false)?, comparison, events)
    }

    /// The trial itself, unless it ran out of time. That stands only if it happens again with nothing
    /// else running, and the problem's own solutions show no need for a longer limit.
    pub(crate) fn confirmed(
        &self,
        mut trial: Trial,
        comparison: &Comparison,
        events: &Events<'_>,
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
            trial = self.attempt(&trial.input, &trial.expected, comparison, limit, true)?;
        }
        Ok(trial)
    }

    /// One run on a stored test. It passes if it suits the files either as text or as they were saved.
    pub(crate) fn attempt_test(&self, test: &Test, time: Duration) -> Result<Trial, JudgeError> {
        let (input, expected) = (test.input.text()?, test.answer.text()?);
        let comparison = &self.problem.rules_of(test).comparison;
        let trial = self.attempt(input.as_bytes(), expected.as_bytes(), comparison, time, false)?;
        self.as_saved(trial, test, time)
    }

    /// The better of `trial` and what the test's own bytes give.
    pub(crate) fn as_saved(&self, trial: Trial, test: &Test, time: Duration) -> Result<Trial, JudgeError> {
        if trial.verdict == Verdict::Accepted && trial.matched == Match::Same || trial.turns.is_some() {
            return Ok(trial);
        }
        let comparison = &self.problem.rules_of(test).comparison;
        let mut executions = vec![trial.execution.clone()];
        // A program that counts bytes, or compares them with its own accents, needs the input's own encoding.
        if let Some(input) = test.input.legacy_bytes()? {
            executions.push(self.attempt(&input, &trial.expected, comparison, time, false)?.execution);
        }
        let mut answers = vec![trial.expected.clone(), test.answer.bytes()?.into_owned()];
        answers.extend(test.answer.legacy_bytes()?);
        answers.dedup();
        let pairs = executions.iter().flat_map(|execution| answers.iter().map(move |answer| (execution, answer)));
        let mut best = trial;
        for (execution, answer) in pairs.skip(1) {
            let other = self.assess(&best.input, answer, execution.clone(), comparison)?;
            if (other.verdict, other.matched != Match::Same) < (best.verdict, best.matched != Match::Same)
                && !other.verdict.is_worse_than_layout()
            {
                best = other;
            }
        }
        Ok(best)
    }

    /// The limits of a run with this much time. The right answer always fits.
    pub fn limits(&self, time: Duration, expected: &[u8]) -> Limits {
        let usual = self.own_limits().unwrap_or(self.problem.limits);
        Limits { time, output: usual.output.max(2 * expected.len() as u64), ..usual }
    }

    /// One run, with `time` as its limit.
    pub fn attempt(
        &self,
        input: &[u8],
        expected: &[u8],
        comparison: &Comparison,
        time: Duration,
        alone: bool,
    ) -> Result<Trial, JudgeError> {
        let invocation = Invocation { input, limits: self.limits(time, expected), alone, ..Invocation::default() };
        let trial = match comparison {
            Comparison::Interactor(tool, arguments) => self.converse(
                &self.program,
                [input, expected],
                (tool, arguments),
                Invocation { input: &[], ..invocation },
            )?,
            _ => self.assess(input, expected, self.run(&self.program, invocation)?, comparison)?,
        };
        if trial.verdict.is_worse_than_layout() {
            self.rule_out_environment(&trial)?;
        }
        Ok(trial)
    }

    /// The verdict on a finished run.
    pub fn assess(
        &self,
        input: &[u8],
        expected: &[u8],
        execution: Execution,
        comparison: &Comparison,
    ) -> Result<Trial, JudgeError> {
        let problem = self.problem;
        let matched = match (execution.ending, comparison) {
            // A checker need not survive what a crashed program printed.
            (Ending::Exited(0), _) | (Ending::Exited(_), Comparison::Words { .. }) => {
                comparison.compare(input, expected, &execution.stdout)?
            }
            _ => Match::Different(None),
        };
        let same =
            || words(expected).zip(words(&execution.stdout)).take_while(|(a, b)| comparison.same_word(a, b)).count();
        let first_wrong_word = matches!(matched, Match::Different(_)).then(same);
        let exception =
            (execution.ending != Ending::Exited(0)).then(|| self.program.exception(&execution.stderr_text())).flatten();
        let (input, expected) = (input.into(), expected.into());
        let mut trial = Trial {
            input,
            expected,
            execution,
            verdict: Verdict::Accepted,
            matched,
            exception,
            score: None,
            turns: None,
            first_wrong_word,
        };
        trial.verdict = match (trial.execution.ending, &trial.matched) {
            (Ending::TimeLimit | Ending::WallLimit, _) => Verdict::TimeLimit,
            (Ending::MemoryLimit, _) => Verdict::MemoryLimit,
            (Ending::OutputLimit | Ending::FileLimit, _) => Verdict::OutputLimit,
            (Ending::Exited(0), Match::Different(_)) => Verdict::WrongAnswer,
            (Ending::Exited(0), Match::OtherLayout | Match::OtherEncoding) if problem.layout == LayoutPolicy::Error => {
                let is_allowed = problem.allows_final_blank_line && trial.adds_final_blank_line();
                if is_allowed { Verdict::Accepted } else { Verdict::PresentationError }
            }
            (Ending::Exited(0), _) => Verdict::Accepted,
            _ if trial.exception.as_ref().is_some_and(|exception| exception.is_out_of_memory()) => Verdict::MemoryLimit,
            _ => Verdict::RuntimeError,
        };
        Ok(trial)
    }

    /// What the sanitizers find on `input`, in order. Nothing, where there are none.
    pub fn sanitize(&self, input: &[u8]) -> Vec<SanitizerReport> {
        let Some((program, _)) = self.sanitized() else { return Vec::new() };
        let limits = self.limits(self.time_limit(), &[]);
        let limits = Limits { memory: limits.memory * 2 + (256 << 20), ..limits };
        let execution = self.run(program, Invocation { input, limits, ..Invocation::default() });
        execution.map(|execution| SanitizerReport::read(&execution.stderr_text())).unwrap_or_default()
    }

    /// Makes sure that a failure does not come from a shell's limit, the sandbox or a missing library.
    fn rule_out_environment(&self, failed: &Trial) -> Result<(), JudgeError> {
        let execution = &failed.execution;
        if let Some(limit) = execution.shell_limit {
            let is_unrelated =
                |report: &SanitizerReport| !matches!(report.defect, Defect::StackOverflow | Defect::WildPointer);
            if !matches!(limit, ShellLimit::Stack(_)) || !self.sanitize(&failed.input).iter().any(is_unrelated) {
                return Err(JudgeError::ShellLimit(limit));
            }
        }
        if let Some(exception) =
            failed.exception.as_ref().filter(|found| found.is_sandbox_refusal() || found.is_missing_library())
        {
            return Err(JudgeError::Environment(Box::new(exception.clone())));
        }
        if let Some(exception) = failed.exception.as_ref().filter(|found| {
            found.name == "ModuleNotFoundError"
                && found.frames.first().is_some_and(|(file, _)| file.starts_with(DRIVER))
        }) {
            return Err(JudgeError::CourseSetup(exception.message.clone()));
        }
        if matches!(execution.ending, Ending::Exited(126 | 127))
            && self.program.language().tools.is_empty()
            && !execution.stderr.is_empty()
        {
            let (name, execution) = (self.program.sources().entry.clone(), Box::new(execution.clone()));
            return Err(JudgeError::Program { role: Role::Solution, name, execution, input: Vec::new() });
        }
        Ok(())
    }

    /// Makes sure that a failure is not that of a runtime which cannot start.
    pub(crate) fn rule_out_toolchain(&self, failed: &Trial) -> Result<(), JudgeError> {
        let language = self.program.language();
        if failed.execution.stdout.is_empty() || language.starts_slowly {
            self.executor.check_toolchain(language).map_err(|error| JudgeError::Build(Role::Solution, error))?;
        }
        Ok(())
    }
}
