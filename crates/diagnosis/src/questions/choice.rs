//! Choosing the inputs that are least like the examples, and least like each other.

use std::collections::BTreeSet;

use gabarito_judge::{Candidate, Candidates};
use gabarito_message::msg;
use rayon::prelude::*;

use super::question::Question;
use super::traits::{self, Trait};
use crate::evidence::{Role, Settings, Subject};

/// Nobody checks a longer output by hand.
const MAX_OUTPUT_LINES: usize = 12;
const MAX_OUTPUT_BYTES: usize = 300;
const MAX_EXAMPLES: usize = 6;

struct Run<'a> {
    candidate: &'a Candidate,
    traits: BTreeSet<Trait>,
}

pub(super) fn least_like_examples(subject: &Subject<'_>, candidates: &Candidates<'_>, tiny: &[Candidate], count: usize) -> Vec<Question> {
    let answered = subject.check.problem.answered.iter().map(|asked| asked.input.clone());
    let known = candidates.examples().into_iter().take(MAX_EXAMPLES).map(String::into_bytes).chain(answered);
    let known: Vec<Candidate> = known.map(|input| Candidate { input, doubt: None }).collect();
    let mut seen: BTreeSet<Trait> = runs(subject, candidates, &known, false).into_iter().flat_map(|run| run.traits).collect();
    let mut runs = runs(subject, candidates, tiny, true);
    tracing::trace!("SEEN {seen:?}");
    for run in &runs {
        tracing::trace!("RUN {:?} ¦ {} ¦ {:?}", String::from_utf8_lossy(&run.candidate.input), run.candidate.doubt.is_some(), run.traits);
    }
    let mut questions = Vec::new();
    while questions.len() < count {
        let Some(best) = (0..runs.len()).rev().max_by_key(|&nth| runs[nth].worth(&seen)) else { break };
        let run = runs.remove(best);
        questions.extend(run.question(subject, &seen));
        seen.extend(run.traits);
    }
    questions
}

fn runs<'a>(subject: &Subject<'_>, candidates: &Candidates<'_>, inputs: &'a [Candidate], must_be_short: bool) -> Vec<Run<'a>> {
    let outputs = Candidates::outputs(subject.solution, inputs);
    let run = |(candidate, output): (&'a Candidate, Option<Vec<u8>>)| {
        let output = String::from_utf8_lossy(&output?).into_owned();
        if must_be_short && (output.len() > MAX_OUTPUT_BYTES || output.lines().count() > MAX_OUTPUT_LINES) {
            return None;
        }
        let mut traits = traits::of_run(&String::from_utf8_lossy(&candidate.input), &output, &candidates.constants);
        traits.extend(coverage(subject, &candidate.input));
        Some(Run { candidate, traits })
    };
    inputs.par_iter().zip(outputs).filter_map(run).collect()
}

fn coverage(subject: &Subject<'_>, input: &[u8]) -> Vec<Trait> {
    let Some(profile) = subject.profile(input, Settings::default()) else { return Vec::new() };
    let statements = profile.counts.iter().filter(|count| count.role == Role::Statement);
    let lines: BTreeSet<usize> = statements.map(|count| count.node.line()).collect();
    lines.iter().copied().map(Trait::Line).chain([Trait::Path(lines.iter().copied().collect())]).collect()
}

impl Run<'_> {
    fn worth(&self, seen: &BTreeSet<Trait>) -> i64 {
        let novelty: u32 = self.traits.difference(seen).map(Trait::weight).sum();
        i64::from(novelty) - self.candidate.input.len() as i64
    }

    fn question(&self, subject: &Subject<'_>, seen: &BTreeSet<Trait>) -> Option<Question> {
        let output = Candidates::output(subject.solution, &self.candidate.input)?;
        let telling = self.traits.difference(seen).next();
        let why = telling.map_or_else(|| msg!("another small input", "outra entrada pequena"), Trait::reason);
        Some(Question { line: telling.and_then(Trait::line), ..Question::new(&self.candidate.input, &output, why) })
    }
}
