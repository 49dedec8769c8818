//! How strong the teacher's tests are: small inputs that break programs which pass them all.

use std::time::Duration;

use gabarito_judge::{Budget, Check, Judgement, Outcome, Suite, Test, Trial, Verdict};
use gabarito_runner::Sources;
use rayon::prelude::*;

use super::suggestion::{MAX_SUGGESTED, Suggestion};

const MOST_BYTES: usize = 4000;
const MOST_TRIED: usize = 16;
const RUNS: usize = 60;

/// An input that breaks a program which was graded, and passed the stored tests.
pub(super) fn missed(check: &Check<'_>, sources: &Sources, graded: &Judgement<'_>) -> Option<Suggestion> {
    let (generated, stored): (Vec<_>, Vec<_>) = graded.results.iter().partition(|result| result.is_generated);
    if stored.is_empty() || !stored.iter().all(|result| result.passes(false)) {
        return None;
    }
    check.problem.check_reference().ok()?;
    let suggestion = |trial: &Trial, is_guess| {
        let [input, answer] = [&trial.input, trial.expected.known()?].map(|text| String::from_utf8(text.into()).ok());
        let suggestion = Suggestion { input: input?, answer: answer?, is_guess, ..Suggestion::default() };
        (trial.verdict.is_worse_than_layout() && trial.input.len() <= MOST_BYTES).then_some(suggestion)
    };
    // Where the grade had generated tests, those were the search.
    let searched = generated.is_empty().then(|| {
        Check { runs: Some(RUNS), shrinking: Budget::Estimated(Duration::from_secs(2)), ..*check }.search(sources)
    });
    let judgement = searched.as_ref().unwrap_or(graded);
    match (&judgement.outcome, &judgement.suspect) {
        (Outcome::Failed(failure), _) if failure.trial.verdict != Verdict::PresentationError => {
            suggestion(&failure.trial, false)
        }
        (_, suspect) => suggestion(&suspect.as_ref()?.failure.trial, true),
    }
}

/// The few of these students' own failing inputs that catch the most of them.
pub(super) fn best(check: &Check<'_>, passers: &[(&str, &Sources, &Suggestion)]) -> Vec<Suggestion> {
    let mut inputs: Vec<&Suggestion> = passers.iter().map(|(.., missed)| *missed).collect();
    inputs.sort_by_key(|missed| (missed.input.len(), &missed.input));
    inputs.dedup_by_key(|missed| &missed.input);
    inputs.truncate(MOST_TRIED);
    let tests: Vec<Test> = inputs
        .iter()
        .map(|missed| {
            Test::new(
                String::new(),
                missed.input.clone().into_bytes().into(),
                missed.answer.clone().into_bytes().into(),
            )
        })
        .collect();
    let suite = Suite::of(tests);
    let verdicts = |sources| {
        let graded = Check { shrinking: Budget::NONE, ..*check }.grade(sources, &suite);
        graded.results.iter().map(|result| result.verdict).collect()
    };
    let mut uncaught: Vec<(&str, Vec<Verdict>)> =
        passers.par_iter().map(|(student, sources, _)| (*student, verdicts(sources))).collect();
    let fails =
        |verdicts: &[Verdict], index: usize| verdicts.get(index).is_some_and(|verdict| verdict.is_worse_than_layout());
    let next = || {
        let index = (0..inputs.len())
            .rev()
            .max_by_key(|&index| uncaught.iter().filter(|(_, verdicts)| fails(verdicts, index)).count())?;
        let students: Vec<String> = uncaught
            .extract_if(.., |(_, verdicts)| fails(verdicts, index))
            .map(|(student, _)| student.to_owned())
            .collect();
        (!students.is_empty()).then(|| Suggestion { students, ..inputs[index].clone() })
    };
    std::iter::from_fn(next).take(MAX_SUGGESTED).collect()
}
