//! Internal to gabarito, with no stable API: turns the evidence of a check into findings. It never changes a verdict.
//!
//! [`diagnose`] runs the rules that `rules/mod.rs` lists. Each looks at `evidence`, and says what it found and on what
//! proof. The finding with the strongest proof is the cause.

mod code;
mod evidence;
mod finding;
mod findings;
mod manual;
mod mutation;
mod pipeline;
mod questions;
mod rewrites;
mod rule;
mod rules;

pub use code::Code;
pub use finding::{Finding, Level};
pub use manual::reference;
pub use pipeline::{Diagnosis, diagnose};
pub use questions::{Question, constants, questions};
pub use rewrites::{with_wide_longs, without_prompts};
pub use rules::{guard, missing_guards};
