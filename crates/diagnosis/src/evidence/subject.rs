//! The solution under study, and the means to run it and copies of it.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use gabarito_judge::{Check, Solution};
use gabarito_message::Localize;
use gabarito_runner::languages::SanitizerReport;
use gabarito_runner::{BuildError, BuildOptions, Execution, Invocation, Limits, Mode, Program, Sources, regex};
use gabarito_syntax::{Family, Kind, Node, SourceFile, Variables, nodes};
use regex::Regex;

use super::profile::{Profile, Settings, Sites, recording_copy};

/// Experiments are limited by count, so that their results are the same on any machine. This only ends
/// those on a program that is slow in a way that steps do not count. On Windows each start of a program is slow too.
const LAST_RESORT: Duration = Duration::from_secs(if cfg!(windows) { 60 } else { 20 });
/// A class is graded on a busy machine.
const LAST_RESORT_IN_CLASS: Duration = Duration::from_secs(300);
/// The CPU time of one experiment, before the language's allowance.
const TIME: Duration = Duration::from_secs(1);

/// Whether a program can read memory that was never set, or that is outside an array.
pub(crate) fn has_raw_memory(family: Family) -> bool {
    family == Family::C
}

pub(crate) struct Subject<'a> {
    pub check: &'a Check<'a>,
    pub solution: &'a Solution<'a>,
    /// What the student handed in, without what the problem adds to it.
    pub own_sources: &'a Sources,
    pub files: &'a [SourceFile],
    pub variables: Variables<'a>,
    deadline: Instant,
    /// `None` if the language has no recorder, or the copy does not compile.
    recorder: OnceLock<Option<(Program, Sites<'a>)>>,
    warnings: OnceLock<String>,
}

impl<'a> Subject<'a> {
    pub fn new(
        check: &'a Check<'a>,
        solution: &'a Solution<'a>,
        own_sources: &'a Sources,
        files: &'a [SourceFile],
    ) -> Self {
        let patience = if check.is_for_class() { LAST_RESORT_IN_CLASS } else { LAST_RESORT };
        Self {
            check,
            solution,
            own_sources,
            files,
            variables: Variables::of(files),
            deadline: Instant::now() + patience,
            recorder: OnceLock::new(),
            warnings: OnceLock::new(),
        }
    }

