//! One solution on one input.

use std::time::Duration;

use gabarito_runner::{BuildError, Ending, Execution, Flavour, Invocation, Limits, Program, Runner, Sources};

use crate::compare::{Likeness, words};
use crate::{Comparison, Fault, LayoutPolicy, Problem, Role, crash};

/// What a judge says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each name is the usual one")]
pub enum Verdict {
    Accepted,
    PresentationError,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    NotJudged,
}

impl Verdict {
    /// The word for it in JSON and CSV.
    pub fn key(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::PresentationError => "presentation_error",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
            Self::OutputLimit => "output_limit",
            Self::RuntimeError => "runtime_error",
            Self::CompileError => "compile_error",
            Self::NotJudged => "not_judged",
        }
    }

    /// Whether it is worse than a fault of layout.
    pub fn is_grave(self) -> bool {
        self > Self::PresentationError
    }
}

/// A judged run.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The input.
    pub input: Vec<u8>,
    /// The answer.
    pub expected: Vec<u8>,
    /// The run, with its output.
    pub execution: Execution,
    /// The verdict.
    pub verdict: Verdict,
    pub(crate) likeness: Likeness,
    first_wrong_word: Option<usize>,
}

impl Trial {
    /// Where the answer and the output first differ in a way that counts, as a byte of each.
    pub fn first_difference(&self) -> Option<(usize, usize)> {
        let (expected, actual) = (&self.expected[..], &self.execution.stdout[..]);
        let shared = |a: &[u8], b: &[u8]| a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let Some(word) = self.first_wrong_word else {
            return (expected != actual).then(|| shared(expected, actual)).map(|at| (at, at));
        };
        let start =
            |text: &[u8]| words(text).nth(word).map_or(text.len(), |word| word.as_ptr().addr() - text.as_ptr().addr());
        let (a, b) = (start(expected), start(actual));
        let inside = shared(&expected[a..], &actual[b..]);
        Some((a + inside, b + inside))
    }

    /// Whether this shows the same fault as `other`, as far as can be told from outside.
    pub(crate) fn fails_like(&self, other: &Self) -> bool {
        let crash =
            |trial: &Self| (trial.execution.ending, crash::exception(&trial.execution.stderr).map(|found| found.name));
        self.verdict == other.verdict && (self.verdict != Verdict::RuntimeError || crash(self) == crash(other))
    }

    /// Whether the only difference from the answer is one more blank line at the end.
    pub(crate) fn adds_final_blank_line(&self) -> bool {
        self.execution.stdout.strip_suffix(b"\n") == Some(&self.expected)
    }
}

/// Whether the language is one of the slowest, such as Python.
pub(crate) fn is_interpreted(language: &gabarito_runner::Language) -> bool {
    language.time_factor >= 3
}

/// A built solution, with the problem that it is for.
pub struct Contestant<'a> {
    pub(crate) runner: &'a Runner,
    pub(crate) problem: &'a Problem,
    pub(crate) sources: Sources,
    /// Files that did not compile, and that the program turned out not to need.
    pub(crate) left_out: Vec<String>,
    pub(crate) program: Program,
}

impl<'a> Contestant<'a> {
    /// Builds the solution. The inner error is what the compiler said of it.
    pub fn build(runner: &'a Runner, problem: &'a Problem, sources: &Sources) -> Result<Result<Self, String>, Fault> {
        /// A project's folder may hold a unit test, an editor's scrap or an abandoned file.
        const MOST_LEFT_OUT: usize = 3;
        let (mut sources, mut left_out, mut first_complaint) = (sources.clone(), Vec::new(), None);
        loop {
            let complaint = match runner.build(&sources, Flavour::Normal) {
                Ok(program) => return Ok(Ok(Self { runner, problem, sources, left_out, program })),
                Err(BuildError::Rejected(complaint)) => complaint,
                Err(error) => return Err(Fault::Build(Role::Solution, error)),
            };
            let Some(culprit) = sources.culprit(&complaint).filter(|_| left_out.len() < MOST_LEFT_OUT) else {
                return Ok(Err(first_complaint.unwrap_or(complaint)));
            };
            first_complaint.get_or_insert(complaint);
            sources.files.remove(&culprit);
            left_out.push(culprit);
        }
    }

