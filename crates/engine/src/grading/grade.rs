//! One student's result.

use gabarito_judge::{Tally, Verdict};
use gabarito_runner::Files;
use serde::{Deserialize, Serialize};

use crate::report::Report;

/// A test that a program does not pass.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedTest {
    /// Its name.
    pub name: String,
    /// The verdict on it.
    pub verdict: Verdict,
    /// The start of a wrong answer.
    pub printed: String,
}

/// One student's result.
#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    /// Unique in the class.
    pub student: String,
    /// Moodle's number for them, or nothing.
    pub id: String,
    /// Their program's language, or nothing.
    pub language: &'static str,
    /// `None` when it was not judged.
    pub tests: Option<Tally>,
    /// The report on their first failure.
    pub report: Report,
    /// Every test that they fail, the hidden ones too. It is for the teacher alone.
    pub failed: Vec<FailedTest>,
    /// If they fail only hidden tests, the report on one of those. It is for the teacher alone.
    pub for_teacher: Option<Report>,
    /// Their program's files.
    #[serde(skip)]
    pub files: Files,
}

impl Grade {
    /// The part of a full mark, from 0 to 1: by the problem's points, or else by the tests passed.
    pub fn share(&self) -> Option<f64> {
        let Tally { passed, total } = self.tests?;
        let of_tests = self.report.mark.as_ref().and_then(|mark| mark.share());
        Some(of_tests.unwrap_or(passed as f64 / total.max(1) as f64) * (1.0 - self.report.rule_penalty() / 100.0))
    }

    /// The same from 0 to 100.
    pub fn score(&self) -> Option<f64> {
        self.share().map(score_of)
    }

    /// The report that tells a teacher the most.
    pub fn whole_report(&self) -> &Report {
        self.for_teacher.as_ref().unwrap_or(&self.report)
    }
}

/// A share of a full mark, from 0 to 100. It is rounded down, so that only a full mark shows as 100.
pub fn score_of(share: f64) -> f64 {
    (share * 1000.0 + 1e-7).floor() / 10.0
}
