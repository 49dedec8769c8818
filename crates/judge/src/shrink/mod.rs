//! Making a failing input small, knowing only that it is text.
//!
//! Passes propose smaller texts, and are repeated until none helps. A proposal is kept when it is
//! valid and still fails. Smaller means fewer bytes, then earlier in byte order, so it always ends.

mod lists;
mod records;
mod together;
mod tokens;
mod words;

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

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
    let is_finished = shrinker.run().is_ok();
    Shrunk { input: shrinker.best, is_finished }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Answer {
    Invalid,
    Passes,
    /// It is now the best.
    Fails,
}

struct OutOfTime;
type Timed<T = ()> = Result<T, OutOfTime>;

type Pass = fn(&mut Shrinker<'_>) -> Timed;

struct Shrinker<'a> {
    best: Vec<u8>,
    keywords: Vec<Vec<u8>>,
    ask: &'a mut dyn FnMut(&[u8]) -> Answer,
    known: HashMap<u64, Answer>,
    hasher: RandomState,
    should_stop: &'a dyn Fn() -> bool,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Timed {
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
            let before = self.best.clone();
            passes.iter().try_for_each(|pass| pass(self))?;
            tier = if self.best == before { tier + 1 } else { 0 };
        }
        Ok(())
    }

    fn check_time(&self) -> Timed {
        if (self.should_stop)() { Err(OutOfTime) } else { Ok(()) }
    }

    fn propose(&mut self, text: Vec<u8>) -> Timed<Answer> {
        self.check_time()?;
        if (text.len(), &text) >= (self.best.len(), &self.best) {
            return Ok(Answer::Invalid);
        }
        let key = self.hasher.hash_one(&text);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let answer = (self.ask)(&text);
        if answer == Answer::Fails {
            self.best = text;
        } else {
            self.known.insert(key, answer);
        }
        Ok(answer)
    }

    /// Whether `text` became the best.
    fn takes(&mut self, text: Vec<u8>) -> Timed<bool> {
        Ok(self.propose(text)? == Answer::Fails)
    }
}

/// Block sizes for deleting from `len` items: half, a quarter, and so on down to one.
fn halvings(len: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(len.div_ceil(2)).filter(|&half| half > 0), |&size| (size > 1).then(|| size.div_ceil(2)))
}
