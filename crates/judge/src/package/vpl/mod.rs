//! Moodle VPL's `vpl_evaluate.cases`, judged and marked as VPL does.

mod cases;
mod numbers;
mod output;
mod posix;

use std::sync::Arc;
use std::time::Duration;

use gabarito_message::{Message, clipped, msg};

pub use self::cases::is_vpl_tag;
use self::cases::{Case, Dialect, Reduction};
use self::output::{Output, Outputs};
use super::contents::Package;
use super::error::PackageError;
use super::settings::time_limit;
use super::supplies::{Arguments, split_arguments};
use crate::compare::{Comparison, LayoutPolicy};
use crate::kind::{ExitCode, Kind, Running};
use crate::marking::{Aggregation, Group, Scheme};
use crate::proof::LimitSource;
use crate::rules::Rules;
use crate::test::Test;

const FILE: &str = "vpl_evaluate.cases";
/// The limit is a setting of the activity, which is seldom in the file. VPL's default is minutes, shared among the cases.
const USUAL_TIME: Duration = Duration::from_secs(5);

pub(super) fn load(package: &mut Package, arguments: &mut Arguments) -> Result<(), PackageError> {
    let Some(file) = package.tree.files.get(FILE) else { return Ok(()) };
    let cut_from = file.legacy()?;
    let (cases, dialect) = cases::read(&file.text()?)?;
    let mut reductions = Vec::new();
    for (number, case) in (1..).zip(&cases) {
        let mut name = if case.name.is_empty() { number.to_string() } else { case.name.clone() };
        if package.problem.tests.iter().any(|test| test.name == name) {
            name = format!("{name} ({number})");
        }
        reductions.push((name.clone(), case.reduction));
        arguments.insert(name.clone(), split_arguments(&case.arguments, FILE)?);
        let test = test_of(case, name, dialect, &package.problem.rules)?;
        package.problem.tests.push(Test { cut_from, files: vec![FILE.into()], ..test });
    }
    let problem = &mut package.problem;
    problem.kind = Kind::Vpl;
    problem.running = Running::Terminal;
    problem.layout = LayoutPolicy::Ignore;
    problem.rules.exit_code = ExitCode::Ignored;
    // With one line, the whole input is typed before any program can ask for it.
    problem.ignores_prompts = cases.iter().any(|case| case.input.trim_end().contains('\n'));
    let stated = cases.iter().filter_map(|case| time_limit(case.seconds?)).max();
    problem.limits.time = stated.unwrap_or(USUAL_TIME);
    problem.limits.scales_time = false;
    if stated.is_some() {
        problem.limit_source = LimitSource::Stated;
    }
    load_reductions(package, reductions)
}

fn test_of(case: &Case, name: String, dialect: Dialect, usual: &Rules) -> Result<Test, PackageError> {
    let outputs: Vec<Option<Output>> = case.outputs.iter().map(|text| Output::read(text, dialect)).collect();
    let unreadable = case.outputs.iter().zip(&outputs).find(|(_, output)| output.is_none());
    let unsupported = case.unsupported.map(String::from).or(unreadable.map(|(text, _)| clipped(text.trim(), 60)));
    if outputs.is_empty() && case.exit_code.is_none() && unsupported.is_none() {
        let key = format!("output ({})", clipped(&name, 60));
        return Err(PackageError::Value(FILE.into(), key, msg!("there", "informado")));
    }
    let shown = match outputs.first() {
        Some(Some(Output::Exact { text, .. })) => text.clone(),
        _ => case.outputs.first().cloned().unwrap_or_default(),
    };
    let exit_code = match case.exit_code {
        None => ExitCode::Ignored,
        Some(code) if code < 0 => ExitCode::Required(code.saturating_neg()),
        Some(code) => ExitCode::Suffices(code),
    };
    let checker = Arc::new(Outputs(outputs.into_iter().flatten().collect()));
    let rules = Rules { comparison: Comparison::Checkers(vec![checker], Vec::new()), exit_code, ..usual.clone() };
    let test = Test::new(name, case.input.clone().into_bytes().into(), shown.into_bytes().into());
    Ok(Test { rules: Some(rules), unsupported, ..test })
}

/// A failed case takes its reduction off the full grade. One that names none takes an equal share.
fn load_reductions(package: &mut Package, cases: Vec<(String, Option<Reduction>)>) -> Result<(), PackageError> {
    if cases.iter().all(|(_, reduction)| reduction.is_none()) {
        return Ok(());
    }
    let max_grade = package.yaml("gabarito.yaml")?["marking"]["max_grade"].as_f64();
    if max_grade.is_none() && cases.iter().any(|(_, reduction)| matches!(reduction, Some(Reduction::Points(_)))) {
        package.unknown_marks = Some(max_grade_wanted());
        return Ok(());
    }
    let full = max_grade.unwrap_or(100.0);
    let equal_share = full / cases.len() as f64;
    let group = |(name, reduction): (String, Option<Reduction>)| {
        let points = match reduction {
            Some(Reduction::Points(points)) => points,
            Some(Reduction::Percent(percent)) => full * percent / 100.0,
            None => equal_share,
        };
        Group { name: name.clone(), tests: vec![name], points: Some(points), ..Group::default() }
    };
    let groups = cases.into_iter().map(group).collect();
    let root = Group { groups, aggregation: Aggregation::Deduction, points: Some(full), ..Group::default() };
    package.problem.scheme = Some(Scheme { root, ..Scheme::default() });
    Ok(())
}

fn max_grade_wanted() -> Message {
    msg!(
        "{FILE} takes points off a grade that only the activity knows. Put the file in a folder, beside a gabarito.yaml that says it: marking: {{max_grade: 10}}",
        "{FILE} desconta pontos de uma nota que só a atividade conhece. Ponha o arquivo em uma pasta, ao lado de um gabarito.yaml que a informe: marking: {{max_grade: 10}}"
    )
}
