//! The programs and scripts that a problem brings. They are sandboxed like solutions.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gabarito_format::{Format, InputId, Trend, ctd};
use gabarito_runner::languages::SanitizerReport;
use gabarito_runner::{
    BuildError, BuildOptions, Ending, Execution, Executor, Files, Invocation, Limits, Mode, Program, Rigour, Sources,
    is_source_name,
};

use crate::error::{JudgeError, Rejection, Role};
use crate::included::Included;
use crate::kind::Running;
use crate::problem::Generator;
use crate::rules::Validator;
use crate::streams::run_as;

pub(crate) const LIMITS: Limits =
    Limits { time: Duration::from_secs(30), memory: 2 << 30, output: 256 << 20, scales_time: false };
/// About how long any program takes to start.
pub(super) const PROGRAM_COST: Duration = Duration::from_millis(10);

/// A program of the problem's, built when it is first needed.
pub struct Tool {
    pub(crate) executor: Arc<dyn Executor>,
    role: Role,
    pub(crate) name: String,
    pub(super) files: Files,
    included: Included,
    options: BuildOptions,
    sources: OnceLock<Sources>,
    built: OnceLock<Program>,
    sanitized: OnceLock<Option<Program>>,
}

impl Tool {
    /// A program that the user named.
    pub fn new(executor: &Arc<dyn Executor>, role: Role, sources: Sources) -> Self {
        let (name, files) = (sources.entry.clone(), sources.files.clone());
        Self { sources: sources.into(), ..Self::of_package(executor, role, name, files, Included::default()) }
    }

    pub(super) fn of_package(
        executor: &Arc<dyn Executor>,
        role: Role,
        name: String,
        files: Files,
        included: Included,
    ) -> Self {
        let (executor, options) = (Arc::clone(executor), BuildOptions::default());
        Self {
            executor,
            role,
            name,
            files,
            included,
            options,
            sources: OnceLock::new(),
            built: OnceLock::new(),
            sanitized: OnceLock::new(),
        }
    }

    /// The same program, built as the problem's solutions are.
    pub fn into_solution_of(self, problem: &crate::Problem) -> Self {
        let sources = self.sources.get().map(|sources| problem.included.added_to_own(sources));
        Self { sources: sources.map(OnceLock::from).unwrap_or_default(), included: problem.included.clone(), ..self }
    }

    /// The same program with `ONLINE_JUDGE` defined, if it tests that.
    pub(super) fn with_online_judge(&self) -> Option<Self> {
        let sources = self.sources().ok().filter(|sources| sources.tests_online_judge())?;
        let (options, included) = (BuildOptions { online_judge: true, ..self.options }, self.included.clone());
        Some(Self {
            name: self.name.clone(),
            options,
            included,
            ..Self::new(&self.executor, self.role, sources.clone())
        })
    }

    pub(super) fn sources(&self) -> Result<&Sources, JudgeError> {
        if let Some(sources) = self.sources.get() {
            return Ok(sources);
        }
        let sources = Sources::of_package(self.files.clone()).map_err(|error| JudgeError::Sources(self.role, error))?;
        Ok(self.sources.get_or_init(|| self.included.added_to_own(&sources)))
    }

    pub(crate) fn program(&self) -> Result<&Program, JudgeError> {
        if let Some(program) = self.built.get() {
            return Ok(program);
        }
        let build = |sources: Sources| {
            let program = Program::new(sources, self.options);
            self.executor.build(&program).map(|_| program)
        };
        let sources = self.sources()?;
        let built = build(sources.clone()).or_else(|error| match (&error, sources.in_older_language()) {
            (BuildError::Rejected(_), Some(older)) => build(older).map_err(|_| error),
            _ => Err(error),
        });
        let program = built.map_err(|error| JudgeError::Build(self.role, error))?;
        Ok(self.built.get_or_init(|| program))
    }