    pub fn sources(&self) -> &'a Sources {
        self.solution.program.sources()
    }

    pub fn family(&self) -> Family {
        self.files.first().map_or(Family::Other, SourceFile::family)
    }

    /// Its nodes that fit `pattern`, in the order of the text.
    pub fn find(&self, pattern: impl gabarito_syntax::Pattern) -> Vec<Node<'a>> {
        nodes(self.files, pattern)
    }

    /// Its calls of what `callee` matches.
    pub fn calls(&self, callee: &Regex) -> Vec<Node<'a>> {
        self.find(Kind::Call).into_iter().filter(|call| callee.is_match(&call.callee())).collect()
    }

    /// Whether a teacher's program starts it, and calls the student's functions.
    pub fn is_driven(&self) -> bool {
        self.sources().entry != self.own_sources.entry
    }

    pub fn main_function(&self) -> Option<Node<'a>> {
        self.find(Kind::Function).into_iter().find(|function| function.function_name() == "main")
    }

    /// A call that gives another value on each run.
    pub fn source_of_chance(&self) -> Option<Node<'a>> {
        let chancy = regex!(
            r"(?i)(?:^|\.)(?:s?rand|random|randint|shuffle|time|clock|clock_gettime|nanoTime|currentTimeMillis|now|getpid)$"
        );
        self.calls(chancy).first().copied()
    }

    /// The file that a compiler or a stack trace calls `path`.
    pub fn file(&self, path: &str) -> Option<&'a SourceFile> {
        let name = self.solution.program.own_file(path)?;
        self.files.iter().find(|file| file.name == name)
    }

    /// The innermost of these frames that is the solution's own.
    pub fn innermost(&self, frames: &[(String, usize)]) -> Option<Node<'a>> {
        frames.iter().find_map(|(path, line)| self.file(path)?.statement_at(*line))
    }

    /// Where the sanitizers saw something: the expression, if the report has a column, and else the statement.
    pub fn node_of(&self, report: &SanitizerReport) -> Option<Node<'a>> {
        let exact = || {
            let (path, line) = report.frames.first()?;
            let token = self.file(path)?.at_column(*line, report.column?)?;
            token.outwards().find(|node| node.symbol().ends_with("_expression"))
        };
        exact().or_else(|| self.innermost(&report.frames))
    }

    /// Whether no more experiments may start.
    pub fn must_stop(&self) -> bool {
        let is_late = Instant::now() > self.deadline;
        if is_late {
            tracing::warn!("an experiment was left out, for time");
        }
        is_late || self.check.events.is_cancelled()
    }

    /// Builds other sources as the solution was built. The error is what the compiler said, if anything.
    pub fn build(&self, sources: Sources, mode: Mode) -> Result<Program, String> {
        if self.must_stop() {
            return Err(String::new());
        }
        let program = Program::new(sources, BuildOptions { mode, ..self.solution.program.options() });
        match self.solution.executor.build(&program) {
            Ok(_) => Ok(program),
            Err(error) => {
                tracing::warn!("a copy does not build: {}", error.to_message());
                Err(if let BuildError::Rejected(said) = error { said } else { String::new() })
            }
        }
    }

    pub fn build_unoptimised(&self, sources: Sources) -> Result<Program, String> {
        let mode = if sources.language.has_mode(Mode::Debug) { Mode::Debug } else { Mode::Judge };
        self.build(sources, mode)
    }

    /// What the compiler says of the solution with its warnings turned on.
    pub fn warnings(&self) -> &str {
        let unsanitized = || self.solution.executor.build(&self.solution.program.in_mode(Mode::Debug)?).ok();
        self.warnings.get_or_init(|| match self.solution.sanitized() {
            Some((_, warnings)) => warnings.clone(),
            None => unsanitized().unwrap_or_default(),
        })
    }

    pub fn limits(&self) -> Limits {
        Limits { scales_time: true, ..self.solution.limits(TIME, &[]) }
    }

    pub fn run(&self, program: &Program, input: &[u8]) -> Option<Execution> {
        self.run_within(self.limits(), program, input, &[])
    }

    pub fn run_within(
        &self,
        limits: Limits,
        program: &Program,
        input: &[u8],
        environment: &[(&str, String)],
    ) -> Option<Execution> {
        if self.must_stop() {
            return None;
        }
        let environment: Vec<(&str, &str)> = environment.iter().map(|(name, value)| (*name, value.as_str())).collect();
        let collect = Some("gabarito.trace");
        let invocation = Invocation { input, limits, environment: &environment, collect, ..Invocation::default() };
        let execution = self.solution.run(program, invocation);
        execution.inspect_err(|error| tracing::warn!("a copy does not run: {}", error.to_message())).ok()
    }

    /// What the recording copy does on this input.
    pub fn profile(&self, input: &[u8], settings: Settings) -> Option<Profile<'a>> {
        let build = || {
            let (copy, sites) = recording_copy(self.sources(), self.files, &self.variables)?;
            Some((self.build_unoptimised(copy).ok()?, sites))
        };
        let (program, sites) = self.recorder.get_or_init(build).as_ref()?;
        let execution = self.run_within(self.limits(), program, input, &settings.environment())?;
        Some(Profile::read(execution, sites, |path, line| self.file(path)?.statement_at(line)))
    }

    /// What the sanitizers find within this much time. Nothing, where there are none.
    pub fn sanitize(&self, input: &[u8], time: Duration) -> Vec<SanitizerReport> {
        let limits = Limits { time, memory: self.limits().memory * 2 + (256 << 20), ..self.limits() };
        let execution = self.solution.sanitized().and_then(|(program, _)| self.run_within(limits, program, input, &[]));
        execution.map(|execution| SanitizerReport::read(&execution.stderr_text())).unwrap_or_default()
    }
}
