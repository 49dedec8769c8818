//! The verdict on a finished run.

use gabarito_runner::{Ending, Execution};

use super::Solution;
use crate::compare::{Comparison, LayoutPolicy, Match, words};
use crate::error::JudgeError;
use crate::expected::Expected;
use crate::kind::{ExitCode, Kind};
use crate::rules::Rules;
use crate::trial::Trial;
use crate::verdict::Verdict;

impl Solution<'_> {
    /// The rules that this solution is judged by, where others have `usual`.
    pub fn own_rules<'r>(&'r self, usual: &'r Rules) -> &'r Rules {
        self.problem.language_rules.get(self.program.language().package_code).unwrap_or(usual)
    }

    /// The verdict on a finished run. An exit code that the judge takes for a clean end becomes 0 in it.
    pub fn assess(
        &self,
        input: &[u8],
        expected: &Expected,
        mut execution: Execution,
        rules: &Rules,
    ) -> Result<Trial, JudgeError> {
        let rules = self.own_rules(rules);
        let mut exception = match execution.ending {
            Ending::Exited(0) => None,
            _ => self.program.exception(&execution.stderr_text()),
        };
        let ends_well = match (execution.ending, rules.exit_code) {
            (Ending::Exited(code), ExitCode::Zero) => code == 0,
            (Ending::Exited(code), ExitCode::Required(wanted)) => code == wanted,
            (Ending::Exited(code), ExitCode::Suffices(wanted)) if code == wanted => true,
            // Where exit codes do not count, the text of an exception is part of the output.
            (Ending::Exited(_), ExitCode::Ignored | ExitCode::Suffices(_)) => exception.is_none(),
            _ => false,
        };
        let matched = match_of(input, expected, &execution, rules, ends_well)?;
        if ends_well {
            execution.ending = Ending::Exited(0);
            exception = None;
        }
        let first_wrong_word = match matched {
            Match::Different(_) | Match::OtherForm => {
                let pairs = words(expected.text()).zip(words(&execution.stdout));
                Some(pairs.take_while(|(wanted, printed)| rules.comparison.same_word(wanted, printed)).count())
            }
            _ => None,
        };
        let mut trial = Trial {
            input: input.into(),
            expected: expected.clone(),
            execution,
            verdict: Verdict::Accepted,
            matched,
            exception,
            score: None,
            turns: None,
            first_wrong_word,
        };
        trial.verdict = if ends_well { self.verdict_on_output(&trial) } else { verdict_on_ending(&trial) };
        Ok(trial)
    }

    fn verdict_on_output(&self, trial: &Trial) -> Verdict {
        let problem = self.problem;
        let minds_layout = problem.layout == LayoutPolicy::Error;
        let is_allowed = problem.allows_final_blank_line && trial.adds_final_blank_line();
        match trial.matched {
            Match::Different(_) => Verdict::WrongAnswer,
            Match::OtherForm => Verdict::PresentationError,
            Match::OtherLayout if minds_layout && !is_allowed => Verdict::PresentationError,
            // The ICPC's validator compares bytes, also where it lets any whitespace pass.
            Match::OtherEncoding if minds_layout || problem.kind == Kind::Icpc => Verdict::PresentationError,
            _ => Verdict::Accepted,
        }
    }
}

fn match_of(
    input: &[u8],
    expected: &Expected,
    execution: &Execution,
    rules: &Rules,
    ends_well: bool,
) -> Result<Match, JudgeError> {
    let Some(answer) = expected.known() else { return Ok(Match::Unchecked) };
    match (execution.ending, rules.exit_code, &rules.comparison) {
        (Ending::Exited(code), ExitCode::Suffices(wanted), _) if code == wanted => Ok(Match::Same),
        _ if ends_well => rules.comparison.compare(input, answer, &execution.stdout),
        (Ending::Exited(_), _, Comparison::Words(_)) => rules.comparison.compare(input, answer, &execution.stdout),
        // A checker need not survive what a crashed program printed.
        _ => Ok(Match::Different(None)),
    }
}

fn verdict_on_ending(trial: &Trial) -> Verdict {
    match trial.execution.ending {
        Ending::TimeLimit | Ending::WallLimit => Verdict::TimeLimit,
        Ending::MemoryLimit => Verdict::MemoryLimit,
        Ending::OutputLimit | Ending::FileLimit => Verdict::OutputLimit,
        _ if trial.exception.as_ref().is_some_and(|exception| exception.is_out_of_memory()) => Verdict::MemoryLimit,
        _ => Verdict::RuntimeError,
    }
}
