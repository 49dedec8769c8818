//! What gabarito said of one program.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::cases::Case;
use crate::changed_lines::{changed_lines, is_small};

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub name: String,
    pub is_right: bool,
    /// The lines that its correction changed, if it has one.
    pub changed_lines: Option<Vec<usize>>,
    /// Whether that is one or two small edits.
    pub has_small_correction: bool,
    pub verdict: String,
    pub has_suspect: bool,
    pub findings: Vec<Finding>,
    pub seconds: f64,
}

#[derive(Serialize, Deserialize, PartialEq)]
pub struct Finding {
    pub code: String,
    pub level: String,
    pub line: Option<usize>,
    pub message: String,
}

/// The part of `check --json` that is scored.
#[derive(Deserialize)]
struct Checked {
    verdict: String,
    suspect: Option<serde::de::IgnoredAny>,
    findings: Vec<Finding>,
}

impl Outcome {
    pub fn of(case: &Case, gabarito: &Path, scratch: &Path) -> Result<Self, Box<dyn Error>> {
        let mut check = Command::new(gabarito);
        check.arg("check").arg(&case.problem).arg(&case.program).args(&case.options).args(["--json", "--lang", "en"]);
        check.current_dir(scratch).env("XDG_CACHE_HOME", scratch);
        let start = Instant::now();
        let output = check.output().map_err(|error| format!("{}: {error}", gabarito.display()))?;
        let seconds = start.elapsed().as_secs_f64();
        let checked: Checked = serde_json::from_slice(&output.stdout)
            .map_err(|_| format!("{}: {}", case.name, String::from_utf8_lossy(&output.stderr)))?;
        let text = |path: &Path| std::fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let program = text(&case.program)?;
        let correction = case.correction.as_deref().map(text).transpose()?;
        Ok(Self {
            name: case.name.clone(),
            is_right: case.is_right,
            changed_lines: correction.as_ref().map(|correction| changed_lines(&program, correction)),
            has_small_correction: correction.is_some_and(|correction| is_small(&program, &correction)),
            verdict: checked.verdict,
            has_suspect: checked.suspect.is_some(),
            findings: checked.findings,
            seconds,
        })
    }

    pub fn has_failed(&self) -> bool {
        !["accepted", "not_judged"].contains(&self.verdict.as_str())
    }

    pub fn cause(&self) -> Option<&Finding> {
        self.findings.first().filter(|first| first.level == "cause")
    }

    /// Whether one of the first two lines named is a line that the correction changed, or is next to one.
    pub fn is_hit(&self) -> bool {
        let mut named = self.findings.iter().filter_map(|finding| finding.line).take(2);
        named.any(|line| self.changed_lines.iter().flatten().any(|changed| changed.abs_diff(line) <= 1))
    }

    /// Whether the cause is on a line that the correction changed.
    pub fn is_exact(&self) -> bool {
        let line = self.cause().and_then(|cause| cause.line);
        self.changed_lines.iter().flatten().any(|&changed| Some(changed) == line)
    }

    /// Whether a small change mends it.
    pub fn is_mended(&self) -> bool {
        self.findings.iter().any(|finding| finding.code == "small-change")
    }

    pub fn has_warning(&self) -> bool {
        self.findings.iter().any(|finding| finding.level == "warning")
    }
}
