//! Trying values that no example has, and that the statement does not rule out.

use std::time::Duration;

use super::evidence::Found;
use super::guess::Guess;
use super::inputs::Inputs;
use super::judgement::{Failure, Judgement, Note, Origin, Suspect};
use super::settings::{Budget, Check};
use crate::error::JudgeError;
use crate::solution::Solution;

const RUNS: usize = 40;
/// A reference that needs more than this for one input was not written with such values in mind.
const ANSWER_TIME: Duration = Duration::from_millis(100);
const FAR_SHRINK_TIME: Duration = Duration::from_secs(2);

impl Check<'_> {
    /// A difference from the reference is a suspect. Past 2^31, where few judges go unannounced, it is only a note.
    pub(super) fn go_past_examples(
        &self,
        solution: &Solution<'_>,
        guess: &Guess,
        near: Inputs<'_>,
        judgement: &mut Judgement<'_>,
    ) -> Result<(), JudgeError> {
        // Tests are many, and show the values that a problem has better than a statement's few examples do.
        let stretches = if self.problem.statement.is_empty() { &[][..] } else { &guess.stretched };
        for (stretched, question) in stretches {
            if let Some(failure) = self.first_difference(solution, stretched, near)? {
                judgement.suspect = Some(Suspect { question: Some(question.clone()), ..failure.into() });
                return Ok(());
            }
        }
        let shrinking = match self.shrinking {
            Budget::Clock(time) => Budget::Clock(time.min(FAR_SHRINK_TIME)),
            estimated => estimated,
        };
        if let Some(far) = &guess.far
            && let Some(failure) = (Check { shrinking, ..*self }).first_difference(solution, far, near)?
        {
            judgement.notes.push(Note::FarValues(Box::new(failure.trial)));
        }
        Ok(())
    }

    fn first_difference(
        &self,
        solution: &Solution<'_>,
        guess: &Guess,
        near: Inputs<'_>,
    ) -> Result<Option<Failure>, JudgeError> {
        let Some(reference) = &self.problem.reference else { return Ok(None) };
        if near.deadline.has_passed() {
            return Ok(None);
        }
        let inputs = Inputs { generator: guess.generator.as_ref(), rules: &guess.rules, count: RUNS, ..near };
        let (indexes, texts): (Vec<usize>, Vec<Vec<u8>>) =
            (0..inputs.total()).filter_map(|index| Some((index, inputs.get(index)?))).unzip();
        let quick = reference.count_quick(&texts.iter().map(Vec::as_slice).collect::<Vec<_>>(), ANSWER_TIME);
        let inputs = Inputs { end: indexes.get(quick).copied(), ..inputs };
        let (_, Some((_, trial))) = self.first_failure(solution, inputs)? else { return Ok(None) };
        self.reduce(solution, Found::new(trial, Origin::Guessed, &guess.rules)).map(Some)
    }
}
