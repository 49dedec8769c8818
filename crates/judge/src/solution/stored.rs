//! A solution on a test that somebody saved, in whatever encoding.

use gabarito_runner::Execution;

use super::{Solution, Timing};
use crate::blob::Legacy;
use crate::compare::{Match, output_text};
use crate::doubt::Doubt;
use crate::error::JudgeError;
use crate::events::Events;
use crate::expected::{AnswerSource, Expected};
use crate::kind::Running;
use crate::test::Test;
use crate::trial::Trial;
use crate::verdict::Verdict;

impl Solution<'_> {
    /// One run on a test.
    pub(crate) fn attempt_test(&self, test: &Test, timing: Timing) -> Result<Trial, JudgeError> {
        if let Some(what) = &test.unsupported {
            return Err(Doubt::UnsupportedTest(test.name.clone(), what.clone()).into());
        }
        let rules = self.problem.rules_of(test);
        let mut trial = self.attempt(test.input.text()?.as_bytes(), &test.expected()?, rules, timing)?;
        if !trial.is_perfect(self.problem.layout) && trial.turns.is_none() {
            trial = self.held_against_file(trial, test)?;
        }
        if let Some(other_input) =
            test.other_reading.as_ref().filter(|_| trial.verdict != Verdict::Accepted && !trial.verdict.is_limit())
        {
            let other = self.attempt(&other_input(), &trial.expected, rules, timing)?;
            if other.verdict == Verdict::Accepted {
                return Ok(other);
            }
        }
        if self.problem.running == Running::Terminal {
            self.rule_out_terminal(&trial, test)?;
        }
        Ok(trial)
    }

    /// As [`confirmed`](Self::confirmed), for a run on a test.
    pub(crate) fn confirmed_on_test(
        &self,
        trial: Trial,
        test: &Test,
        events: &Events<'_>,
    ) -> Result<Trial, JudgeError> {
        self.confirmed_by(trial, events, |_, timing| self.attempt_test(test, timing))
    }

    /// The trial, with its output read as the test's own files are.
    fn held_against_file(&self, trial: Trial, test: &Test) -> Result<Trial, JudgeError> {
        let rules = self.problem.rules_of(test);
        let with_output = |stdout: Vec<u8>| {
            self.assess(&trial.input, &trial.expected, Execution { stdout, ..trial.execution.clone() }, rules)
        };
        if trial.needs_no_answer() && test.input.legacy()?.is_none() {
            return Ok(trial);
        }
        // No judge refuses the very bytes of the answer file, whatever its line ends are.
        if *test.answer.bytes()? == *trial.execution.stdout {
            return with_output(trial.expected.text().to_vec());
        }
        let Some(Legacy { encoding, is_assumed }) = test.legacy()? else { return Ok(trial) };
        let recoded = with_output(output_text(&trial.execution.stdout, encoding).into_owned().into_bytes())?;
        if is_assumed && recoded.verdict.is_worse_than_layout() && self.may_be_misread(&recoded, test)? {
            return Err(Doubt::UnknownEncoding(test.name.clone()).into());
        }
        Ok(recoded)
    }

    /// Whether a failure may come from how the accents of a test that is not Unicode were read.
    fn may_be_misread(&self, failed: &Trial, test: &Test) -> Result<bool, JudgeError> {
        let rules = self.problem.rules_of(test);
        if failed.verdict == Verdict::WrongAnswer {
            let answer = with_accents_alike(failed.expected.text());
            let output = with_accents_alike(&failed.execution.stdout);
            if !matches!(rules.comparison.compare(&failed.input, &answer, &output)?, Match::Different(_)) {
                return Ok(true);
            }
        }
        if test.input.legacy()?.is_none() {
            return Ok(false);
        }
        // A program that counts bytes passes on a judge, which hands it the file as it is.
        let answer = Expected::Known(test.answer.bytes()?.into_owned(), AnswerSource::Test);
        let mut input = test.input.bytes()?.into_owned();
        input.retain(|&byte| byte != b'\r');
        Ok(!self.attempt(&input, &answer, rules, self.usual_timing())?.verdict.is_worse_than_layout())
    }
}

/// The text with one and the same letter in place of each that is not ASCII.
fn with_accents_alike(text: &[u8]) -> Vec<u8> {
    String::from_utf8_lossy(text).replace(|found: char| !found.is_ascii(), "é").into_bytes()
}
