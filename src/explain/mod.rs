//! The algorithms step by step. Every step comes from the library's own observers.

pub mod aeroporto;
pub mod baralho;
pub mod camisetas;

use gabarito_message::{Locale, clipped, tr};
use serde_json::Value;

use crate::terminal::WIDTH;

/// Past this many steps, a page or JSON has one step for each round, card or pass.
pub const MOST_STEPS: usize = 50_000;
/// The same, for the text; it is also the most rows that the text has.
pub const MOST_TEXT_STEPS: usize = 2_000;
/// The most planes, cards or shirts.
pub const MOST_ITEMS: usize = 200_000;

/// One input's run.
pub trait Explanation {
    /// The input, `steps`, `summarised`, `answer` and the totals.
    fn json(&self) -> Value;
    /// A trace within 80 columns.
    fn text(&self, locale: Locale) -> String;
    /// Adds what only the page has: `others`, the same input run in other ways, and whatever goes with those.
    fn add_choices(&self, _page: &mut Value) {}
}

/// The notice that a trace has one row for each `unit`.
fn summary_notice(locale: Locale, unit: &str) -> String {
    tr!(
        locale,
        "Over {} steps, so summarised by {unit}.\n",
        "Mais de {} passos, então resumido por {unit}.\n",
        locale.grouped(MOST_TEXT_STEPS)
    )
}

/// The first rows, and how many were left out.
fn first_rows(locale: Locale, mut rows: impl Iterator<Item = String>, count: usize) -> String {
    let shown: String = rows.by_ref().take(MOST_TEXT_STEPS).map(|row| row.trim_end().to_owned() + "\n").collect();
    match count.saturating_sub(MOST_TEXT_STEPS) {
        0 => shown,
        more => {
            shown
                + &tr!(
                    locale,
                    "… {} more; --json has them all\n",
                    "… mais {}; --json traz todos\n",
                    locale.grouped(more)
                )
        }
    }
}

/// A label, then as many of the words as fit in a few lines.
fn listing<'a>(label: &str, words: impl Iterator<Item = &'a str>) -> String {
    const MOST_WORDS: usize = 400;
    let mut words: Vec<String> = words.take(MOST_WORDS + 1).map(|word| clipped(word, 30)).collect();
    if let Some(extra) = words.get_mut(MOST_WORDS) {
        *extra = "…".into();
    }
    let separator = if words.iter().any(|word| word.contains(' ')) { ", " } else { " " };
    textwrap::fill(
        format!("{label} {}", words.join(separator)).trim_end(),
        textwrap::Options::new(WIDTH).subsequent_indent("    "),
    ) + "\n"
}
