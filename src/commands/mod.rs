//! One module for each command.

mod ask;
mod audit;
mod check;
mod doctor;
mod explain;
mod export;
mod grade;
mod inputs;
mod new;
mod show;
mod solve;
mod subject;
mod trace;

use gabarito_engine::{Exercise, Locale};

use crate::cli::{self, Command};
use crate::fatal::{Exit, Result};
use crate::terminal::{self, BOLD};

pub fn run(command: Command, locale: Locale) -> Result<Exit> {
    match command {
        Command::Solve(arguments) => solve::run(&arguments, locale)?,
        Command::Export(arguments) => export::run(&arguments, locale)?,
        Command::Check(arguments) => return check::run(&arguments, locale),
        Command::Trace(arguments) => trace::run(&arguments, locale)?,
        Command::Open(arguments) => crate::workbench::serve(&arguments, locale)?,
        Command::Audit(arguments) => return audit::run(&arguments, locale),
        Command::Doctor => doctor::run(locale)?,
        Command::Gen(arguments) => inputs::generate(&arguments, locale)?,
        Command::Validate(arguments) => return inputs::validate(&arguments, locale),
        Command::New { folder, from: None } => new::run(&folder, locale)?,
        Command::New { folder, from: Some(path) } => new::from_statement(&folder, &path, locale)?,
        Command::Explain(arguments) => explain::run(&arguments, locale)?,
        Command::Grade(arguments) => grade::run(&arguments, locale)?,
        Command::List => list(locale)?,
        Command::Show { target, request: false } => show::run(&target, locale)?,
        Command::Show { target, request: true } => show::request(&target, locale)?,
        Command::Completions { shell } => completions(shell, locale)?,
    }
    Ok(Exit::Done)
}

fn list(locale: Locale) -> Result<()> {
    let rows = Exercise::ALL
        .map(|exercise| format!("{BOLD}{:11}{BOLD:#}{}\n", exercise.name(), exercise.summary().get(locale)));
    Ok(terminal::print(&rows.concat())?)
}

fn completions(shell: clap_complete::Shell, locale: Locale) -> Result<()> {
    // The parser takes any path as a problem; only the script lists the exercises' names.
    let offer_exercises = |argument: clap::Arg| match argument.get_id().as_str() {
        "problem" => argument.value_parser(Exercise::ALL.map(Exercise::name)),
        _ => argument,
    };
    let mut command = cli::command(locale, |_| true).mut_subcommands(|command| command.mut_args(offer_exercises));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "gabarito", &mut script);
    Ok(terminal::print(&String::from_utf8_lossy(&script))?)
}
