//! One student's result, in words.

use gabarito_engine::{Grade, Locale, Localize, Report};

use crate::report;

#[derive(Clone)]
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
    /// How the mark was reached, if the problem has groups.
    pub marks: String,
    /// The grade on the problem's own scale, if it has one.
    pub grade: Option<f64>,
    /// The percentage that a broken rule costs.
    pub rule_penalty: f64,
}

impl Row {
    /// What the student may read. Why a program was not judged may quote a test that is hidden.
    pub fn for_student(&self, has_hidden_tests: bool, locale: Locale) -> Self {
        let withheld = locale.pick("? Not judged: ask your teacher.\n", "? Não julgada: fale com o professor.\n");
        let is_withheld = has_hidden_tests && self.tests.is_none() && !self.language.is_empty();
        Self { report: if is_withheld { withheld.into() } else { self.report.clone() }, ..self.clone() }
    }

    pub fn new(grade: &Grade, locale: Locale) -> Self {
        let report = &grade.report;
        Self {
            student: grade.student.clone(),
            id: grade.id.clone(),
            verdict: report.verdict().key().into(),
            tests: grade.tests.map(|tally| (tally.passed, tally.total)),
            score: grade.score(),
            language: grade.language.into(),
            cause: report.explanation(locale).unwrap_or_default(),
            notes: report.other_findings().map(|finding| finding.localize(locale)).collect(),
            report: plain_text(report, locale),
            marks: report
                .mark
                .as_ref()
                .map(|mark| anstream::adapter::strip_str(&report::marks(mark, locale)).to_string())
                .unwrap_or_default(),
            grade: report.mark.as_ref().filter(|mark| !mark.lacks_points).map(|mark| mark.grade),
            rule_penalty: report.rule_penalty(),
            input: report.failure().map(|failure| failure.run.input.clone()),
        }
    }
}

/// What `check` would print.
pub fn plain_text(report: &Report, locale: Locale) -> String {
    let text =
        report::verdict(report, locale) + &report::reasons(report, locale) + &report::other_findings(report, locale);
    anstream::adapter::strip_str(&text).to_string()
}
