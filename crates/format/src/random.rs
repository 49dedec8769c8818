//! Randomness that a seed repeats on every machine and in every version.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// One input of a series that starts tiny and ends at the largest size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputId {
    /// The series' seed.
    pub seed: u64,
    /// Which input, from 0. Past `count` the sizes start over, with new randomness.
    pub index: usize,
    /// The length of the series.
    pub count: usize,
}

impl InputId {
    /// How far along the series this is: 0 for the first input, 1 for the last.
    pub fn progress(self) -> f64 {
        (self.index % self.count.max(1)) as f64 / (self.count.max(2) - 1) as f64
    }

    /// This input's own randomness.
    pub fn rng(self) -> Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(self.index as u64);
        Rng(random)
    }
}

/// Random choices. Ranges are made here, since those of `rand` change between its versions.
#[derive(Clone, Debug)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// Any 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from `low` to `high`, both included; `low` if there is none.
    pub fn between(&mut self, low: i128, high: i128) -> i128 {
        let width = high.max(low).abs_diff(low);
        let offset = match u64::try_from(width) {
            Ok(width) => (u128::from(self.bits()) * (u128::from(width) + 1)) >> 64,
            Err(_) => (u128::from(self.bits()) << 64 | u128::from(self.bits())) % width.saturating_add(1),
        };
        low.wrapping_add_unsigned(offset)
    }

    /// [`between`](Self::between), for sizes.
    pub fn size(&mut self, low: usize, high: usize) -> usize {
        self.between(low as i128, high as i128) as usize
    }

    /// An index into `len` items.
    pub fn index(&mut self, len: usize) -> usize {
        self.size(0, len.saturating_sub(1))
    }

    /// True about once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.index(times) == 0
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())].clone()
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.size(0, last));
        }
    }
}
