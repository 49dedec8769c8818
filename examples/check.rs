//! Checks a solution through the library alone, then cancels a second check midway.
//!
//! `cargo run --example check -- camisetas problems/camisetas/submissions/wrong_answer/name_buffer_25.c`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use gabarito_engine::{CheckOptions, Error, Event, Locale, Localize, Options, Problem};

fn main() -> Result<ExitCode, Error> {
    // Solutions are started by copies of this very program.
    if let Some(code) = gabarito_engine::serve_if_helper() {
        return Ok(code);
    }
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [problem, solution @ ..] = &arguments[..] else {
        eprintln!("usage: check PROBLEM SOLUTION...");
        return Ok(ExitCode::from(2));
    };
    let go_on = |_| ControlFlow::Continue(());
    let problem = Problem::open(problem, Options::default(), &go_on)?;

    let report = problem.check(solution, &CheckOptions::default(), &go_on);
    println!("{}", report.verdict().key());
    for finding in &report.findings {
        println!("{:?} {}", finding.level, finding.code.name());
        println!("  {}\n  {}", finding.localize(Locale::En), finding.localize(Locale::Pt));
    }

    let stop_early = |event| match event {
        Event::Testing { number: 2.., .. } | Event::Shrinking { .. } => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    println!("second check: {:?}", problem.check(solution, &CheckOptions::default(), &stop_early).outcome);
    Ok(ExitCode::SUCCESS)
}
