//! What a package says that each of its own submissions gets: by its folder, and by `submissions.yaml`.

use gabarito_message::{Message, clipped, msg};
use gabarito_runner::regex;
use serde_norway::Value;

use super::contents::Package;
use super::error::PackageError;
use super::yaml::words;
use crate::marking::{Mark, TestResult};
use crate::verdict::Verdict;

const FILE: &str = "submissions/submissions.yaml";

/// What a submission must get on some tests.
#[derive(Clone, Debug, Default)]
pub struct Expectation {
    /// The pattern of those tests, or `None` for all.
    tests: Option<String>,
    /// Every verdict is one of these, unless there are none.
    permitted: Vec<String>,
    /// Some verdict is one of these, unless there are none.
    required: Vec<String>,
    score: Option<(f64, f64)>,
    /// Whether the mark's own verdict is enough: legacy packages file partial solutions as accepted.
    takes_partial: bool,
}

/// Whether the path or a folder above it matches. Braces hold alternatives.
fn matches(pattern: &str, path: &str) -> bool {
    if let Some(found) = regex!(r"^(.*)\{([^{}]*)\}(.*)$").captures(pattern) {
        return found[2].split(',').any(|choice| matches(&format!("{}{choice}{}", &found[1], &found[3]), path));
    }
    let options = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    let mut paths = path.match_indices('/').map(|(at, _)| &path[..at]).chain([path]);
    glob::Pattern::new(pattern).is_ok_and(|glob| paths.any(|path| glob.matches_with(path, options)))
}

fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::WrongAnswer | Verdict::PresentationError => "WA",
        Verdict::TimeLimit => "TLE",
        _ => "RTE",
    }
}

impl Package {
    /// What is expected of the submission at this path, such as `accepted/sum.c`.
    pub fn expectations(&self, path: &str) -> Result<Vec<Expectation>, PackageError> {
        let (file, folder) = (self.yaml(FILE)?, path.split('/').next().unwrap_or(path));
        let is_current = self.yaml("problem.yaml")?["problem_format_version"]
            .as_str()
            .is_some_and(|version| version.starts_with("2025"));
        let (permitted, required) = match folder {
            "accepted" => ("AC", ""),
            "rejected" | "partially_accepted" if self.problem.scheme.is_none() || folder == "rejected" => {
                ("", "WA TLE RTE")
            }
            "brute_force" => ("AC TLE RTE", "TLE RTE"),
            "wrong_answer" => (if is_current { "AC WA" } else { "" }, "WA"),
            "time_limit_exceeded" => (if is_current { "AC TLE" } else { "" }, "TLE"),
            "run_time_error" => (if is_current { "AC RTE" } else { "" }, "RTE"),
            _ => ("", ""),
        };
        let mut all = vec![Expectation {
            permitted: words(&permitted.into()),
            required: words(&required.into()),
            takes_partial: folder == "accepted" && !is_current,
            ..Expectation::default()
        }];
        for (pattern, rule) in entries(&file).filter(|(pattern, _)| matches(pattern, path)) {
            // A folder's own name replaces its usual rule, and any other pattern adds one.
            let usual = if pattern == folder { all.remove(0) } else { Expectation::default() };
            all.insert(if pattern == folder { 0 } else { all.len() }, Expectation::read(rule, usual));
            let groups = entries(rule).filter(|(key, value)| value.is_mapping() && *key != "authors");
            all.extend(groups.map(|(tests, rule)| {
                Expectation::read(rule, Expectation { tests: Some(tests.into()), ..Expectation::default() })
            }));
        }
        Ok(all)
    }
}

fn entries(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    table.as_mapping().into_iter().flatten().filter_map(|(key, value)| Some((key.as_str()?, value)))
}

impl Expectation {
    fn read(rule: &Value, usual: Self) -> Self {
        let list = |key: &str, usual| if rule[key].is_null() { usual } else { words(&rule[key]) };
        let score = rule["score"]
            .as_f64()
            .map(|exact| (exact, exact))
            .or(rule["score"][0].as_f64().zip(rule["score"][1].as_f64()));
        Self {
            tests: usual.tests,
            permitted: list("permitted", usual.permitted),
            required: list("required", usual.required),
            score,
            takes_partial: usual.takes_partial && rule["permitted"].is_null(),
        }
    }

    /// How these results break it, if they do, in words that follow the submission's name.
    pub fn breach(&self, tests: &[TestResult], mark: Option<&Mark>) -> Option<Message> {
        let is_meant = |path: &str| self.tests.as_ref().is_none_or(|pattern| matches(pattern, path));
        let own: Vec<(&TestResult, &str)> = tests
            .iter()
            .filter(|test| is_meant(&format!("{}{}", if test.is_example { "sample/" } else { "" }, test.name)))
            .map(|test| (test, code(test.verdict)))
            .collect();
        let among = |codes: &[String], code: &str| codes.is_empty() || codes.iter().any(|known| known == code);
        if let Some((test, code)) = own
            .iter()
            .find(|(_, code)| !among(&self.permitted, code))
            .filter(|_| !self.takes_partial || !mark.is_some_and(|mark| mark.is_accepted))
        {
            return Some(msg!("gets {code} on the test {}", "recebe {code} no teste {}", clipped(&test.name, 80)));
        } else if !own.is_empty() && !own.iter().any(|(_, code)| among(&self.required, code)) {
            let wanted = clipped(&self.required.join("/"), 40);
            return Some(match own.iter().find(|(_, code)| *code != "AC") {
                None => msg!(
                    "passes every test, and should get {wanted}",
                    "passa em todos os testes, e deveria receber {wanted}"
                ),
                Some((_, code)) => msg!("gets {code}, and never {wanted}", "recebe {code}, e nunca {wanted}"),
            });
        }
        let (mark, (least, most)) = mark.zip(self.score)?;
        let mut points: Vec<f64> =
            mark.groups.iter().filter(|group| is_meant(&group.name)).map(|group| group.points).collect();
        if self.tests.as_deref().is_none_or(|pattern| pattern == "secret") {
            points = vec![mark.points];
        }
        let points = points.into_iter().find(|points| !(least - 1e-6..=most + 1e-6).contains(points))?;
        Some(msg!(
            "scores {points}, and should score from {least} to {most}",
            "faz {points} pontos, e deveria fazer de {least} a {most}"
        ))
    }
}
