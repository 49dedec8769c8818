//! The best input so far, to which the passes propose smaller ones.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Invalid,
    Passes,
    /// It is now the best.
    Fails,
}

pub(super) struct OutOfTime;

pub(super) type Timed<T = ()> = Result<T, OutOfTime>;

pub(super) struct Shrinker<'a> {
    pub(super) best: Vec<u8>,
    pub(super) keywords: Vec<Vec<u8>>,
    pub(super) ask: &'a mut dyn FnMut(&[u8]) -> Answer,
    pub(super) known: HashMap<u64, Answer>,
    pub(super) hasher: RandomState,
    pub(super) should_stop: &'a dyn Fn() -> bool,
}

impl Shrinker<'_> {
    pub(super) fn check_time(&self) -> Timed {
        if (self.should_stop)() { Err(OutOfTime) } else { Ok(()) }
    }

    pub(super) fn propose(&mut self, text: Vec<u8>) -> Timed<Answer> {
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
    pub(super) fn takes(&mut self, text: Vec<u8>) -> Timed<bool> {
        Ok(self.propose(text)? == Answer::Fails)
    }
}

/// Block sizes for deleting from `len` items: half, a quarter, and so on down to one.
pub(super) fn halvings(len: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(len.div_ceil(2)).filter(|&half| half > 0), |&size| (size > 1).then(|| size.div_ceil(2)))
}
