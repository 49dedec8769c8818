//! A kit to check with at home. Only what is named here goes in, so no hidden test, solution or opinion does.

use std::collections::BTreeSet;

use gabarito_judge::package::{Package, without_hidden_tests};
use gabarito_judge::{Comparison, Kind, LimitSource, Sink, Test};
use gabarito_message::{Locale, Message, escaped, msg};
use gabarito_runner::{Files, is_clutter, regex};
use serde_norway::{Mapping, Value};

use super::suite::Exported;
use crate::error::Error;
use crate::list::List;
use crate::problem::{Compare, Options, Problem};
use crate::statement;

const SETTINGS: &str = "gabarito.yaml";

/// The statement, the visible tests, the format and the rules, as a problem of their own.
pub fn students_kit(opened: &Problem) -> Result<Exported<Files>, Error> {
    let package = &opened.package;
    let problem = &package.problem;
    let is_contest = matches!(problem.kind, Kind::Icpc | Kind::BuiltIn | Kind::Polygon | Kind::Boca);
    let is_shown = |test: &&Test| !test.is_hidden && (test.is_example || !is_contest);
    let (shown, hidden): (Vec<&Test>, Vec<&Test>) = problem.tests.iter().chain(&problem.doubtful).partition(is_shown);
    if shown.is_empty() {
        return Err(msg!(
            "no test may go in a kit: all are hidden, or the package has no samples",
            "nenhum teste pode entrar em um kit: todos são ocultos, ou o pacote não tem exemplos"
        )
        .into());
    }
    let mut settings = settings(opened)?;
    let mut files = match problem.kind {
        Kind::Polygon | Kind::Boca => plain_tests(opened, &shown)?,
        _ => own_tests(package, &shown, &hidden)?,
    };
    let secret: BTreeSet<&String> = hidden.iter().flat_map(|test| &test.files).collect();
    let named = named_in(&settings);
    let is_wanted = |path: &String| {
        let is_statement =
            [Locale::En, Locale::Pt].iter().any(|&locale| statement::file(package, locale) == Some(path));
        let is_named = named.iter().any(|name| path == name || path.starts_with(&format!("{name}/")));
        let is_of_package = matches!(problem.kind, Kind::Icpc | Kind::BuiltIn) && is_part_of_package(path);
        let is_header =
            regex!(r"\.(?:h|hh|hpp)$").is_match(path) && named.iter().any(|name| folder_of(name) == folder_of(path));
        let is_of_dodona = path == "config.json" && shown.iter().any(|test| test.name.starts_with("evaluation/"));
        is_statement || is_named || is_of_package || is_header || is_of_dodona || path == "input.format"
    };
    for (path, file) in
        package.tree.files.iter().filter(|(path, _)| is_wanted(path) && !secret.contains(path) && !is_clutter(path))
    {
        files.insert(path.clone(), file.bytes()?.into_owned());
    }
    if files.keys().any(|path| path.starts_with("submissions/")) {
        return Err(msg!(
            "gabarito.yaml names a file in submissions, which no kit may hold",
            "gabarito.yaml indica um arquivo de submissions, que nenhum kit pode conter"
        )
        .into());
    }
    settings.retain(|key, _| !["marking", "tests"].contains(&key.as_str().unwrap_or_default()));
    if !settings.is_empty() {
        files.insert(SETTINGS.into(), serde_norway::to_string(&settings).expect("it was read as YAML").into_bytes());
    }
    let mut left_out = vec![msg!("the solutions, the opinions and the points", "as soluções, as opiniões e os pontos")];
    left_out
        .extend((!hidden.is_empty()).then(|| msg!("the hidden tests ({})", "os testes ocultos ({})", hidden.len())));
    Ok(Exported { content: files, left_out })
}

