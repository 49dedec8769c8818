//! `gabarito.yaml`: what neither a folder of tests nor an ICPC package can say.

use std::time::Duration;

use serde::Deserialize;

use super::{Package, PackageError};
use crate::{Comparison, LayoutPolicy, Tolerance};

/// The newest version of `gabarito.yaml`.
pub const VERSION: u32 = 1;
const FILE: &str = "gabarito.yaml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    #[serde(rename = "version")]
    _version: u32,
    time_limit: Option<f64>,
    memory_limit: Option<u32>,
    layout: Option<LayoutPolicy>,
    allow_final_blank_line: bool,
    float_tolerance: Option<f64>,
    flag_calls: Vec<String>,
}

pub(super) fn apply(package: &mut Package) -> Result<(), PackageError> {
    let Some(text) = package.text(FILE)? else { return Ok(()) };
    let malformed = |error: serde_norway::Error| PackageError::Yaml(FILE.into(), error.to_string());
    // The version comes first: a later one may have keys that this one does not know.
    let whole: serde_norway::Value = serde_norway::from_str(&text).map_err(malformed)?;
    if let Some(version) = whole["version"].as_u64().filter(|&version| version > VERSION.into()) {
        return Err(PackageError::Version(FILE.into(), version.to_string()));
    }
    let settings: Settings =
        if whole.is_null() { Settings::default() } else { serde_norway::from_str(&text).map_err(malformed)? };
    let wrong = |key: &str| PackageError::Setting(FILE.into(), key.into());
    let problem = &mut package.problem;
    if let Some(seconds) = settings.time_limit {
        problem.limits.time = time_limit(seconds).ok_or_else(|| wrong("time_limit"))?;
        (problem.limits.scales_time, problem.calibration) = (true, None);
    }
    if let Some(megabytes) = settings.memory_limit {
        problem.limits.memory = memory_limit(megabytes.into()).ok_or_else(|| wrong("memory_limit"))?;
    }
    if let Some(bound) = settings.float_tolerance {
        let tolerance = Tolerance::either_way(bound).ok_or_else(|| wrong("float_tolerance"))?;
        problem.change_comparison(|comparison| comparison.with_tolerance(tolerance));
    }
    if settings
        .flag_calls
        .iter()
        .any(|call| call.len() > 200 || !call.ends_with(|last: char| last.is_alphanumeric() || last == '_'))
    {
        return Err(wrong("flag_calls"));
    }
    problem.layout = settings.layout.unwrap_or(problem.layout);
    problem.allows_final_blank_line = settings.allow_final_blank_line;
    problem.flagged_calls = settings.flag_calls;
    Ok(())
}

pub(super) fn time_limit(seconds: f64) -> Option<Duration> {
    (0.001..=3600.0).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

pub(super) fn memory_limit(megabytes: u64) -> Option<u64> {
    (1..=65_536).contains(&megabytes).then_some(megabytes << 20)
}

impl Tolerance {
    /// `bound` as both the absolute and the relative one, if it is a sensible number.
    pub fn either_way(bound: f64) -> Option<Self> {
        (bound.is_finite() && bound >= 0.0).then_some(Self { absolute: Some(bound), relative: Some(bound) })
    }
}

impl Comparison {
    /// The same comparison of words, with another tolerance. A checker keeps its own.
    pub fn with_tolerance(&self, tolerance: Tolerance) -> Self {
        match self {
            &Self::Words { case_sensitive, .. } => Self::Words { case_sensitive, tolerance },
            checkers => checkers.clone(),
        }
    }
}
