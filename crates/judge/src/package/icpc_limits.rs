//! An ICPC package's limits.

use std::time::Duration;

use gabarito_runner::Limits;
use serde_norway::Value;

use super::calibration::{Formula, Timings};
use super::contents::Package;
use super::error::PackageError;
use super::settings::{megabytes_wanted, memory_limit, seconds_wanted, time_limit};
use crate::error::{JudgeError, Role};

pub(super) const METADATA: &str = "problem.yaml";
/// The time limit when nothing gives one, and no accepted solution runs here.
const FALLBACK_TIME: Duration = Duration::from_secs(10);

/// The legacy format has no key for the time limit, but judges leave theirs in these files.
pub(super) fn noted_time_limit(package: &Package) -> Result<Option<Duration>, JudgeError> {
    let ini = package.text("domjudge-problem.ini")?;
    let ini =
        ini.and_then(|text| Some(text.lines().find_map(|line| line.trim().strip_prefix("timelimit"))?.to_owned()));
    let noted = package.text(".timelimit")?.or(ini);
    Ok(noted.and_then(|text| time_limit(text.trim_matches(|found: char| !found.is_ascii_digit()).parse().ok()?)))
}

pub(super) fn load(package: &mut Package, given: &Value, is_legacy: bool) -> Result<(), PackageError> {
    let wrong = |key: &str, wanted| PackageError::Value(METADATA.into(), format!("limits.{key}"), wanted);
    let size = |key: &str, usual: u64| match &given[key] {
        Value::Null => Ok(usual << 20),
        value => value.as_u64().and_then(memory_limit).ok_or_else(|| wrong(key, megabytes_wanted())),
    };
    let stated = match &given["time_limit"] {
        Value::Null => noted_time_limit(package)?,
        seconds => Some(seconds.as_f64().and_then(time_limit).ok_or_else(|| wrong("time_limit", seconds_wanted()))?),
    };
    let resolution = given["time_resolution"].as_f64().and_then(time_limit).unwrap_or(Duration::from_secs(1));
    let factor = |value: &Value, usual: f64| {
        value.as_f64().filter(|factor| factor.is_finite()).unwrap_or(usual).clamp(1.0, 100.0)
    };
    let multiplier = match stated {
        // This machine may be slower than the judge's, and an accepted solution must still pass.
        Some(_) => 1.5,
        None if is_legacy => factor(&given["time_multiplier"], 5.0),
        None => factor(&given["time_multipliers"]["ac_to_time_limit"], 2.0),
    };
    // In 2025-09, every submission that may not run out of time bounds the limit from below.
    let mut failing = Vec::new();
    for folder in ["submissions/wrong_answer", "submissions/run_time_error"].into_iter().filter(|_| !is_legacy) {
        failing
            .extend(package.tools(folder, Role::Reference)?.into_iter().filter(|_| !package.problem.is_interactive()));
    }
    let formula = Formula {
        least: stated.unwrap_or(resolution),
        fallback: stated.unwrap_or(FALLBACK_TIME),
        is_stated: stated.is_some(),
        multiplier,
        resolution,
    };
    let problem = &mut package.problem;
    problem.limits =
        Limits { time: formula.least, memory: size("memory", 2048)?, output: size("output", 8)?, scales_time: false };
    let inputs = problem.tests.iter().map(|test| (test.clone(), problem.rules_of(test).comparison.clone())).collect();
    problem.calibration = Some(Box::new(Timings::new(formula, package.accepted.clone(), failing, inputs)));
    Ok(())
}
