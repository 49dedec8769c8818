//! A check's report, drawn for a terminal and as JSON.

mod columns;
mod desk_check;
mod json;
mod marks;
mod questions;
mod text;
mod understood;

pub use desk_check::desk_check;
pub use json::json;
pub use marks::marks;
pub use questions::questions;
pub use text::{other_findings, reasons, tallies, verdict};
pub use understood::understood;