    fn is_interpreted(&self) -> bool {
        is_interpreted(self.program.language())
    }

    /// The time limit as far as it is known. A run within it is within the final one.
    pub(crate) fn time_limit(&self) -> Duration {
        let settled = self.problem.calibration.as_ref().and_then(std::sync::LazyLock::get);
        settled.map_or(self.problem.limits.time, |times| times[usize::from(self.is_interpreted())])
    }

    /// Runs and judges under the problem's limits. A time limit stands only if it happens again
    /// with nothing else running.
    pub fn judge(&self, input: &[u8], expected: &[u8], comparison: &Comparison) -> Result<Trial, Fault> {
        self.confirmed(self.attempt(input, expected, comparison, self.time_limit(), false)?, comparison)
    }

    /// The trial itself, or for a time limit a new one with nothing else running.
    pub(crate) fn confirmed(&self, trial: Trial, comparison: &Comparison) -> Result<Trial, Fault> {
        match trial.verdict {
            Verdict::TimeLimit => self.attempt(
                &trial.input,
                &trial.expected,
                comparison,
                self.problem.settled_time_limit(self.is_interpreted()),
                true,
            ),
            _ => Ok(trial),
        }
    }

    /// One run, with `time` as its limit.
    pub(crate) fn attempt(
        &self,
        input: &[u8],
        expected: &[u8],
        comparison: &Comparison,
        time: Duration,
        alone: bool,
    ) -> Result<Trial, Fault> {
        let problem = self.problem;
        // The right answer must always fit.
        let output = problem.limits.output.max(2 * expected.len() as u64);
        let limits = Limits { time, output, ..problem.limits };
        let execution = self.runner.run(
            &self.program,
            Invocation { input, limits, alone, files: &problem.included.data(), ..Invocation::default() },
        )?;
        let likeness = match execution.ending {
            Ending::Exited(_) => comparison.compare(input, expected, &execution.stdout)?,
            _ => Likeness::Different(None),
        };
        let same =
            || words(expected).zip(words(&execution.stdout)).take_while(|(a, b)| comparison.same_word(a, b)).count();
        let first_wrong_word = matches!(likeness, Likeness::Different(_)).then(same);
        let mut trial = Trial {
            input: input.into(),
            expected: expected.into(),
            execution,
            verdict: Verdict::Accepted,
            likeness,
            first_wrong_word,
        };
        trial.verdict = match (trial.execution.ending, &trial.likeness) {
            (Ending::TimeLimit | Ending::WallLimit, _) => Verdict::TimeLimit,
            (Ending::MemoryLimit, _) => Verdict::MemoryLimit,
            (Ending::OutputLimit, _) => Verdict::OutputLimit,
            (Ending::Exited(0), Likeness::Different(_)) => Verdict::WrongAnswer,
            (Ending::Exited(0), Likeness::OtherLayout | Likeness::OtherEncoding)
                if problem.layout == LayoutPolicy::Error =>
            {
                let is_allowed = problem.allows_final_blank_line && trial.adds_final_blank_line();
                if is_allowed { Verdict::Accepted } else { Verdict::PresentationError }
            }
            (Ending::Exited(0), _) => Verdict::Accepted,
            _ if crash::ran_out_of_memory(&trial.execution.stderr) => Verdict::MemoryLimit,
            _ => Verdict::RuntimeError,
        };
        Ok(trial)
    }

    /// Makes sure that a failure is not the machine's: a runtime that cannot start, or a program
    /// that needs something that the sandbox hides.
    pub(crate) fn vouch_for_machine(&self, failed: &Trial) -> Result<(), Fault> {
        let language = self.program.language();
        let execution = &failed.execution;
        if matches!(execution.ending, Ending::Exited(126 | 127))
            && language.tools.is_empty()
            && !execution.stderr.is_empty()
        {
            let (name, execution) = (self.sources.entry.clone(), Box::new(execution.clone()));
            return Err(Fault::Program { role: Role::Solution, name, execution, input: Vec::new() });
        }
        if execution.stdout.is_empty() || language.is_slow {
            self.runner.check_toolchain(language).map_err(|error| Fault::Build(Role::Solution, error))?;
        }
        Ok(())
    }
}
