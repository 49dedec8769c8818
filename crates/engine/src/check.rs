//! Checking one solution.

use std::path::PathBuf;
use std::time::Duration;

use gabarito_diagnosis::{Diagnosis, diagnose, with_wide_longs, without_prompts};
use gabarito_judge::marking::Mark;
use gabarito_judge::{Budget, Check, Events, JudgeError, Judgement, Kind, Note, Role, Sink, Suite, Verdict};
use gabarito_runner::Sources;

use crate::cancel::until_cancelled;
use crate::error::Error;
use crate::problem::Problem;
use crate::report::Report;

/// What to try a solution on.
#[derive(Clone, Debug)]
pub struct CheckOptions {
    /// This one input, in place of a search.
    pub input: Option<Vec<u8>>,
    /// How many inputs to generate, if not the usual number.
    pub runs: Option<usize>,
    /// The most time to spend shrinking.
    pub shrink_time: Duration,
    /// Whether to run opinions even if this system lacks part of the sandbox.
    pub no_sandbox: bool,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { input: None, runs: None, shrink_time: Duration::from_secs(10), no_sandbox: false }
    }
}

impl Problem {
    /// Judges the program as a judge would see it: without its own trial code where a driver calls it, without its prompts
    /// where those are ignored, and on Windows with a 64-bit `long`.
    pub(crate) fn judge_fairly<'a>(
        &self,
        sources: &Sources,
        judge: impl Fn(&Sources) -> Judgement<'a>,
    ) -> (Sources, Judgement<'a>) {
        let quiet = self.package.problem.included.without_trial_code(sources);
        let as_is = |sources: &Sources| self.judge_without_prompts(sources, &judge);
        let Some(quiet) = quiet else { return as_is(sources) };
        let judged = as_is(&quiet);
        // If it passes only as it is, that was no trial code.
        let whole = judged.1.outcome.verdict().is_worse_than_layout().then(|| as_is(sources));
        whole.filter(|(_, whole)| whole.outcome.verdict() == Verdict::Accepted).unwrap_or(judged)
    }

    fn judge_without_prompts<'a>(
        &self,
        sources: &Sources,
        judge: &impl Fn(&Sources) -> Judgement<'a>,
    ) -> (Sources, Judgement<'a>) {
        let problem = &self.package.problem;
        let bare = problem.ignores_prompts.then(|| without_prompts(sources, problem)).flatten();
        let has_prompts = bare.is_some();
        let (judged, mut judgement) = rewritten_or_as_is(bare, sources, |sources| {
            let wide = cfg!(windows).then(|| with_wide_longs(sources)).flatten();
            rewritten_or_as_is(wide, sources, |sources| (sources.clone(), judge(sources)))
        });
        if problem.kind == Kind::Vpl && has_prompts && judged.files != sources.files {
            judgement.notes.push(Note::VplPrompts);
        }
        (judged, judgement)
    }

    /// Judges the one program in these files and folders, shrinks its first failure, and looks for the cause.
    pub fn check(&self, solution: &[PathBuf], options: &CheckOptions, sink: &dyn Sink) -> Report {
        self.check_in_steps(solution, options, sink, |_| {})
    }

    /// As [`check`](Self::check). Before the cause is sought, `on_verdict` gets the report so far. Only its findings,
    /// and what is said of a suspect's run, can still change.
    pub fn check_in_steps(
        &self,
        solution: &[PathBuf],
        options: &CheckOptions,
        sink: &dyn Sink,
        on_verdict: impl FnOnce(&Report),
    ) -> Report {
        let sources = match Sources::gather(solution) {
            Ok(sources) => sources,
            Err(error) => return Error::from(JudgeError::Sources(Role::Solution, error)).into(),
        };
        let events = Events::new(sink);
        let check = Check {
            runs: options.runs,
            shrinking: Budget::Clock(options.shrink_time),
            is_awaited: true,
            ..self.usual_check(&events)
        };
        let work = || {
            let (sources, mut judgement) = self.judge_fairly(&sources, |sources| match &options.input {
                Some(input) => check.one_input(sources, &self.given_input(input)),
                None => check.search(sources),
            });
            let questions = match options.input {
                Some(_) => Vec::new(),
                None => self.inquire(&check, &sources, &mut judgement, options.no_sandbox)?,
            };
            let mark = if options.input.is_none() { self.mark_of_groups(&sources, &judgement, &events) } else { None };
            let report =
                |diagnosis| Report::new(check.problem, &judgement, diagnosis, questions.clone()).marked(mark.clone());
            if !events.is_cancelled() {
                on_verdict(&report(Diagnosis::of_symptoms(&judgement)));
            }
            Ok(report(diagnose(&check, &sources, &judgement, options.input.as_deref())))
        };
        until_cancelled(&self.runner, &events, work).flatten().unwrap_or_else(Report::from)
    }

    /// A search ends at its first failure, and each group's result takes every test. So this runs them all.
    fn mark_of_groups(&self, sources: &Sources, searched: &Judgement<'_>, events: &Events<'_>) -> Option<Mark> {
        let problem = &self.package.problem;
        let was_run = searched.solution.is_some() && searched.outcome.verdict() != Verdict::NotJudged;
        if problem.scheme.is_none() || problem.tests.is_empty() || !was_run {
            return None;
        }
        let tests = problem.tests_in_order().into_iter().cloned().collect();
        self.mark(&self.usual_check(events).grade(sources, &Suite::of(tests)))
    }
}

/// Judges a rewritten copy, if there is one. If the program passes only as it is, the rewriting was wrong.
fn rewritten_or_as_is<'a>(
    copy: Option<Sources>,
    original: &Sources,
    judge: impl Fn(&Sources) -> (Sources, Judgement<'a>),
) -> (Sources, Judgement<'a>) {
    let Some(rewritten) = copy.as_ref().map(&judge) else { return judge(original) };
    let verdict = rewritten.1.outcome.verdict();
    let as_is = (verdict != Verdict::Accepted).then(|| judge(original));
    as_is
        .filter(|(_, as_is)| as_is.outcome.verdict() == Verdict::Accepted || verdict == Verdict::CompileError)
        .unwrap_or(rewritten)
}
