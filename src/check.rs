//! Checking one solution.

use std::path::PathBuf;
use std::time::Duration;

use gabarito_diagnosis::{diagnose, with_wide_longs, without_prompts};
use gabarito_judge::{Budget, Check, Events, JudgeError, Judgement, Kind, Note, Role, Sink, Suite, Verdict};
use gabarito_runner::Sources;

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
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { input: None, runs: None, shrink_time: Duration::from_secs(10) }
    }
}

impl Problem {
    /// Judges the program as a judge would see it: without its prompts where those are ignored, and on Windows with a 64-bit `long`.
    pub(crate) fn judge_fairly<'a>(
        &self,
        sources: &Sources,
        judge: impl Fn(&Sources) -> Judgement<'a>,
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
        let sources = match Sources::gather(solution) {
            Ok(sources) => sources,
            Err(error) => return Error::from(JudgeError::Sources(Role::Solution, error)).into(),
        };
        let events = Events::new(sink);
        let check =
            Check { runs: options.runs, shrinking: Budget::Clock(options.shrink_time), ..self.usual_check(&events) };
        let (sources, judgement) = self.judge_fairly(&sources, |sources| match &options.input {
            Some(input) => check.one_input(sources, &self.given_input(input)),
            None => check.search(sources),
        });
        let diagnosis = diagnose(&check, &sources, &judgement, options.input.as_deref());
        // A search ends at its first failure, and each group's result takes every test.
        let has_groups = check.problem.scheme.is_some()
            && options.input.is_none()
            && judgement.solution.is_some()
            && judgement.outcome.verdict() != Verdict::NotJudged;
        let tests: Vec<_> = check.problem.tests_in_order().into_iter().cloned().collect();
        let mark = if has_groups && !tests.is_empty() {
            self.mark(&self.usual_check(&events).grade(&sources, &Suite::of(tests)))
        } else {
            None
        };
        if events.is_cancelled() {
            Error::Cancelled.into()
        } else {
            Report { mark, ..Report::new(check.problem, &judgement, diagnosis) }
        }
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