    /// What its working folder holds: these files, and its own data.
    pub(crate) fn working_files<'a>(
        &'a self,
        program: &Program,
        given: &[(&'a str, &'a [u8])],
    ) -> Vec<(&'a str, &'a [u8])> {
        let is_data = |name: &str| !is_source_name(name) && given.iter().all(|(given, _)| *given != name);
        let own =
            self.files.iter().filter(|(name, _)| is_data(name)).map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
        own.chain(self.included.files(program.language())).chain(given.iter().copied()).collect()
    }

    fn execute(&self, program: &Program, invocation: Invocation<'_>) -> Result<Execution, JudgeError> {
        let files = self.working_files(program, invocation.files);
        self.executor
            .run(program, Invocation { files: &files, ..invocation })
            .map_err(|error| JudgeError::Build(self.role, error))
    }

    /// Runs it. Any ending that `is_orderly` refuses is an error.
    pub(super) fn run(
        &self,
        invocation: Invocation<'_>,
        is_orderly: impl Fn(Ending) -> bool,
    ) -> Result<Execution, JudgeError> {
        let execution = self.execute(self.program()?, invocation)?;
        if is_orderly(execution.ending) && execution.shell_limit.is_none() {
            return Ok(execution);
        }
        Err(JudgeError::Program {
            role: self.role,
            name: self.name.clone(),
            execution: Box::new(execution),
            input: invocation.input.into(),
        })
    }

    /// Runs it as a solution, for at most `time`.
    pub(super) fn solve(&self, input: &[u8], time: Duration, running: &Running) -> Result<Execution, JudgeError> {
        let invocation = Invocation { input, limits: Limits { time, ..LIMITS }, ..Invocation::default() };
        run_as(running, &self.included.supplies, invocation, |invocation| {
            self.run(invocation, |ending| ending == Ending::Exited(0))
        })
    }

    /// Its outputs on the first few of these inputs, from one start.
    pub(super) fn solve_many(&self, inputs: &[&[u8]], time: Duration) -> Vec<Vec<u8>> {
        let program = self.program().ok().filter(|program| {
            self.files.keys().all(|name| is_source_name(name)) && self.included.gives_only_input(program.language())
        });
        let runs =
            program.map(|program| self.executor.run_warm(program, inputs, Limits { time, ..LIMITS }, Rigour::Sampled));
        runs.unwrap_or_default()
    }

    /// Runs it as a solution under the sanitizers, if it has any here. A defect that can change its output is an error.
    pub(super) fn audit(&self, input: &[u8], time: Duration, running: &Running) -> Result<(), JudgeError> {
        let program = self.program()?;
        let build = || program.in_mode(Mode::Sanitized).filter(|program| self.executor.build(program).is_ok());
        let Some(program) = self.sanitized.get_or_init(build) else { return Ok(()) };
        let invocation = Invocation { input, limits: Limits { time, ..LIMITS }, ..Invocation::default() };
        let execution =
            run_as(running, &self.included.supplies, invocation, |invocation| self.execute(program, invocation))?;
        let Some(report) =
            SanitizerReport::read(&execution.stderr_text()).into_iter().find(|report| report.defect.corrupts_output())
        else {
            return Ok(());
        };
        let (file, line) = program.own_frame(&report.frames).unzip();
        Err(JudgeError::DefectiveReference(report.defect.into(), file.unwrap_or(&self.name).into(), line, input.into()))
    }
}

/// A generator gets a seed, and a size from 0 to 100.
impl Generator for Tool {
    fn generate(&self, id: InputId) -> Result<Vec<u8>, JudgeError> {
        let arguments = [(id.rng().bits() >> 33).to_string(), format!("{:.0}", id.progress() * 100.0)];
        let execution = self
            .run(Invocation { arguments: &arguments, limits: LIMITS, ..Invocation::default() }, |ending| {
                ending == Ending::Exited(0)
            })?;
        Ok(execution.stdout)
    }

    fn usual_runs(&self, is_slow: bool) -> usize {
        if is_slow { 100 } else { 300 }
    }
}

/// An input validator that is a program, and its arguments.
pub(super) struct ProgramValidator(pub Arc<Tool>, pub Vec<String>);

impl Validator for ProgramValidator {
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, JudgeError> {
        // Failed assertions and aborts are how most validators say no.
        let is_orderly = |ending| matches!(ending, Ending::Exited(_) | Ending::Signalled(_));
        let execution = self
            .0
            .run(Invocation { input, arguments: &self.1, limits: LIMITS, ..Invocation::default() }, is_orderly)?;
        let said = || {
            String::from_utf8_lossy(&[&execution.stdout[..], &execution.stderr].concat())
                .trim()
                .lines()
                .last()
                .unwrap_or_default()
                .to_owned()
        };
        Ok((execution.ending != Ending::Exited(42)).then(|| Rejection::Program(self.0.name.clone(), said())))
    }

    fn cost(&self) -> Duration {
        PROGRAM_COST
    }
}

/// A checktestdata script, by name. One that does not parse is a fault only when it is needed.
pub(super) struct ScriptValidator(pub String, pub Result<ctd::Script, ctd::ScriptError>);

impl Validator for ScriptValidator {
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, JudgeError> {
        let refusal = self.1.as_ref().map_err(Clone::clone).and_then(|script| script.validate(input));
        Ok(refusal
            .map_err(|error| JudgeError::Script(self.0.clone(), error))?
            .map(|refusal| Rejection::Script(self.0.clone(), Box::new(refusal))))
    }
}

impl Validator for Format {
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, JudgeError> {
        Ok(self.validate(input).err().map(|mismatch| Rejection::Format(Box::new(mismatch))))
    }
}

impl Generator for Format {
    fn generate(&self, id: InputId) -> Result<Vec<u8>, JudgeError> {
        Format::generate(self, id).map_err(JudgeError::Unsatisfiable)
    }

    fn generate_orderly(&self, seed: u64, trend: Trend) -> Option<Vec<u8>> {
        Format::generate_orderly(self, seed, trend).ok()
    }

    fn usual_runs(&self, is_slow: bool) -> usize {
        if is_slow { 100 } else { 300 }
    }
}
