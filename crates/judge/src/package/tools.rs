//! The programs and scripts that a problem brings. They are sandboxed like solutions.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gabarito_format::{Format, Slot, ctd};
use gabarito_runner::{BuildError, Ending, Execution, Files, Flavour, Invocation, Limits, Program, Runner, Sources};

use super::Included;
use crate::{Fault, Generator, Rejection, Role, Validator};

const LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: 2 << 30, output: 256 << 20, scales_time: false };

/// A program of the problem's, built when it is first needed.
pub struct Tool {
    runner: Arc<Runner>,
    role: Role,
    pub(super) name: String,
    pub(super) files: Files,
    /// Known already for a program that the user named.
    sources: Option<Sources>,
    included: Included,
    built: OnceLock<Program>,
}

impl Tool {
    /// A program that the user named.
    pub fn new(runner: &Arc<Runner>, role: Role, sources: Sources) -> Self {
        let (name, files) = (sources.entry.clone(), sources.files.clone());
        Self { sources: Some(sources), ..Self::of_package(runner, role, name, files, Included::default()) }
    }

    pub(super) fn of_package(runner: &Arc<Runner>, role: Role, name: String, files: Files, included: Included) -> Self {
        Self { runner: Arc::clone(runner), role, name, files, sources: None, included, built: OnceLock::new() }
    }

    pub(super) fn sources(&self) -> Result<Sources, Fault> {
        let sources = self.sources.clone().map_or_else(|| Sources::of_package(self.files.clone()), Ok);
        Ok(self.included.added_to(&sources.map_err(|error| Fault::Sources(self.role, error))?))
    }

    pub(super) fn program(&self) -> Result<&Program, Fault> {
        if let Some(program) = self.built.get() {
            return Ok(program);
        }
        let sources = self.sources()?;
        let built =
            self.runner.build(&sources, Flavour::Normal).or_else(|error| match (&error, sources.as_python_2()) {
                (BuildError::Rejected(_), Some(older)) => self.runner.build(&older, Flavour::Normal).map_err(|_| error),
                _ => Err(error),
            });
        let program = built.map_err(|error| Fault::Build(self.role, error))?;
        Ok(self.built.get_or_init(|| program))
    }

    /// Runs it. Any ending that `is_orderly` refuses is a fault.
    fn run(&self, invocation: Invocation<'_>, is_orderly: impl Fn(Ending) -> bool) -> Result<Execution, Fault> {
        let files = [invocation.files, &self.included.data()].concat();
        let execution = self.runner.run(self.program()?, Invocation { files: &files, ..invocation })?;
        if is_orderly(execution.ending) {
            return Ok(execution);
        }
        Err(Fault::Program {
            role: self.role,
            name: self.name.clone(),
            execution: Box::new(execution),
            input: invocation.input.into(),
        })
    }

    /// Runs it as a solution, for at most `time`.
    pub(super) fn solve(&self, input: &[u8], time: Duration) -> Result<Execution, Fault> {
        self.run(Invocation { input, limits: Limits { time, ..LIMITS }, ..Invocation::default() }, |ending| {
            ending == Ending::Exited(0)
        })
    }

    /// Runs it as an output validator. Returns what it said, if it refused the output.
    pub(crate) fn refusal(
        &self,
        extra: &[String],
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<Option<String>, Fault> {
        let files = [("input", input), ("answer", answer), ("feedback/", &[])];
        let arguments: Vec<String> =
            files.iter().map(|(name, _)| (*name).to_owned()).chain(extra.iter().cloned()).collect();
        let invocation = Invocation {
            input: output,
            arguments: &arguments,
            files: &files,
            collect: Some("feedback/judgemessage.txt"),
            limits: LIMITS,
            alone: false,
        };
        let execution = self.run(invocation, |ending| matches!(ending, Ending::Exited(42 | 43)))?;
        let said = String::from_utf8_lossy(if execution.collected.is_empty() {
            &execution.stderr
        } else {
            &execution.collected
        });
        Ok((execution.ending == Ending::Exited(43)).then(|| said.split_whitespace().collect::<Vec<_>>().join(" ")))
    }
}

/// A generator gets a seed, and a size from 0 to 100.
impl Generator for Tool {
    fn generate(&self, slot: Slot) -> Result<Vec<u8>, Fault> {
        let arguments = [(slot.dice().bits() >> 33).to_string(), format!("{:.0}", slot.progress() * 100.0)];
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
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, Fault> {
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
}

/// A checktestdata script, by name. One that does not parse is a fault only when it is needed.
pub(super) struct ScriptValidator(pub String, pub Result<ctd::Script, ctd::ScriptError>);

impl Validator for ScriptValidator {
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, Fault> {
        let refusal = self.1.as_ref().map_err(Clone::clone).and_then(|script| script.validate(input));
        Ok(refusal
            .map_err(|error| Fault::Script(self.0.clone(), error))?
            .map(|refusal| Rejection::Script(self.0.clone(), refusal)))
    }
}

impl Validator for Format {
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, Fault> {
        Ok(self.validate(input).err().map(Rejection::Format))
    }
}

impl Generator for Format {
    fn generate(&self, slot: Slot) -> Result<Vec<u8>, Fault> {
        Format::generate(self, slot).map_err(Fault::Unsatisfiable)
    }

    fn usual_runs(&self, is_slow: bool) -> usize {
        if is_slow { 100 } else { 300 }
    }
}
