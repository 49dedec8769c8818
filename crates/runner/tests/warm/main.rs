//! The warm drivers against ordinary runs: each output that a driver reports is one that an ordinary run gives.

mod programs;

use std::process::ExitCode;

use gabarito_runner::{BuildError, BuildOptions, Ending, Executor, Invocation, Limits, Program, Rigour, Runner};
use programs::{Case, Expectation};

const INPUTS: [&[u8]; 3] = [b"1\n", b"2\n", b"3\n"];
/// A driver also stops at a slow run, which a busy machine can cause.
const MAX_ATTEMPTS: usize = 5;

fn main() -> ExitCode {
    if let Some(code) = gabarito_runner::serve_if_helper() {
        return code;
    }
    if !cfg!(target_os = "linux") {
        return ExitCode::SUCCESS;
    }
    // As with the usual harness, a word picks the cases that have it in their name.
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let runner = Runner::default();
    let mut code = ExitCode::SUCCESS;
    for case in programs::all().into_iter().filter(|case| case.name.contains(&wanted)) {
        match compare(&runner, &case) {
            Ok(()) => println!("{} ... ok", case.name),
            Err(why) => {
                println!("{} ... FAILED: {why}", case.name);
                code = ExitCode::FAILURE;
            }
        }
    }
    code
}

fn compare(runner: &Runner, case: &Case) -> Result<(), String> {
    let program = Program::new(case.sources.clone(), BuildOptions::default());
    match runner.build(&program) {
        Ok(_) => {}
        Err(error @ BuildError::MissingTool(_)) if std::env::var("CI").as_deref() != Ok("true") => {
            eprintln!("skipped: {error}");
            return Ok(());
        }
        Err(error) => return Err(error.to_string()),
    }
    for _ in 0..MAX_ATTEMPTS {
        let runs = runner.run_warm(&program, &INPUTS, Limits::default(), Rigour::Full);
        for (input, run) in INPUTS.into_iter().zip(&runs) {
            hold_against_ordinary_run(runner, &program, input, run)?;
        }
        match case.expectation {
            Expectation::RunsWarm if runs.len() < INPUTS.len() => {}
            Expectation::ReportsNothing if !runs.is_empty() => return Err(format!("it reported {runs:?}")),
            _ => return Ok(()),
        }
    }
    Err("it did not run warm on every input".into())
}

fn hold_against_ordinary_run(runner: &Runner, program: &Program, input: &[u8], warm: &[u8]) -> Result<(), String> {
    let ordinary = runner.run(program, Invocation { input, ..Invocation::default() });
    let ordinary = ordinary.map_err(|error| error.to_string())?;
    if ordinary.ending == Ending::Exited(0) && warm == ordinary.stdout {
        return Ok(());
    }
    let printed = String::from_utf8_lossy(&ordinary.stdout);
    Err(format!("on {input:?}, warm: {warm:?}; ordinary: {:?}, with {printed:?}", ordinary.ending))
}
