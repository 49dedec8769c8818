//! Internal to gabarito, with no stable API: turns the evidence of a check into findings. It never
//! changes a verdict.

mod analysers;
mod case;
mod changes;
mod clue;
mod code;
mod diagnose;
mod finding;
mod languages;
mod probe;
mod prompts;
mod samples;
mod steps;
mod subject;
mod symptoms;

pub use analysers::narrow_long::with_wide_longs;
pub use analysers::sandbox::{guard, missing_guards};
pub use diagnose::{Diagnosis, diagnose};
pub use finding::{Finding, Level, Place};
pub use prompts::without_prompts;
pub use steps::{Recording, Step, record};
