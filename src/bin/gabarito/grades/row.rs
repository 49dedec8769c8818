//! One student's result, in words.

use gabarito::{Grade, Locale, Localize};
use serde::Deserialize;

use crate::report;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Row {
    pub student: String,
    pub id: String,
    /// As in `check --json`.
    pub verdict: String,
    /// Tests passed, and all tests; `None` when it was not judged.
    pub tests: Option<(usize, usize)>,
    pub score: Option<f64>,
    pub language: String,
    pub cause: String,
    pub notes: Vec<String>,
    /// What `check` would print.
    pub report: String,
    /// The smallest failing input.
    pub input: Option<String>,
}

impl Row {
    pub fn new(grade: &Grade, locale: Locale) -> Self {
        let report = &grade.report;
        let text = report::verdict(report, locale) + &report::other_findings(report, locale);
        Self {
            student: grade.student.clone(),
            id: grade.id.clone(),
            verdict: report.verdict().key().into(),
            tests: grade.tests.map(|tally| (tally.passed, tally.total)),
            score: grade.score(),
            language: grade.language.into(),
            cause: report.explanation(locale).unwrap_or_default(),
            notes: report.other_findings().map(|finding| finding.localize(locale)).collect(),
            report: anstream::adapter::strip_str(&text).to_string(),
            input: report.failure().map(|failure| failure.run.input.clone()),
        }
    }
}
