//! The `gabarito` command. This is the only layer that prints or translates.

#[macro_use]
mod language;

mod cli;
mod commands;
mod exercises;
mod explain;
mod export;
mod fatal;
mod files;
mod grading;
mod messages;
mod pages;
mod problems;
mod progress;
mod report;
mod statement;
mod terminal;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: gabarito_runner::HugePageAllocator = gabarito_runner::HugePageAllocator;

fn main() -> ExitCode {
    if let Some(code) = gabarito_runner::serve_if_helper() {
        return code;
    }
    match cli::parse().and_then(commands::run) {
        Ok(outcome) => outcome.into(),
        Err(fatal) => fatal.report(),
    }
}
