//! Making a failing input small, knowing only that it is text.
//!
//! Passes propose smaller texts, and are repeated until none helps. A proposal is kept when it is
//! valid and still fails. Smaller means fewer bytes, then earlier in byte order, so it always ends.

mod lists;
mod records;
mod shrinker;
mod together;
mod tokens;
mod words;

use std::collections::HashMap;
use std::hash::RandomState;

use shrinker::{Answer, Shrinker, Timed};

/// The result of shrinking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shrunk {
    /// The smallest input found.
    pub input: Vec<u8>,
    /// Whether the passes ran out of ideas before the time ran out.
    pub is_finished: bool,
}

/// Shrinks `input` until `should_stop` says so. `fails` is asked only about valid inputs, each of them smaller
/// than the last that failed, and no input is asked about twice. `sample` is any other valid input
/// or none; its keywords may replace longer ones.
pub fn shrink(
    input: &[u8],
    sample: &[u8],
    should_stop: impl Fn() -> bool,
    mut is_valid: impl FnMut(&[u8]) -> bool,
    mut fails: impl FnMut(&[u8]) -> bool,
) -> Shrunk {
    let mut ask = |text: &[u8]| match is_valid(text) {
        false => Answer::Invalid,
        true if fails(text) => Answer::Fails,
        true => Answer::Passes,
    };
    let mut shrinker = Shrinker {
        best: input.to_vec(),
        keywords: words::keywords(&[sample, input].join(&b'\n')),
        ask: &mut ask,
        known: HashMap::new(),
        hasher: RandomState::new(),
        should_stop: &should_stop,
    };
    let is_finished = run_passes(&mut shrinker).is_ok();
    Shrunk { input: shrinker.best, is_finished }
}

type Pass = fn(&mut Shrinker<'_>) -> Timed;

fn run_passes(shrinker: &mut Shrinker<'_>) -> Timed {
    // Cheapest first. The later ones pay off only on what the earlier ones leave.
    let tiers: [&[Pass]; 3] = [
        &[records::halve, lists::delete_lines],
        &[words::flatten, records::delete, lists::delete_words, words::simplify],
        &[
            lists::delete_with_any_count,
            words::simplify_prefixes,
            lists::reorder,
            words::lower_pairs,
            together::rank_numbers,
            together::shorten_equal_parts,
            together::keep_two_records,
        ],
    ];
    let mut tier = 0;
    while let Some(passes) = tiers.get(tier) {
        let before = shrinker.best.clone();
        passes.iter().try_for_each(|pass| pass(shrinker))?;
        tier = if shrinker.best == before { tier + 1 } else { 0 };
    }
    Ok(())
}
