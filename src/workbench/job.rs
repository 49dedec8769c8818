//! One check, or one trace, in the background.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gabarito_engine::{CheckOptions, Error, Event, Locale, Message, Outcome, Recording, Report, Run, Sink};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::folder::Folder;
use super::{advice, result};
use crate::progress::described;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Task {
    /// `runs_opinions` is the student's consent, where there is no sandbox.
    Check {
        #[serde(default)]
        runs_opinions: bool,
    },
    Trace {
        input: String,
    },
}

#[derive(Default)]
pub struct Job {
    is_stopped: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    event: Option<Event>,
    warnings: Vec<Message>,
    /// At first without its cause.
    report: Option<Report>,
    is_diagnosing: bool,
    /// By the names of the listed tests.
    runs: Vec<(String, Run)>,
    recording: Option<Recording>,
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
    pub fn start(folder: Arc<Folder>, problem: String, source: PathBuf, task: Task) -> Arc<Self> {
        let job = Arc::new(Self::default());
        let own = Arc::clone(&job);
        std::thread::spawn(move || {
            if let Err(error) = own.run(&folder, &problem, &[source], task) {
                own.state().report = Some(error.into());
            }
            own.state().is_done = true;
        });
        job
    }

    fn run(&self, folder: &Folder, problem: &str, solution: &[PathBuf], task: Task) -> Result<(), Error> {
        let problem = folder.open_problem(problem, self)?;
        let no_sandbox = match task {
            Task::Check { runs_opinions } => runs_opinions,
            Task::Trace { input } => {
                let recording = problem.trace(solution, Some(input.as_bytes()), self)?;
                self.state().recording = Some(recording);
                return Ok(());
            }
        };
        let options = CheckOptions { no_sandbox, ..CheckOptions::default() };
        let report = problem.check_in_steps(solution, &options, self, |early| self.tell(early.clone(), true));
        let was_run = matches!(report.outcome, Outcome::Accepted | Outcome::Failed(_) | Outcome::FailedHidden { .. });
        self.tell(report, false);
        if was_run {
            let runs = problem.run_listed(solution, self);
            self.state().runs = runs;
        }
        Ok(())
    }

    fn tell(&self, report: Report, is_diagnosing: bool) {
        let mut state = self.state();
        state.report = Some(report);
        state.is_diagnosing = is_diagnosing;
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn recording(&self) -> Option<Recording> {
        self.state().recording.clone()
    }

    pub fn json(&self, locale: Locale) -> Value {
        let state = self.state();
        let runs: Map<String, Value> =
            state.runs.iter().map(|(name, run)| (name.clone(), result::run_json(run, locale))).collect();
        json!({
            "isDone": state.is_done,
            "progress": described(state.event.as_ref().unwrap_or(&Event::Compiling), locale),
            "warnings": Vec::from_iter(state.warnings.iter().map(|warning| advice::for_page(warning.get(locale), locale))),
            "report": state.report.as_ref().map(|report| result::report_json(report, locale)),
            "isDiagnosing": state.is_diagnosing,
            "runs": runs,
        })
    }
}
