//! `gabarito.yaml`: what neither a folder of tests nor an ICPC package can say.

use std::time::Duration;

use gabarito_message::{Message, msg};
use gabarito_runner::regex;
use serde::Deserialize;

use super::contents::{Package, name_matcher};
use super::error::PackageError;
use super::marking::{Marking, OneOrMore};
use crate::compare::{LayoutPolicy, Tolerance};
use crate::course_rules::CourseRules;
use crate::error::Role;
use crate::kind::Running;
use crate::problem::Problem;

/// The newest version of `gabarito.yaml`.
const VERSION: u32 = 1;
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
    ignore_case: bool,
    any_order: bool,
    ignore_prompts: bool,
    input_file: Option<String>,
    output_file: Option<String>,
    checker: Option<String>,
    tests: Option<String>,
    doubtful: OneOrMore,
    marking: Option<Marking>,
    compiler_flags: std::collections::BTreeMap<String, String>,
    driver: OneOrMore,
    rules: CourseRules,
}

pub(super) fn apply(package: &mut Package) -> Result<(), PackageError> {
    let Some(text) = package.text(FILE)? else { return Ok(()) };
    let malformed = |error: serde_norway::Error| match regex!(r"(?m)^[^#\n]*?(\w+): *\d+(?:,\d| ?%)").captures(&text) {
        Some(found) => PackageError::Value(
            FILE.into(),
            found[1].into(),
            msg!("a plain number, such as 10 or 2.5", "um número simples, como 10 ou 2.5 (com ponto)"),
        ),
        None => PackageError::Malformed(FILE.into(), error.to_string()),
    };
    // The version comes first: a later one may have keys that this one does not know.
    let whole = package.yaml(FILE)?;
    if let Some(version) = whole["version"].as_u64().filter(|&version| version > VERSION.into()) {
        return Err(PackageError::Version(FILE.into(), version.to_string()));
    }
    let settings: Settings =
        if whole.is_null() { Settings::default() } else { serde_norway::from_str(&text).map_err(malformed)? };
    let wrong = |key: &str, wanted| PackageError::Value(FILE.into(), key.into(), wanted);
    if let Some(pattern) = &settings.tests {
        package.keep_tests(pattern).map_err(|_| {
            wrong("tests", msg!("a pattern that matches some test", "um padrão que corresponda a algum teste"))
        })?;
    }
    for matches in settings.doubtful.0.iter().filter_map(|name| name_matcher(name)) {
        let Problem { tests, doubtful, .. } = &mut package.problem;
        doubtful.extend(tests.extract_if(.., |test| matches(&test.name)));
    }
    if let Some(path) = &settings.checker {
        let checker = package.tool(path.trim_start_matches("./"), Role::Checker)?;
        let checker = checker.ok_or_else(|| {
            wrong("checker", msg!("a file or folder of the problem", "um arquivo ou pasta do problema"))
        })?;
        package.problem.use_checker(checker.into_checker());
    }
    let code_of = |ending: &str| {
        gabarito_runner::languages::ALL
            .iter()
            .find(|language| language.extensions.contains(&ending) || language.package_code == ending)
            .map(|language| language.package_code.to_owned())
    };
    for (ending, flags) in &settings.compiler_flags {
        let code = code_of(ending).filter(|code| !code.starts_with("python") && code != "javascript");
        let code = code.ok_or_else(|| {
            wrong(
                "compiler_flags",
                msg!(
                    "by the ending of a compiled language, with spaces between flags, as in {{c: -Wall -Werror}}",
                    "por extensão de linguagem compilada, com espaços entre as opções, como em {{c: -Wall -Werror}}"
                ),
            )
        })?;
        package.problem.included.flags.insert(code, flags.split_whitespace().map(String::from).collect());
    }
    for path in &settings.driver.0 {
        let driver = path.rsplit('.').next().and_then(code_of).zip(package.text(path.trim_start_matches("./"))?);
        let (code, text) = driver.ok_or_else(|| {
            wrong(
                "driver",
                msg!(
                    "a source file of the problem, or a list of them",
                    "um código-fonte do problema, ou uma lista deles"
                ),
            )
        })?;
        package.problem.included.drivers.insert(code, text.into_bytes());
        give_headers_beside(package, path.trim_start_matches("./"))?;
    }
    let problem = &mut package.problem;
    problem.change_comparison(|comparison| comparison.relaxed(settings.ignore_case, settings.any_order));
    problem.ignores_prompts |= settings.ignore_prompts;
    if settings.input_file.is_some() || settings.output_file.is_some() {
        problem.running = with_files(settings.input_file, settings.output_file)
            .ok_or_else(|| wrong("input_file, output_file", file_name_wanted()))?;
    }
    if let Some(seconds) = settings.time_limit {
        problem.set_time_limit(time_limit(seconds).ok_or_else(|| wrong("time_limit", seconds_wanted()))?);
    }
    if let Some(megabytes) = settings.memory_limit {
        problem.limits.memory =
            memory_limit(megabytes.into()).ok_or_else(|| wrong("memory_limit", megabytes_wanted()))?;
        problem.language_limits.values_mut().for_each(|limits| limits.memory = problem.limits.memory);
    }
    if let Some(bound) = settings.float_tolerance {
        let tolerance = Tolerance::either_way(bound)
            .ok_or_else(|| wrong("float_tolerance", msg!("a number, 0 or more", "um número, 0 ou mais")))?;
        problem.change_comparison(|comparison| comparison.with_tolerance(tolerance));
    }
    let rules = &settings.rules;
    for (key, names) in
        [("flag_calls", &settings.flag_calls), ("rules: forbid", &rules.forbid), ("rules: require", &rules.require)]
    {
        if names.iter().any(|name| name.len() > 200 || !regex!(r"^[\w.:]*\w$").is_match(name)) {
            let wanted =
                msg!("a list of names of functions, without brackets", "uma lista de nomes de funções, sem parênteses");
            return Err(wrong(key, wanted));
        }
    }
    if !(0.0..=100.0).contains(&rules.penalty) {
        return Err(wrong("rules: penalty", msg!("a percentage, from 0 to 100", "uma porcentagem, de 0 a 100")));
    }
    problem.course_rules = settings.rules;
    problem.layout = settings.layout.unwrap_or(problem.layout);
    problem.allows_final_blank_line = settings.allow_final_blank_line;
    problem.flagged_calls = settings.flag_calls;
    let Some(marking) = settings.marking else { return Ok(()) };
    if marking.has_groups() {
        package.unknown_marks = None;
    }
    marking.apply(problem).map_err(|(key, wanted)| PackageError::Value(FILE.into(), key, wanted))
}

