//! Holding a solution against the student's own answers. They were worked out by hand, so a failure is only a suspect.

use super::evidence::Found;
use super::judgement::{Judgement, Origin};
use super::settings::Check;
use crate::compare::words;
use crate::error::JudgeError;
use crate::expected::{AnswerSource, Expected};
use crate::proof::InputSource;
use crate::solution::Solution;
use crate::trial::Trial;
use crate::untrusted::Answered;

impl Check<'_> {
    /// Runs those that have an answer, up to the first that fails.
    pub(super) fn try_answered(
        &self,
        solution: &Solution<'_>,
        answered: &[Answered],
        judgement: &mut Judgement<'_>,
    ) -> Result<(), JudgeError> {
        judgement.tallies.answered.total = answered.iter().filter(|question| question.answer.is_some()).count();
        for question in answered {
            judgement.tallies.runs += usize::from(question.answer.is_some());
            if let Some(trial) = self.failure_on(solution, question)? {
                let found = Found::new(trial, Origin::Test(question.name.clone()), &self.problem.rules);
                return self.report(solution, Found { input_source: InputSource::Doubtful, ..found }, judgement);
            }
            judgement.tallies.answered.passed += usize::from(question.answer.is_some());
        }
        Ok(())
    }

    /// The run, if it goes against the student's answer.
    pub(super) fn failure_on(&self, solution: &Solution<'_>, question: &Answered) -> Result<Option<Trial>, JudgeError> {
        if question.answer.is_none() {
            return Ok(None);
        }
        let (trial, goes_against) = self.run_answered(solution, question)?;
        Ok(goes_against.then_some(trial))
    }

    /// The run, and whether it goes against the student's answer.
    pub(super) fn run_answered(
        &self,
        solution: &Solution<'_>,
        question: &Answered,
    ) -> Result<(Trial, bool), JudgeError> {
        let answer = question.answer.as_deref().unwrap_or_default();
        let expected = Expected::Known(answer.to_vec(), AnswerSource::Student);
        let trial = solution.judge(&question.input, &expected, &self.problem.rules, self.events)?;
        let is_meant = !trial.needs_no_answer() && means_the_same(answer, &trial.execution.stdout);
        let goes_against = trial.verdict.is_worse_than_layout() && !is_meant;
        Ok((trial, goes_against))
    }
}

/// Whoever types "2,5" for "2.50" was asked for the value, and not for its layout.
fn means_the_same(typed: &[u8], output: &[u8]) -> bool {
    let plain = |word: &[u8]| {
        let word = String::from_utf8_lossy(word).replace(',', ".");
        let is_decimal = word.contains('.') && word.parse::<f64>().is_ok();
        if is_decimal { word.trim_end_matches('0').trim_end_matches('.').to_owned() } else { word }
    };
    words(typed).map(plain).eq(words(output).map(plain))
}

#[test]
fn a_typed_number_need_not_be_laid_out_as_the_output_is() {
    assert!(means_the_same(b"2,5 3", b"2.50\n3.0\n"));
    assert!(!means_the_same(b"25", b"250") && !means_the_same(b"2.5", b"2.05"));
}
