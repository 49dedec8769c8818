//! Running the analysers, and ranking what they find.

use gabarito_judge::{Check, Judgement, Outcome};
use gabarito_runner::Sources;

use crate::analysers::*;
use crate::finding::Finding;
use crate::symptoms::symptom;

/// All that there is to say about a judgement.
#[derive(Debug, Default)]
pub struct Diagnosis {
    /// Most telling first.
    pub findings: Vec<Finding>,
    /// For a failure, the index of the finding that says what the run shows from outside.
    pub symptom: usize,
}

/// Explains a judgement of `sources`.
pub fn diagnose(check: &Check<'_>, sources: &Sources, judgement: &Judgement<'_>) -> Diagnosis {
    let (files, mut findings) = (sources.parse(), Vec::new());
    if let (Outcome::Failed(failure), Some(solution)) = (&judgement.outcome, &judgement.solution) {
        findings.push(symptom(solution, &failure.trial, &failure.comparison, &failure.origin).finding);
        findings.extend(judging::of_shrinking(failure.shrinking));
    }
    findings.extend(habits::find(sources.language, &files));
    findings.extend(java_version::find(sources.language, &files));
    findings.extend(flagged_calls::find(check.problem, &files));
    findings.extend(judgement.notes.iter().map(|note| judging::of_note(note, check.problem)));
    findings.extend(sandbox::missing_guards());
    Diagnosis { findings, symptom: 0 }
}
