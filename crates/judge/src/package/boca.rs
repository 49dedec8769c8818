//! BOCA's packages: each language's limits, its script that compares outputs, and whether its exit code counts. Their tests are a plain folder's.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use gabarito_message::msg;
use gabarito_runner::{Limits, regex};

use super::checkers::BocaCompare;
use super::contents::Package;
use super::error::PackageError;
use super::settings::{memory_limit, time_limit};
use crate::compare::{Checker, Comparison};
use crate::error::Role;
use crate::kind::{ExitCode, Kind, Running};
use crate::proof::LimitSource;
use crate::rules::Rules;

/// BOCA's name for a language, and the ICPC's. Of two limits for one language, the first counts.
const LANGUAGES: [(&str, &str); 9] = [
    ("c", "c"),
    ("cpp", "cpp"),
    ("cc", "cpp"),
    ("java", "java"),
    ("kt", "kotlin"),
    ("py3", "python3"),
    ("py", "python3"),
    ("py2", "python2"),
    ("pas", "pascal"),
];

pub(super) fn load(package: &mut Package) -> Result<(), PackageError> {
    let has = |folder: &str| package.tree.under(folder).next().is_some();
    if !has("input") || !has("limits") && !has("compare") {
        return Ok(());
    }
    // Any name may be a test's there, even one that would say "answer" elsewhere.
    let pair = |(name, input): (&str, &crate::Blob)| {
        Some(crate::Test::new(
            format!("input/{name}"),
            input.clone(),
            package.tree.files.get(&format!("output/{name}"))?.clone(),
        ))
    };
    package.problem.tests =
        package.tree.under("input").filter(|(name, _)| !gabarito_runner::is_clutter(name)).filter_map(pair).collect();
    let is_used = |path: &String| {
        package
            .problem
            .tests
            .iter()
            .any(|test| path.split_once('/').map(|(_, name)| name) == test.name.strip_prefix("input/"))
    };
    package.unpaired.retain(|path| !is_used(path));
    for (own, code) in LANGUAGES {
        if let Some(limits) = limits(package, &format!("limits/{own}"))? {
            if package.problem.language_limits.is_empty() {
                package.problem.limits = Limits { scales_time: true, ..limits };
                package.problem.limit_source = LimitSource::Stated;
            }
            package.problem.language_limits.entry(code).or_insert(limits);
        }
    }
    package.problem.kind = Kind::Boca;
    load_rules(package)
}

/// The first script in `compare` also judges the languages that have none.
fn load_rules(package: &mut Package) -> Result<(), PackageError> {
    let mut checkers = BTreeMap::new();
    for (own, _) in LANGUAGES {
        let Some(script) = package.tool(&format!("compare/{own}"), Role::Checker)? else { continue };
        let checker: Arc<dyn Checker> = Arc::new(BocaCompare(script));
        if checkers.is_empty() {
            package.problem.use_checker(checker.clone());
        }
        checkers.insert(own, checker);
    }
    for (own, code) in LANGUAGES {
        let is_known = |folder: &str| package.tree.files.contains_key(&format!("{folder}/{own}"));
        let mut rules = Rules { exit_code: exit_code(package, own)?, ..package.problem.rules.clone() };
        if let Some(checker) = checkers.remove(own) {
            rules.comparison = Comparison::Checkers(vec![checker], Vec::new());
        }
        // Of `cpp` and `cc`, the one that the package has scripts for counts.
        if ["compare", "run"].into_iter().any(is_known) || !package.problem.language_rules.contains_key(code) {
            package.problem.language_rules.insert(code, rules);
        }
    }
    Ok(())
}

/// BOCA's runner reports a program's own exit code plus 10, and each script in `run` decides what comes of that.
fn exit_code(package: &Package, language: &str) -> Result<ExitCode, PackageError> {
    let is_ignored = match package.text(&format!("run/{language}"))? {
        Some(script) => regex!(r"-gt\s+10\b[^\n]*(?:\n\s*(?:then|#.*|echo .*))*\s*ret=0\b").is_match(&script),
        // As the scripts that come with BOCA do.
        None => ["c", "cpp", "cc"].contains(&language),
    };
    Ok(if is_ignored { ExitCode::Ignored } else { ExitCode::Zero })
}

/// The script prints the seconds for all repetitions, the repetitions, the megabytes, and the output's kilobytes.
fn limits(package: &Package, path: &str) -> Result<Option<Limits>, PackageError> {
    let Some((script, tool)) = package.text(path)?.zip(package.tool(path, Role::Validator)?) else { return Ok(None) };
    // Most only echo numbers, and so can be read where there is no shell.
    let printed = match script.lines().all(|line| regex!(r"^\s*(?:echo [\d.]+|exit 0)?\s*(?:#.*)?$").is_match(line)) {
        true => script
            .lines()
            .filter_map(|line| line.trim().strip_prefix("echo ")?.split([' ', '#']).next())
            .collect::<Vec<_>>()
            .join(" "),
        false => {
            String::from_utf8_lossy(&tool.solve(&[], Duration::from_secs(30), &Running::Streams)?.stdout).into_owned()
        }
    };
    let read = || {
        let [seconds, repetitions, megabytes, kilobytes, ..] =
            printed.split_whitespace().map_while(|word| word.parse().ok()).collect::<Vec<f64>>()[..]
        else {
            return None;
        };
        Some(Limits {
            time: time_limit(seconds / repetitions.max(1.0))?,
            memory: memory_limit(megabytes as u64)?,
            output: (kilobytes as u64).clamp(1, 1 << 20) << 10,
            scales_time: false,
        })
    };
    let wanted = msg!(
        "four numbers: seconds, repetitions, MB of memory and KB of output",
        "quatro números: segundos, repetições, MB de memória e KB de saída"
    );
    read().map(Some).ok_or_else(|| PackageError::Value(path.into(), "echo".into(), wanted))
}
