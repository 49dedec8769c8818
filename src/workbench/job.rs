//! One check in the background, followed by its trace.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gabarito_engine::{
    CheckOptions, Error, Event, Finding, Headline, Locale, Localize, Message, Options, Outcome, Problem, Recording,
    Report, Sink,
};
use serde_json::{Value, json};

use crate::progress::described;
use crate::report;

/// Of each text, the page gets this much.
const MOST_SHOWN: usize = 20_000;

#[derive(Default)]
pub struct Job {
    is_stopped: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    event: Option<Event>,
    warnings: Vec<Message>,
    /// The report before its cause is known.
    verdict: Option<Report>,
    report: Option<Report>,
    pub recording: Option<Result<Recording, Error>>,
    is_done: bool,
}

impl Sink for Job {
    fn event(&self, event: Event) -> ControlFlow<()> {
        match event {
            Event::Warning { message } => self.state().warnings.push(message),
            event => self.state().event = Some(event),
        }
        ControlFlow::Continue(())
    }

    fn is_cancelled(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

impl Job {
    pub fn start(problem: PathBuf, source: PathBuf, input: Option<Vec<u8>>) -> Arc<Self> {
        let job = Arc::new(Self::default());
        let own = Arc::clone(&job);
        std::thread::spawn(move || {
            if let Err(error) = own.run(&problem, &[source], input) {
                own.state().report = Some(error.into());
            }
            own.state().is_done = true;
        });
        job
    }

    fn run(&self, problem: &std::path::Path, solution: &[PathBuf], input: Option<Vec<u8>>) -> Result<(), Error> {
        let problem = Problem::open(problem, Options::default(), self)?;
        let options = CheckOptions { input: input.clone(), ..CheckOptions::default() };
        let report =
            problem.check_in_steps(solution, &options, self, |early| self.state().verdict = Some(early.clone()));
        let was_run = matches!(report.outcome, Outcome::Accepted | Outcome::Failed(_) | Outcome::FailsUnusualInput(_));
        let input = shown_run(&report).map(|run| run.input.clone().into_bytes()).or(input).filter(|_| was_run);
        self.state().report = Some(report);
        let recording = input.map(|input| problem.trace(solution, Some(&input), self));
        self.state().recording = recording;
        Ok(())
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn json(&self, locale: Locale) -> Value {
        let state = self.state();
        let trace = state.recording.as_ref().map(|recording| match recording {
            Err(Error::Failed(why)) => json!(why.get(locale)),
            recording => json!(recording.is_ok()),
        });
        json!({
            "isDone": state.is_done,
            "progress": described(state.event.as_ref().unwrap_or(&Event::Compiling), locale),
            "warnings": state.warnings.iter().map(|warning| warning.get(locale)).collect::<Vec<_>>(),
            "report": state.report.as_ref().or(state.verdict.as_ref()).map(|report| report_json(report, locale)),
            "isDiagnosing": state.report.is_none() && state.verdict.is_some(),
            "trace": trace,
        })
    }
}

fn shown_run(report: &Report) -> Option<&gabarito_engine::Run> {
    let judged = match &report.outcome {
        Outcome::Failed(failure) => Some(&failure.run),
        Outcome::FailsUnusualInput(run) => Some(run),
        _ => None,
    };
    report.suspect.as_ref().map(|suspect| &suspect.run).or(judged)
}

fn report_json(report: &Report, locale: Locale) -> Value {
    let finding = |finding: &Finding| {
        let (file, line) = finding.location.as_ref().map(|location| (&location.file, location.line)).unzip();
        json!({"level": finding.level, "text": finding.localize(locale), "file": file, "line": line})
    };
    // Each text is split where it first differs from the other.
    let around = |text: &str, at: Option<usize>| {
        let at = text.floor_char_boundary(at.unwrap_or(MOST_SHOWN));
        let (start, end) =
            (text.ceil_char_boundary(at.saturating_sub(MOST_SHOWN)), text.floor_char_boundary(at + MOST_SHOWN));
        json!({"before": &text[start..at], "after": &text[at..end], "isCut": start > 0 || end < text.len()})
    };
    let run = shown_run(report).map(|run| {
        let (expected, actual) = run.first_difference.filter(|_| !run.expected.is_empty()).unzip();
        json!({"input": around(&run.input, None), "expected": around(&run.expected, expected), "actual": around(&run.actual, actual), "differs": expected.is_some()})
    });
    let Headline { tone, title, detail } = &report.headline;
    let symptom = report.symptom().or(report.suspect.as_ref().and_then(|suspect| suspect.symptom.as_ref()));
    let main = report.lead().into_iter().chain(symptom.filter(|&symptom| Some(symptom) != report.lead()));
    json!({
        "mark": tone.mark(),
        "headline": format!("{}{}", title.get(locale), detail.get(locale)),
        "said": match &report.outcome {
            Outcome::DoesNotCompile { output } => Some(output.as_str()),
            Outcome::NotJudged { reason } => Some(reason.get(locale)),
            _ => None,
        },
        "doubt": report.suspect.as_ref().and_then(|suspect| Some(suspect.doubt.as_ref()?.get(locale))),
        "run": run,
        "questions": Vec::from_iter(report.questions.iter().map(|question| [&question.input, &question.output, question.why.get(locale)])),
        "marks": report.mark.as_ref().map(|mark| anstream::adapter::strip_str(&report::marks(mark, locale)).to_string()),
        "findings": main.map(finding).collect::<Vec<_>>(),
        "notes": report.other_findings().map(finding).collect::<Vec<_>>(),
    })
}
