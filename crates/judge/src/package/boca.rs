//! BOCA's packages: each language's limits, and the script that compares outputs. Their tests are a plain folder's.

use std::sync::Arc;
use std::time::Duration;

use gabarito_message::msg;
use gabarito_runner::{Limits, regex};

use super::checkers::BocaCompare;
use super::contents::Package;
use super::error::PackageError;
use super::settings::{memory_limit, time_limit};
use crate::error::Role;

/// BOCA's name for a language, and the ICPC's. Of two for one language, the first counts.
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
                (package.problem.limits, package.problem.states_limits) =
                    (Limits { scales_time: true, ..limits }, true);
            }
            package.problem.language_limits.entry(code).or_insert(limits);
        }
    }
    let scripts: Vec<String> = LANGUAGES
        .map(|(own, _)| format!("compare/{own}"))
        .into_iter()
        .filter(|path| package.tree.files.contains_key(path))
        .collect();
    let Some(first) = scripts.first() else { return Ok(()) };
    let commands = |path: &str| {
        package.text(path).ok().flatten().map(|text| regex!(r"(?m)^\s*#.*|\s+").replace_all(&text, "").into_owned())
    };
    if scripts.iter().any(|other| commands(other) != commands(first)) {
        package.warnings.push(msg!(
            "the compare scripts differ; {first} is used for every language",
            "os scripts de compare diferem; {first} vale para todas as linguagens"
        ));
    }
    if let Some(tool) = package.tool(first, Role::Checker)? {
        package.problem.use_checker(Arc::new(BocaCompare(tool)));
    }
    Ok(())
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
        false => String::from_utf8_lossy(&tool.solve(&[], Duration::from_secs(30))?.stdout).into_owned(),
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
