//! Making sure that a failure is the solution's own, and not the machine's or the course's.

use gabarito_runner::languages::{Defect, SanitizerReport};
use gabarito_runner::{Ending, Invocation, Program, ShellLimit, Sources, regex};

use super::Solution;
use super::rule_out_build::{file_name, flag_fault, mentions, missing_module};
use crate::doubt::Doubt;
use crate::error::{JudgeError, Role};
use crate::included::DRIVER;
use crate::trial::Trial;
use crate::verdict::Verdict;

impl Solution<'_> {
    /// Makes sure that a failure does not come from a shell's limit, the sandbox, a missing library or the course's setup.
    pub(super) fn rule_out_environment(&self, failed: &Trial) -> Result<(), JudgeError> {
        let execution = &failed.execution;
        if let Some(limit) = execution.shell_limit {
            let is_unrelated =
                |report: &SanitizerReport| !matches!(report.defect, Defect::StackOverflow | Defect::WildPointer);
            if !matches!(limit, ShellLimit::Stack(_)) || !self.sanitize(&failed.input).iter().any(is_unrelated) {
                return Err(JudgeError::ShellLimit(limit));
            }
        }
        self.rule_out_loose_files(failed)?;
        self.rule_out_flags(failed)?;
        if let Some(exception) = &failed.exception {
            if exception.is_sandbox_refusal() || exception.is_missing_library() {
                return Err(JudgeError::Environment(Box::new(exception.clone())));
            }
            let is_in_driver = exception.frames.first().is_some_and(|(file, _)| file.starts_with(DRIVER));
            if exception.name == "ModuleNotFoundError" && is_in_driver {
                return Err(JudgeError::CourseSetup(exception.message.clone()));
            }
        }
        if matches!(execution.ending, Ending::Exited(126 | 127))
            && self.program.language().tools.is_empty()
            && !execution.stderr.is_empty()
        {
            let name = self.program.sources().entry.clone();
            let execution = Box::new(execution.clone());
            return Err(JudgeError::Program { role: Role::Solution, name, execution, input: Vec::new() });
        }
        Ok(())
    }

    /// A program may well fail for want of a file that the problem has, and that it was not given.
    fn rule_out_loose_files(&self, failed: &Trial) -> Result<(), JudgeError> {
        let problem = self.problem;
        if problem.loose_files.is_empty() {
            return Ok(());
        }
        let input = String::from_utf8_lossy(&failed.input);
        let sources = self.program.sources().files.values().map(|bytes| String::from_utf8_lossy(bytes));
        let texts: Vec<_> = sources.chain([input]).collect();
        let mut data_files = problem.loose_files.iter().filter(|path| !is_code(path));
        let wanted = data_files.find(|path| texts.iter().any(|text| mentions(text, file_name(path))));
        match wanted.or_else(|| missing_module(problem, &failed.execution.stderr_text())) {
            Some(file) => Err(Doubt::UnsuppliedFile(file.clone()).into()),
            None => Ok(()),
        }
    }

    /// A flag may break every program here, or use up the limits with checks of its own.
    fn rule_out_flags(&self, failed: &Trial) -> Result<(), JudgeError> {
        let sources = self.program.sources();
        if let Some(said) = self.flag_fault.get_or_init(|| flag_fault(self.executor, sources)) {
            return Err(JudgeError::CourseSetup(said.clone()));
        }
        let is_instrumenting = |flag: &String| regex!(r"^(?:-fsanitize=|-pg$|--coverage$|-fprofile)").is_match(flag);
        let (instrumenting, flags): (Vec<_>, Vec<_>) = sources.flags.iter().cloned().partition(is_instrumenting);
        if instrumenting.is_empty() || !matches!(failed.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            return Ok(());
        }
        let plain = Program::new(Sources { flags, ..sources.clone() }, self.program.options());
        let limits = self.limits(self.time_limit(), failed.expected.text());
        let again = self.run(&plain, Invocation { input: &failed.input, limits, ..Invocation::default() })?;
        if again.ending == Ending::Exited(0) { Err(JudgeError::CourseSetup(instrumenting.join(" "))) } else { Ok(()) }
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

/// Whether a program would include or import this file, and not open it.
fn is_code(path: &str) -> bool {
    gabarito_runner::is_source_name(path) || regex!(r"\.(?:h|hh|hpp)$").is_match(path)
}
