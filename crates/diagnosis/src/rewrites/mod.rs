//! Copies of a program that are judged in its place.

mod prompts;
mod wide_longs;

pub use prompts::without_prompts;
pub(crate) use wide_longs::first_long;
pub use wide_longs::with_wide_longs;
