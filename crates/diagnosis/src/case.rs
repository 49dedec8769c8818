//! One run of the solution, and what was recorded of it.

use std::sync::OnceLock;
use std::time::Duration;

use gabarito_judge::compare::words;
use gabarito_judge::{Expected, Rules, Trial, Verdict};
use gabarito_runner::languages::SanitizerReport;
use gabarito_runner::{Ending, Execution, Limits, Mode};

use crate::code::{Edits, Spot};
use crate::probe::{Probe, Settings, Trace};
use crate::samples::{self, Sample};
use crate::subject::Subject;
use crate::symptoms::Blame;

/// The evidence that analysers read. The run may have failed or passed.
pub(crate) struct Case<'a> {
    pub subject: &'a Subject<'a>,
    pub trial: &'a Trial,
    pub rules: &'a Rules,
    pub blame: Blame,
    pub probe: Option<&'a Probe<'a>>,
    /// The recording copy's run on the same input, with zeros in unset memory.
    pub trace: Option<Trace<'a>>,
    pub reports: Vec<SanitizerReport>,
    samples: OnceLock<Vec<Sample<'a>>>,
}

impl<'a> Case<'a> {
    pub fn record(
        subject: &'a Subject<'a>,
        probe: Option<&'a Probe<'a>>,
        trial: &'a Trial,
        rules: &'a Rules,
        blame: Blame,
    ) -> Self {
        let usual = Settings::default();
        let settings = Settings { watched_byte: blame.byte().unwrap_or(usual.watched_byte), ..usual };
        // What makes a program run on and on mostly happens early.
        let time = Duration::from_millis(if trial.verdict.is_limit() { 300 } else { 2000 });
        let (trace, reports) =
            rayon::join(|| probe?.run(&trial.input, settings), || subject.sanitize(&trial.input, time));
        Self { subject, trial, rules, blame, probe, trace, reports, samples: OnceLock::new() }
    }

    pub fn has_failed(&self) -> bool {
        self.trial.verdict != Verdict::Accepted
    }

    /// Whether the run crashed or met a limit, unlike one that ended and printed something wrong.
    pub fn ended_badly(&self) -> bool {
        !matches!(self.trial.execution.ending, Ending::Exited(_))
    }

    /// The trace, if its output is the real run's as far as the first wrong byte.
    pub fn faithful_trace(&self) -> Option<&Trace<'a>> {
        let (end, real) = (self.blame.byte()? + 1, &self.trial.execution.stdout);
        self.trace
            .as_ref()
            .filter(|trace| trace.execution.stdout.get(..end).is_some_and(|start| real.starts_with(start)))
    }

    /// Whether all the words printed are right, and more should follow.
    pub fn ends_early(&self) -> bool {
        let printed = self.trial.execution.stdout.trim_ascii_end().len();
        self.trial.verdict.is_worse_than_layout()
            && self.trial.first_difference().is_some_and(|(_, byte)| {
                byte > printed
                    || byte == printed
                        && words(&self.trial.execution.stdout).count() < words(self.trial.expected.text()).count()
            })
    }

    /// What printed the first wrong byte, if one was printed.
    pub fn printer(&self) -> Option<Spot<'a>> {
        self.last_printer().filter(|_| !self.ends_early() || matches!(self.blame, Blame::Text(_)))
    }

    /// The same, or where the output ends early, what printed its end.
    pub fn last_printer(&self) -> Option<Spot<'a>> {
        Some(self.faithful_trace()?.printer_of(self.blame.byte()?)?.0)
    }

    /// Whether `spot` ran, or may have.
    pub fn may_have_run(&self, spot: Spot<'a>) -> bool {
        self.trace.as_ref().is_none_or(|trace| trace.counts.is_empty() || trace.ran(spot))
    }

    /// Whether this other run on the same input is rid of the fault. A lesser fault of layout may remain.
    pub fn is_mended_by(&self, execution: Execution) -> bool {
        let Trial { input, expected, .. } = self.trial;
        // A copy that merely stops crashing may print anything.
        expected.known().is_some() && self.passes(input, expected, self.rules, execution)
    }

    /// The same, on any input.
    pub fn passes(&self, input: &[u8], expected: &Expected, rules: &Rules, execution: Execution) -> bool {
        let allowed =
            if self.trial.verdict.is_worse_than_layout() { Verdict::PresentationError } else { Verdict::Accepted };
        self.subject.solution.assess(input, expected, execution, rules).is_ok_and(|trial| trial.verdict <= allowed)
    }

    /// Whether the solution passes this input once it has these edits.
    pub fn passes_with(&self, edits: &Edits<'a>) -> bool {
        // On a tiny input, a copy that is not done at once never will be.
        let usual = self.subject.limits();
        let limits = Limits { time: if self.trial.input.len() < 1000 { usual.time / 8 } else { usual.time }, ..usual };
        let program = self.subject.build(edits.applied(self.subject.sources()), Mode::Judge).ok();
        program
            .and_then(|program| self.subject.run_within(limits, &program, &self.trial.input, &[]))
            .is_some_and(|execution| self.is_mended_by(execution))
    }

    /// Other small tests, each with the recording copy's run.
    pub fn samples(&self) -> &[Sample<'a>] {
        self.samples.get_or_init(|| samples::gather(self))
    }
}
