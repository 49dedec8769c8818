//! Internal to gabarito, with no stable API: makes a problem of a statement's page.
//!
//! HTML and Markdown say where each example starts and ends. In plain text that is weighed on evidence, and an example
//! whose cut stays in doubt is marked so: a wrong cut would fail a right solution.

mod blocks;
mod companion;
mod examples;
mod glyphs;
mod html;
mod limits;
mod markdown;
mod page;
mod pdf;
mod problem;
mod several;
mod stated;

pub use page::{MAX_BYTES, Page, check_size};
pub use problem::{Pasted, read};
pub use stated::Sample;
