//! Running the rules, stage by stage. It names none of them.

use std::time::Instant;

use gabarito_judge::{AnswerSource, Check, Event, Failure, Judgement, Outcome, Verdict};
use gabarito_runner::Sources;
use rayon::prelude::*;

use crate::evidence::{Case, Subject, Submission, has_raw_memory, inputs_to_examine, symptom};
use crate::finding::Finding;
use crate::findings::{Findings, Fix, Proof};
use crate::rule::{Examine, Stage};
use crate::rules::RULES;

/// Each costs a build.
const MAX_FIXES: usize = 6;
/// Where the output varies by itself, a fixed copy must pass this many times.
const RUNS_AGAINST_CHANCE: usize = 20;

/// All that there is to say about a judgement.
#[derive(Debug, Default)]
pub struct Diagnosis {
    /// Most telling first.
    pub findings: Vec<Finding>,
    /// For a failure, the index of the finding that says what the run shows from outside.
    pub symptom: usize,
    /// What the suspect's run shows from outside.
    pub suspect_symptom: Option<Finding>,
}

impl Diagnosis {
    /// What is known at once: how a failure and a suspect look from outside.
    pub fn of_symptoms(judgement: &Judgement<'_>) -> Self {
        let Some(solution) = &judgement.solution else { return Self::default() };
        let of = |failure: &Failure| symptom(solution, &failure.trial, &failure.rules, &failure.origin).finding;
        let suspect = judgement.suspect.as_ref().filter(|suspect| {
            suspect.defect.is_none() && suspect.failure.trial.expected.source() != Some(AnswerSource::Opinion)
        });
        let findings = match &judgement.outcome {
            Outcome::Failed(failure) => vec![of(failure)],
            _ => Vec::new(),
        };
        Self { findings, symptom: 0, suspect_symptom: suspect.map(|suspect| of(&suspect.failure)) }
    }
}

/// Explains a judgement of `sources`. `given` is the input, if only one was tried.
pub fn diagnose(check: &Check<'_>, sources: &Sources, judgement: &Judgement<'_>, given: Option<&[u8]>) -> Diagnosis {
    if check.events.send(Event::Diagnosing).is_err() {
        return Diagnosis::of_symptoms(judgement);
    }
    let mut files = sources.parse();
    if let Some(solution) = &judgement.solution {
        files.retain(|file| solution.program.sources().files.contains_key(&file.name));
    }
    let submission = Submission { check, sources, files: &files, judgement };
    let subject = judgement.solution.as_ref().map(|solution| Subject::new(check, solution, sources, &files));
    let case = subject.as_ref().zip(submission.failure()).map(|(subject, failure)| Case::of_failure(subject, failure));
    let mut findings = Findings::default();
    if let (Some(subject), None, Outcome::Accepted) = (&subject, &case, &judgement.outcome) {
        add_defects_of_pass(&submission, subject, given, &mut findings);
    }
    for stage in Stage::ALL {
        run_stage(stage, &submission, case.as_ref(), &mut findings);
    }
    let (mut findings, symptom) = findings.ranked();
    if case.is_some() && submission.verdict() == Verdict::Accepted {
        let suspect_symptom = Some(findings.remove(symptom));
        return Diagnosis { findings, symptom: 0, suspect_symptom };
    }
    Diagnosis { findings, symptom, ..Diagnosis::of_symptoms(judgement) }
}

fn run_stage<'a>(stage: Stage, submission: &Submission<'a>, case: Option<&Case<'a>>, findings: &mut Findings<'a>) {
    if let Some(case) = case.filter(|_| stage == Stage::Defect && stage.is_worth_running(findings)) {
        case.gather_side_by_side();
    }
    for rule in RULES.iter().filter(|rule| rule.stage == stage) {
        let is_due = stage.is_worth_running(findings)
            && rule.needs.iter().all(|need| need.is_met(submission.family(), case, findings));
        if !is_due {
            continue;
        }
        let started = Instant::now();
        let known = findings.proven.len();
        match (&rule.check, case) {
            (Examine::Source(check), _) => check(submission, findings),
            (Examine::Run(check), Some(case)) => check(case, findings),
            (Examine::Run(_), None) => continue,
        }
        let found: Vec<_> = findings.proven[known..].iter().map(|new| (new.finding.code, new.proof)).collect();
        debug_assert!(found.iter().all(|(code, _)| rule.codes.contains(code)), "a rule does not list {found:?}");
        tracing::debug!(rule = ?rule.codes.first(), ?stage, ?found, time = ?started.elapsed());
    }
    if let Some(case) = case {
        try_fixes(case, findings);
    }
}

/// Confirms the first of the proposed fixes with which the program passes.
fn try_fixes<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let mut fixes = std::mem::take(&mut findings.fixes);
    // Any change at all moves what garbage there is, and may pass by that alone.
    if fixes.is_empty() || findings.blames_garbage() && !case.is_repeated_by_profile() {
        return;
    }
    fixes.retain(|fix| fix.node.statement().is_none() || case.may_have_run(fix.node));
    fixes.truncate(MAX_FIXES);
    let runs = if findings.output_varies { RUNS_AGAINST_CHANCE } else { 1 };
    let works = |fix: &Fix<'a>| {
        let works = (0..runs).all(|_| case.passes_with(&fix.edits));
        tracing::debug!(fix = fix.finding.code.name(), line = fix.node.line(), works);
        works
    };
    if let Some(fix) = fixes.into_par_iter().find_first(works) {
        findings.add(Proof::Confirmed, fix.finding);
    }
}

/// Adds the defects that show on a few inputs which the program passes.
fn add_defects_of_pass<'a>(
    submission: &Submission<'a>,
    subject: &'a Subject<'a>,
    given: Option<&[u8]>,
    findings: &mut Findings<'a>,
) {
    if !has_raw_memory(submission.family()) || !submission.check.problem.running.uses_streams() {
        return;
    }
    let inputs = match &submission.judgement.suspect {
        Some(suspect) => vec![suspect.failure.trial.input.clone()],
        None => inputs_to_examine(submission.check, given),
    };
    for case in inputs.iter().filter_map(|input| Case::of_pass(subject, input)) {
        let mut of_case = Findings::default();
        run_stage(Stage::Defect, submission, Some(&case), &mut of_case);
        for proven in of_case.proven {
            findings.add(Proof::Unrelated, proven.finding);
        }
    }
}
