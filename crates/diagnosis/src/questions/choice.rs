//! Choosing the inputs that are least like the examples, and least like each other.

use std::collections::{BTreeSet, HashMap};
use std::mem::discriminant;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use gabarito_judge::{Candidate, Candidates};
use gabarito_message::{Message, msg};
use gabarito_syntax::Family;
use rayon::prelude::*;

use super::question::Question;
use super::traits::{self, Trait};
use crate::evidence::{Role, Settings, Subject};

/// Nobody checks a longer output by hand.
const MAX_OUTPUT_LINES: usize = 12;
const MAX_OUTPUT_BYTES: usize = 300;
const MAX_KNOWN: usize = 30;
/// In a language that is slow to start, only this many inputs are run for the lines that they reach.
const SHORTLIST: usize = 8;
/// A slow program gets no longer than this for that.
const COVERAGE_TIME: Duration = Duration::from_secs(3);
/// What an input loses for each byte that the student must read, and for a value that may not be legal.
const COST_OF_BYTE: f64 = 0.15;
const COST_OF_DOUBT: f64 = 3.0;

struct Run<'a> {
    candidate: &'a Candidate,
    traits: BTreeSet<Trait>,
}

pub(super) fn least_like_examples(
    subject: &Subject<'_>,
    candidates: &Candidates<'_>,
    tiny: &[Candidate],
    count: usize,
) -> Vec<Question> {
    let known = known_inputs(subject);
    let mut known = runs(subject, candidates, &known, |_| true);
    let is_short = |output: &str| output.len() <= MAX_OUTPUT_BYTES && output.lines().count() <= MAX_OUTPUT_LINES;
    let mut runs = runs(subject, candidates, tiny, is_short);
    let starts_slowly = subject.solution.program.language().starts_slowly;
    if starts_slowly {
        runs = most_novel(runs, traits_of(&known), SHORTLIST).into_iter().map(|(run, _)| run).collect();
    }
    // Java's recording copy takes longer to build and start than all the rest does.
    if subject.family() != Family::Java && add_coverage(subject, &mut known) {
        add_coverage(subject, &mut runs);
    }
    let chosen = most_novel(runs, traits_of(&known), count);
    chosen.into_par_iter().filter_map(|(run, telling)| question(subject, run.candidate, telling.as_ref())).collect()
}

/// The tests, and the questions that were asked before.
fn known_inputs(subject: &Subject<'_>) -> Vec<Candidate> {
    let problem = subject.check.problem;
    let tests = problem.visible_tests().into_iter().chain(&problem.doubtful);
    let inputs = tests.filter_map(|test| Some(test.input.text().ok()?.into_bytes()));
    let all = inputs.chain(problem.answered.iter().map(|asked| asked.input.clone()));
    all.take(MAX_KNOWN).map(|input| Candidate { input, doubt: None }).collect()
}

fn traits_of(runs: &[Run<'_>]) -> BTreeSet<Trait> {
    runs.iter().flat_map(|run| &run.traits).cloned().collect()
}

fn runs<'a>(
    subject: &Subject<'_>,
    candidates: &Candidates<'_>,
    inputs: &'a [Candidate],
    is_kept: impl Fn(&str) -> bool,
) -> Vec<Run<'a>> {
    let run = |(candidate, output): (&'a Candidate, Option<Vec<u8>>)| {
        let output = String::from_utf8_lossy(&output?).into_owned();
        let input = String::from_utf8_lossy(&candidate.input);
        is_kept(&output).then(|| Run { candidate, traits: traits::of_run(&input, &output, &candidates.constants) })
    };
    inputs.iter().zip(Candidates::outputs(subject.solution, inputs)).filter_map(run).collect()
}

/// Adds the lines that each run reaches. Returns whether those are known for all.
fn add_coverage(subject: &Subject<'_>, runs: &mut [Run<'_>]) -> bool {
    let started = OnceLock::new();
    let add = |run: &mut Run<'_>| {
        if started.get().is_some_and(|started: &Instant| started.elapsed() > COVERAGE_TIME) {
            return false;
        }
        let Some(profile) = subject.profile(&run.candidate.input, Settings::default()) else { return false };
        // The first run also builds the recording copy.
        started.get_or_init(Instant::now);
        let statements = profile.counts.iter().filter(|count| count.role == Role::Statement);
        let lines: BTreeSet<usize> = statements.map(|count| count.node.line()).collect();
        run.traits.extend(lines.iter().copied().map(Trait::Line));
        run.traits.insert(Trait::Path(lines.into_iter().collect()));
        true
    };
    runs.par_iter_mut().map(add).reduce(|| true, |one, other| one && other)
}

/// One by one, the run that adds most to what has been `seen`, with the most telling of its new traits.
fn most_novel(mut runs: Vec<Run<'_>>, mut seen: BTreeSet<Trait>, count: usize) -> Vec<(Run<'_>, Option<Trait>)> {
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let worths = runs.iter().map(|run| run.worth(&seen)).enumerate();
        let Some((best, _)) = worths.max_by(|(_, one), (_, other)| one.total_cmp(other)) else { break };
        let run = runs.remove(best);
        let telling = run.traits.difference(&seen).next().cloned();
        seen.extend(run.traits.iter().cloned());
        chosen.push((run, telling));
    }
    chosen
}

impl Run<'_> {
    /// Each kind of trait counts once: ten new lines are mostly one new branch.
    fn worth(&self, seen: &BTreeSet<Trait>) -> f64 {
        let weights: HashMap<_, u32> =
            self.traits.difference(seen).map(|new| (discriminant(new), new.weight())).collect();
        let doubt = if self.candidate.doubt.is_some() { COST_OF_DOUBT } else { 0.0 };
        f64::from(weights.values().sum::<u32>()) - COST_OF_BYTE * self.candidate.input.len() as f64 - doubt
    }
}

fn question(subject: &Subject<'_>, candidate: &Candidate, telling: Option<&Trait>) -> Option<Question> {
    let output = Candidates::output(subject.solution, &candidate.input)?;
    let reason = telling.map_or_else(|| msg!("another small input", "outra entrada pequena"), Trait::reason);
    let why = match candidate.doubt {
        Some(_) => Message::new(|locale| {
            format!(
                "{} {}",
                reason.get(locale),
                locale.pick("(if the statement allows it)", "(se o enunciado permitir)")
            )
        }),
        None => reason,
    };
    Some(Question { line: telling.and_then(Trait::line), ..Question::new(&candidate.input, &output, why) })
}
