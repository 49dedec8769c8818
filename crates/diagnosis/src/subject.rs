//! The solution under study, and the means to run it and copies of it.

use std::time::{Duration, Instant};

use gabarito_judge::{Check, Solution};
use gabarito_runner::languages::SanitizerReport;
use gabarito_runner::{BuildError, BuildOptions, Execution, Invocation, Limits, Mode, Program, SourceFile, Sources};

use crate::code::{FUNCTIONS, Spot, Variables, spots};
use crate::languages::{Support, support};

/// Experiments are limited by count, so that their results are the same on any machine. This only ends
/// those on a program that is slow in a way that steps do not count.
const LAST_RESORT: Duration = Duration::from_secs(15);
/// The CPU time of one experiment, before the language's allowance.
const TIME: Duration = Duration::from_secs(1);

pub(crate) struct Subject<'a> {
    pub check: &'a Check<'a>,
    pub solution: &'a Solution<'a>,
    pub files: &'a [SourceFile],
    pub variables: Variables<'a>,
    pub support: Option<&'static Support>,
    deadline: Instant,
}

impl<'a> Subject<'a> {
    pub fn new(check: &'a Check<'a>, solution: &'a Solution<'a>, files: &'a [SourceFile]) -> Self {
        // A class is graded on a busy machine.
        let patience = if check.is_for_class() { 20 } else { 1 };
        let (variables, support) = (Variables::of(files), support(solution.program.language()));
        Self { check, solution, files, variables, support, deadline: Instant::now() + LAST_RESORT * patience }
    }

    pub fn sources(&self) -> &'a Sources {
        self.solution.program.sources()
    }

    pub fn is_native(&self) -> bool {
        self.support.is_some_and(|support| support.is_native)
    }

    pub fn main_function(&self) -> Option<Spot<'a>> {
        spots(self.files, FUNCTIONS).into_iter().find(|function| function.function_name() == "main")
    }

    /// The string and character literals of all its files.
    pub fn literals(&self) -> impl Iterator<Item = Spot<'a>> {
        self.files.iter().flat_map(|file| Spot::root(file).literals())
    }

    /// The file that a compiler or a stack trace calls `path`.
    pub fn file(&self, path: &str) -> Option<&'a SourceFile> {
        let name = self.solution.program.own_file(path)?;
        self.files.iter().find(|file| file.name == name)
    }

    /// The innermost of these frames that is the solution's own.
    pub fn innermost(&self, frames: &[(String, usize)]) -> Option<Spot<'a>> {
        frames.iter().find_map(|(path, line)| Spot::at_line(self.file(path)?, *line))
    }

    fn must_stop(&self) -> bool {
        self.check.events.is_cancelled() || Instant::now() > self.deadline
    }

    /// Builds other sources as the solution was built. The error is what the compiler said, if anything.
    pub fn build(&self, sources: Sources, mode: Mode) -> Result<Program, String> {
        let program = Program::new(sources, BuildOptions { mode, ..self.solution.program.options() });
        match (!self.must_stop()).then(|| self.solution.executor.build(&program)) {
            Some(Ok(_)) => Ok(program),
            Some(Err(BuildError::Rejected(said))) => Err(said),
            _ => Err(String::new()),
        }
    }

    pub fn build_unoptimised(&self, sources: Sources) -> Result<Program, String> {
        let mode = if sources.language.has_mode(Mode::Debug) { Mode::Debug } else { Mode::Judge };
        self.build(sources, mode)
    }

    /// What the compiler says of the solution with its warnings turned on.
    pub fn warnings(&self) -> String {
        let plain = || self.solution.executor.build(&self.solution.program.in_mode(Mode::Debug)?).ok();
        self.solution.sanitized().map(|(_, warnings)| warnings.clone()).or_else(plain).unwrap_or_default()
    }

    pub fn limits(&self) -> Limits {
        Limits { scales_time: true, ..self.solution.limits(TIME, &[]) }
    }

    pub fn run(&self, program: &Program, input: &[u8], environment: &[(&str, String)]) -> Option<Execution> {
        self.run_within(self.limits(), program, input, environment)
    }

    pub fn run_within(
        &self,
        limits: Limits,
        program: &Program,
        input: &[u8],
        environment: &[(&str, String)],
    ) -> Option<Execution> {
        let environment: Vec<(&str, &str)> = environment.iter().map(|(name, value)| (*name, value.as_str())).collect();
        let invocation = Invocation {
            input,
            limits,
            environment: &environment,
            collect: Some("gabarito.trace"),
            ..Invocation::default()
        };
        (!self.must_stop()).then(|| self.solution.run(program, invocation).ok()).flatten()
    }

    /// What the sanitizers find within this much time. Nothing, where there are none.
    pub fn sanitize(&self, input: &[u8], time: Duration) -> Vec<SanitizerReport> {
        let limits = Limits { time, memory: self.limits().memory * 2 + (256 << 20), ..self.limits() };
        let execution = self.solution.sanitized().and_then(|(program, _)| self.run_within(limits, program, input, &[]));
        execution.map(|execution| SanitizerReport::read(&execution.stderr_text())).unwrap_or_default()
    }
}
