//! The results that depend on VPL's terminal, which gabarito does not imitate.
//!
//! VPL types a line of the input every few milliseconds, whether or not the program is waiting for it. It accepts either
//! the whole output, or the part that came after the last line was typed. Standard error is output there too.

use gabarito_runner::Execution;

use super::Solution;
use crate::compare::Match;
use crate::doubt::Doubt;
use crate::error::JudgeError;
use crate::expected::Expected;
use crate::test::Test;
use crate::trial::Trial;
use crate::verdict::Verdict;

/// Each cut costs a comparison of the whole output, and nobody prints more lines than this to ask for input.
const MAX_CUTS: usize = 500;

impl Solution<'_> {
    /// Makes sure that VPL would give this run the same verdict, however its timing fell out.
    pub(super) fn rule_out_terminal(&self, trial: &Trial, test: &Test) -> Result<(), JudgeError> {
        let Execution { stdout, stderr, .. } = &trial.execution;
        let has_passed = trial.verdict == Verdict::Accepted;
        let is_decided_by_ending = trial.needs_no_answer() || has_passed && !self.would_pass(trial, test, stdout)?;
        if is_decided_by_ending {
            return Ok(());
        }
        if !stderr.is_empty() {
            for mixed in [[stdout.as_slice(), stderr].concat(), [stderr.as_slice(), stdout].concat()] {
                if self.would_pass(trial, test, &mixed)? != has_passed {
                    return Err(Doubt::VplStandardError(test.name.clone()).into());
                }
            }
        }
        if !has_passed && self.passes_without_early_lines(trial, test)? {
            return Err(Doubt::VplEarlyOutput(test.name.clone()).into());
        }
        Ok(())
    }

    fn would_pass(&self, trial: &Trial, test: &Test, output: &[u8]) -> Result<bool, JudgeError> {
        let comparison = &self.problem.rules_of(test).comparison;
        Ok(comparison.compare(&trial.input, trial.expected.text(), output)? == Match::Same)
    }

    /// Whether the output is right without some first lines, which the program prints even if the last line never comes.
    fn passes_without_early_lines(&self, trial: &Trial, test: &Test) -> Result<bool, JudgeError> {
        let Some(last_line) = trial.input.trim_ascii_end().iter().rposition(|&byte| byte == b'\n') else {
            return Ok(false);
        };
        let output = &trial.execution.stdout;
        let line_starts = (1..output.len()).filter(|&at| output[at - 1] == b'\n');
        for cut in line_starts.take(MAX_CUTS) {
            if self.would_pass(trial, test, &output[cut..])? {
                let rules = self.problem.rules_of(test);
                let early = self.attempt(&trial.input[..=last_line], &Expected::Unknown, rules, self.usual_timing())?;
                return Ok(early.execution.stdout.starts_with(&output[..cut]));
            }
        }
        Ok(false)
    }
}
