//! A check's report, drawn for a terminal and as JSON.

mod columns;
mod json;
mod text;

pub use json::json;
pub use text::{other_findings, tallies, verdict};
