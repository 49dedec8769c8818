//! Scores gabarito's findings on real programs, whose corrections say where the faults were.
//!
//! ```sh
//! cargo build --release
//! cargo run --example score -- CASES --save before.json
//! cargo run --example score -- CASES --compare before.json
//! ```
//!
//! docs/architecture.md describes the layout of `CASES`.

mod cases;
mod changed_lines;
mod outcome;
mod pages;
mod summary;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

use crate::outcome::Outcome;

#[derive(Parser)]
struct Arguments {
    /// A folder with one folder for each exercise.
    cases: PathBuf,
    /// The binary to score.
    #[arg(long, default_value = "target/release/gabarito")]
    gabarito: PathBuf,
    /// Where to save this run.
    #[arg(long)]
    save: Option<PathBuf>,
    /// A saved run, to list the differences from.
    #[arg(long)]
    compare: Option<PathBuf>,
    /// Only the programs with this text in their paths.
    #[arg(long, default_value = "")]
    only: String,
    /// Score the reading of statements instead: each folder has this file, and its examples in `examples`.
    #[arg(long, value_name = "FILE")]
    page: Option<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let gabarito = std::path::absolute(&arguments.gabarito)?;
    if let Some(file) = &arguments.page {
        print!("{}", pages::score(&arguments.cases, file, &arguments.only, &gabarito)?);
        return Ok(());
    }
    let earlier: Option<Vec<Outcome>> = match &arguments.compare {
        Some(path) => Some(serde_json::from_slice(&std::fs::read(path)?)?),
        None => None,
    };
    // It holds the cache too, so that each time includes the compiling, as a student's does.
    let scratch = tempfile::tempdir()?;
    let mut outcomes = Vec::new();
    for case in cases::read(&std::path::absolute(&arguments.cases)?)? {
        if case.name.contains(&arguments.only) {
            outcomes.push(Outcome::of(&case, &gabarito, scratch.path())?);
        }
    }
    if let Some(path) = &arguments.save {
        std::fs::write(path, serde_json::to_vec_pretty(&outcomes)?)?;
    }
    if let Some(mut earlier) = earlier {
        earlier.retain(|old| outcomes.iter().any(|new| new.name == old.name));
        print!("{}", summary::differences(&earlier, &outcomes));
        println!("\nBefore\n{}", summary::totals(&earlier));
    }
    print!("Now\n{}", summary::totals(&outcomes));
    Ok(())
}
