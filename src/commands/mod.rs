//! One module for each command.

mod check;
mod doctor;
mod explain;
mod export;
mod grade;
mod inputs;
mod new;
mod show;
mod solve;

use crate::cli::{self, Command};
use crate::exercises::Exercise;
use crate::fatal::{Outcome, Result};
use crate::terminal::{self, BOLD};

pub fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::Solve(arguments) => solve::run(&arguments)?,
        Command::Export(arguments) => export::run(&arguments)?,
        Command::Check(arguments) => return check::run(&arguments),
        Command::Doctor => doctor::run()?,
        Command::Gen(arguments) => inputs::generate(&arguments)?,
        Command::Validate(arguments) => return inputs::validate(&arguments),
        Command::New { folder } => new::run(&folder)?,
        Command::Explain(arguments) => explain::run(&arguments)?,
        Command::Grade(arguments) => grade::run(&arguments)?,
        Command::List => list()?,
        Command::Show(target) => show::run(&target)?,
        Command::Completions { shell } => completions(shell)?,
    }
    Ok(Outcome::Done)
}

fn list() -> Result<()> {
    let rows = Exercise::ALL.map(|exercise| format!("{BOLD}{:11}{BOLD:#}{}\n", exercise.name(), exercise.summary()));
    Ok(terminal::print(&rows.concat())?)
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    // The parser takes any path as a problem; only the script lists the exercises' names.
    let offer_exercises = |argument: clap::Arg| match argument.get_id().as_str() {
        "problem" => argument.value_parser(Exercise::ALL.map(Exercise::name)),
        _ => argument,
    };
    let mut command = cli::command(|_| true).mut_subcommands(|command| command.mut_args(offer_exercises));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "gabarito", &mut script);
    Ok(terminal::print(&String::from_utf8_lossy(&script))?)
}
