//! Grading a class.

pub mod outputs;
pub mod roster;

use gabarito_judge::{Cause, Failure, Report, Verdict};
use serde::{Deserialize, Serialize};

use crate::exercises::Exercise;
use crate::messages::causes;
use crate::report::Worded;

/// One submission's result, in words. It is also what a rerun finds stored.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Grade {
    /// As in `check --json`.
    pub verdict: String,
    /// The verdict in the user's language.
    pub label: String,
    /// Tests passed, and all tests; `None` when it was not judged.
    pub tests: Option<(usize, usize)>,
    pub language: String,
    pub cause: String,
    pub notes: Vec<String>,
    /// The same for students who have the same fault.
    pub fault: String,
    /// What `check` would print.
    pub report: String,
    /// The smallest failing input.
    pub input: Option<String>,
}

impl Grade {
    pub fn not_judged(reason: String) -> Self {
        let (verdict, label) = (Verdict::NotJudged.key().to_owned(), causes::verdict(Verdict::NotJudged));
        Self {
            fault: verdict.clone(),
            report: format!("? {label}\n{}", crate::terminal::filled(&reason)),
            verdict,
            label,
            cause: reason,
            ..Self::default()
        }
    }

    pub fn new(report: &Report, exercise: Option<Exercise>, language: &str, tests: (usize, usize)) -> Self {
        let worded = Worded { report, exercise };
        let fault = report.failure.as_ref().map(|failure| kind_of_fault(failure, exercise)).unwrap_or_default();
        Self {
            verdict: report.verdict.key().into(),
            label: causes::verdict(report.verdict),
            tests: (report.verdict != Verdict::NotJudged).then_some(tests),
            language: language.into(),
            cause: worded.cause().unwrap_or_default(),
            notes: worded.notes(),
            fault: format!("{}{fault}", report.verdict.key()),
            report: anstream::adapter::strip_str(&worded.text()).to_string(),
            input: report.failure.as_ref().map(|failure| String::from_utf8_lossy(&failure.trial.input).into_owned()),
        }
    }

    /// The share of tests passed, from 0 to 100, rounded down so that only a full pass shows as 100.
    pub fn score(&self) -> Option<f64> {
        self.tests.map(|(passed, all)| (1000 * passed / all.max(1)) as f64 / 10.0)
    }
}

/// The cause without the names and numbers that differ from one student to the next.
fn kind_of_fault(failure: &Failure, exercise: Option<Exercise>) -> String {
    let detail = match &failure.cause {
        Cause::Layout(layout, _) => format!("{layout:?}"),
        Cause::Exception { name, .. } => name.clone(),
        Cause::Signal(signal) => signal.to_string(),
        // These two say little, so only the same smallest input shows the same fault.
        Cause::Differs { .. } | Cause::Checker(_) => gabarito_runner::digest([failure.trial.input.as_slice()]),
        _ => {
            let rule = exercise.and_then(|exercise| exercise.broken_rule(failure)).unwrap_or_default();
            rule.split('"').step_by(2).collect::<String>().replace(|found: char| found.is_ascii_digit(), "")
        }
    };
    format!(" {:?} {detail}", std::mem::discriminant(&failure.cause))
}