/// A kit for each exercise of a list, in a folder of its name.
pub fn list_kit(list: &List, options: &Options, sink: &dyn Sink) -> Result<Exported<Files>, Error> {
    let settings = Mapping::from_iter([("exercises".into(), list.exercises.clone().into())]);
    let settings = serde_norway::to_string(&settings).expect("names are YAML");
    let mut whole = Exported { content: Files::from([(SETTINGS.into(), settings.into_bytes())]), left_out: Vec::new() };
    for name in &list.exercises {
        let kit = students_kit(&Problem::open(&list.path.join(name), options.clone(), sink)?)?;
        whole.content.extend(kit.content.into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        whole.left_out.extend(kit.left_out.iter().map(|what| Message::about(&escaped(name), what)));
    }
    Ok(whole)
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// What an ICPC package needs to judge its samples.
fn is_part_of_package(path: &str) -> bool {
    let settings = regex!(r"^(?:problem\.yaml|domjudge-problem\.ini|data/(?:sample/)?(?:testdata|test_group)\.yaml)$");
    settings.is_match(path) || regex!(r"^(?:include|(?:input|input_format|output)_validators?)/").is_match(path)
}

/// The files of these tests, as they are.
fn own_tests(package: &Package, shown: &[&Test], hidden: &[&Test]) -> Result<Files, Error> {
    let mut files = Files::new();
    for path in BTreeSet::from_iter(shown.iter().flat_map(|test| &test.files)) {
        let Some(file) = package.tree.files.get(path) else { continue };
        // A data file that a visible test reads is no secret.
        let holds_hidden_test = hidden.iter().any(|test| test.files.first() == Some(path));
        let content = match holds_hidden_test {
            true => without_hidden_tests(package, path).ok_or_else(|| cannot_cut(path))?.into_bytes(),
            false => file.bytes()?.into_owned(),
        };
        files.insert(path.clone(), content);
    }
    Ok(files)
}

fn cannot_cut(path: &str) -> Message {
    let path = escaped(path);
    msg!(
        "{path} holds hidden tests among the others, so it cannot go in a kit; export a copy without them",
        "{path} tem testes ocultos entre os outros, então não pode entrar em um kit; exporte uma cópia sem eles"
    )
}

/// For a package whose own layout would need all its tests.
fn plain_tests(opened: &Problem, shown: &[&Test]) -> Result<Files, Error> {
    let problem = &opened.package.problem;
    let is_plain = |test: &&Test| matches!(problem.rules_of(test).comparison, Comparison::Words(_));
    if !shown.iter().all(is_plain) || !problem.running.uses_streams() || !problem.language_rules.is_empty() {
        return Err(msg!(
            "a kit cannot express this package's checker, or its input and output files",
            "um kit não expressa o checker deste pacote, nem os seus arquivos de entrada e saída"
        )
        .into());
    }
    let mut files = Files::new();
    for (number, test) in (1..).zip(shown) {
        files.insert(format!("example{number}.in"), test.input.text()?.into_bytes());
        files.insert(format!("example{number}.ans"), test.answer.text()?.into_bytes());
    }
    Ok(files)
}

/// The problem's own, and what the command line or the timing of its solutions adds. Comments are dropped.
fn settings(opened: &Problem) -> Result<Mapping, Error> {
    let (problem, options) = (&opened.package.problem, &opened.options);
    if options.checker.is_some() || options.float_tolerance.is_some() {
        return Err(msg!(
            "for a kit, put `checker` and `float_tolerance` in gabarito.yaml",
            "para um kit, ponha `checker` e `float_tolerance` em gabarito.yaml"
        )
        .into());
    }
    let text = opened.package.text(SETTINGS)?.unwrap_or_default();
    let mut settings: Mapping = serde_norway::from_str(&text).unwrap_or_default();
    let mut set = |key: &str, value: Value| drop(settings.insert(key.into(), value));
    if problem.limit_source == LimitSource::Stated && problem.kind != Kind::Vpl {
        problem.settle_time_limit(&gabarito_judge::Events::new(&|_| std::ops::ControlFlow::Continue(())))?;
        set("time_limit", problem.time_limit(false).as_secs_f64().into());
    }
    if problem.limits.memory != gabarito_runner::Limits::default().memory {
        set("memory_limit", (problem.limits.memory >> 20).into());
    }
    if let Some(compare) = options.compare {
        set("layout", if compare == Compare::Exact { "error" } else { "note" }.into());
    }
    let flags = [
        ("ignore_case", options.ignore_case),
        ("any_order", options.any_order),
        ("ignore_prompts", options.ignore_prompts),
    ];
    flags.into_iter().filter(|(_, is_on)| *is_on).for_each(|(key, _)| set(key, true.into()));
    Ok(settings)
}

/// The drivers and the checker.
fn named_in(settings: &Mapping) -> Vec<String> {
    let values = ["driver", "checker"].into_iter().filter_map(|key| settings.get(key));
    let names = values.flat_map(|value| value.as_sequence().map_or(std::slice::from_ref(value), Vec::as_slice));
    names.filter_map(Value::as_str).map(|name| name.trim_start_matches("./").trim_end_matches('/').to_owned()).collect()
}
