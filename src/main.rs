//! The `gabarito` command: it reads arguments, calls the engine, and draws what that returns.

mod cli;
mod commands;
mod explain;
mod fatal;
mod files;
mod grades;
mod log;
mod markdown;
mod pages;
mod progress;
mod reading;
mod report;
mod source;
mod terminal;
mod workbench;

use std::ffi::OsString;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: gabarito_runner::HugePageAllocator = gabarito_runner::HugePageAllocator;

fn main() -> ExitCode {
    if let Some(code) = gabarito_engine::serve_if_helper() {
        return code;
    }
    log::start();
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let locale = cli::locale(&arguments);
    // Started by a double click, it has no terminal to print help in.
    let command = match arguments.len() == 1 && gabarito_runner::has_own_console() {
        true => Ok(cli::Command::Open(cli::Open {
            folder: std::env::home_dir().map(|home| home.join("gabarito")),
            ..Default::default()
        })),
        false => cli::parse(&arguments, locale),
    };
    match command.and_then(|command| commands::run(command, locale)) {
        Ok(exit) => exit.into(),
        Err(fatal) => fatal.report(locale),
    }
}
