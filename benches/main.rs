//! The benchmark: whole processes, side by side with a baseline. `cargo bench --bench bench` runs
//! all of it, and `cargo bench --bench bench -- solve` one part. The method is in docs/benchmark.md.

mod inputs;
mod judging;
mod list;
mod measure;
mod solve;
mod waiting;

use std::process::ExitCode;

type Part = (&'static str, fn(&measure::Bench));

fn main() -> ExitCode {
    if let Some(code) = gabarito_engine::serve_if_helper() {
        return code;
    }
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [Part; _] = [
        ("solve", solve::run),
        ("check", judging::check),
        ("diagnosis", judging::diagnosis),
        ("wait", waiting::run),
        ("search", judging::search),
        ("tests", judging::tests),
        ("grade", judging::grade),
        ("list", list::run),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            run(&measure::Bench::new());
        }
    }
    ExitCode::SUCCESS
}