fn give_headers_beside(package: &mut Package, driver: &str) -> Result<(), PackageError> {
    let folder = &driver[..driver.rfind('/').map_or(0, |slash| slash + 1)];
    let is_header = |name: &&str| regex!(r"^[^/]+\.(?:h|hh|hpp)$").is_match(name) && *name != "testlib.h";
    for (path, file) in &package.tree.files {
        let Some(name) = path.strip_prefix(folder).filter(is_header) else { continue };
        package.problem.included.headers.insert(name.into(), file.text()?.into_bytes());
        package.problem.loose_files.retain(|loose| loose != path);
    }
    Ok(())
}

/// The way of running with these files in place of the streams, unless a name is not that of a plain file.
pub(super) fn with_files(input: Option<String>, output: Option<String>) -> Option<Running> {
    let are_plain = input.iter().chain(&output).all(|name| regex!(r"^\w[\w.-]{0,99}$").is_match(name));
    are_plain.then_some(Running::Files { input, output })
}

/// What [`with_files`] takes.
pub(super) fn file_name_wanted() -> Message {
    msg!("a file's name, with no folder or space", "o nome de um arquivo, sem pasta nem espaço")
}

pub(super) fn time_limit(seconds: f64) -> Option<Duration> {
    (0.001..=3600.0).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

pub(super) fn memory_limit(megabytes: u64) -> Option<u64> {
    (1..=65_536).contains(&megabytes).then_some(megabytes << 20)
}

/// What [`time_limit`] takes.
pub(super) fn seconds_wanted() -> Message {
    msg!("a number of seconds, from 0.001 to 3600", "um número de segundos, de 0.001 a 3600")
}

/// What [`memory_limit`] takes.
pub(super) fn megabytes_wanted() -> Message {
    msg!("a whole number of megabytes, from 1 to 65536", "um número inteiro de megabytes, de 1 a 65536")
}
