//! With no reference, the programs that pass the tests are each other's opinions. An input on which they differ shows
//! that some of them are wrong, or that the statement leaves it open. It changes no mark.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gabarito_diagnosis::constants;
use gabarito_judge::{Candidates, Check, Match};
use gabarito_runner::Sources;
use rayon::prelude::*;

use super::suggestion::{MAX_SUGGESTED, Side, Suggestion};

const INPUTS: usize = 150;
/// With more answers than this, the input is likelier to be illegal than telling.
const MAX_SIDES: usize = 3;

/// The few small inputs that set the most of these students apart from the majority.
pub(super) fn best(check: &Check<'_>, passers: &[(&str, &Sources)]) -> Vec<Suggestion> {
    if passers.len() < 2 {
        return Vec::new();
    }
    let Some(candidates) = check.candidates(passers.iter().flat_map(|(_, sources)| constants(sources)).collect())
    else {
        return Vec::new();
    };
    let mut inputs = candidates.tiny(INPUTS);
    inputs.retain(|candidate| candidate.doubt.is_none());
    inputs.sort_by_key(|candidate| candidate.input.len());
    let outputs_of = |(_, sources): &(&str, &Sources)| match check.built(sources) {
        Some(solution) => Candidates::outputs(&solution, &inputs),
        None => vec![None; inputs.len()],
    };
    let outputs: Vec<Vec<Option<Vec<u8>>>> = passers.par_iter().map(outputs_of).collect();
    let split = |index: usize| {
        let answers =
            passers.iter().zip(&outputs).filter_map(|((student, _), own)| Some((*student, own[index].as_deref()?)));
        let sides = sides(check, &inputs[index].input, answers);
        let answered: usize = sides.iter().map(|side| side.students.len()).sum();
        let input = String::from_utf8_lossy(&inputs[index].input).into_owned();
        let is_telling = (2..=MAX_SIDES).contains(&sides.len()) && 2 * answered > passers.len();
        is_telling.then(|| Suggestion { input, is_guess: candidates.is_guess(), sides, ..Suggestion::default() })
    };
    let mut splits: Vec<Suggestion> = (0..inputs.len()).filter_map(split).collect();
    let minority =
        |split: &Suggestion| BTreeSet::from_iter(split.sides[1..].iter().flat_map(|side| side.students.clone()));
    let mut set_apart = BTreeSet::new();
    let next = || {
        let gain = |nth: &usize| minority(&splits[*nth]).difference(&set_apart).count();
        let best = (0..splits.len()).min_by_key(|nth| Reverse(gain(nth))).filter(|nth| gain(nth) > 0)?;
        set_apart.extend(minority(&splits[best]));
        Some(splits.remove(best))
    };
    std::iter::from_fn(next).take(MAX_SUGGESTED).collect()
}

/// The students by their answers, the largest side first.
fn sides<'a>(check: &Check<'_>, input: &[u8], answers: impl Iterator<Item = (&'a str, &'a [u8])>) -> Vec<Side> {
    let mut sides: Vec<Side> = Vec::new();
    for (student, output) in answers {
        let agrees = |side: &&mut Side| {
            !matches!(
                check.problem.rules.comparison.compare(input, side.answer.as_bytes(), output),
                Ok(Match::Different(_))
            )
        };
        match sides.iter_mut().find(agrees) {
            Some(side) => side.students.push(student.into()),
            None => sides
                .push(Side { answer: String::from_utf8_lossy(output).into_owned(), students: vec![student.into()] }),
        }
    }
    sides.sort_by_key(|side| Reverse(side.students.len()));
    sides
}
