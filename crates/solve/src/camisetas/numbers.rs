//! ShellSort on numbers, several at a time.
//!
//! Neighbours closer than the gap never meet in a pass, so they are inserted side by side, in the
//! lanes of a vector. Each pass leaves the numbers just as the textbook's would.

use std::hint::select_unpredictable as select;

use wide::{bytemuck, f64x2};

/// The bits of a number. Every processor compares vectors of floats, but not of 64-bit integers, and
/// the bits of positive floats order as the floats do.
pub(super) const BITS: u32 = 62;
/// Added to each number, so that it is never a subnormal float, which may be read as zero.
const NORMAL: u64 = 1 << 52;
/// The widest vector, and so the padding that lets one overhang either end of the numbers.
const MOST_LANES: usize = 8;

/// Numbers whose low bits, the tag, take no part in comparisons.
#[derive(Default)]
pub(super) struct Numbers {
    padded: Vec<u64>,
    tag_mask: u64,
}

impl Numbers {
    /// Starts afresh.
    #[inline]
    pub fn clear(&mut self, tag_bits: u32) {
        self.tag_mask = (1 << tag_bits) - 1;
        self.padded.clear();
        self.padded.extend([0; MOST_LANES]);
    }

    /// Adds numbers, each below 2^[`BITS`].
    #[inline]
    pub fn extend(&mut self, numbers: impl Iterator<Item = u64>) {
        self.padded.extend(numbers.map(|number| number + NORMAL));
    }

    #[inline]
    fn numbers(&self) -> &[u64] {
        &self.padded[MOST_LANES..]
    }

    /// The numbers' tags, in their present order.
    #[inline]
    pub fn tags(&self) -> impl Iterator<Item = usize> {
        self.numbers().iter().map(|number| (number & self.tag_mask) as usize)
    }

    /// The lengths of the runs of equal numbers.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = usize> {
        self.numbers().chunk_by(|a, b| a ^ b <= self.tag_mask).map(<[u64]>::len)
    }

    /// One pass of ShellSort for each gap.
    #[inline]
    pub fn sort(&mut self, gaps: impl Iterator<Item = usize>) {
        let end = self.padded.len();
        self.padded.extend([(1 << BITS) + NORMAL; MOST_LANES]);
        for gap in gaps {
            match gap {
                MOST_LANES.. => self.insert_side_by_side::<{ MOST_LANES / 2 }>(gap),
                4.. => self.insert_side_by_side::<2>(gap),
                _ => self.insert_singly(gap),
            }
        }
        self.padded.truncate(end);
    }

    #[inline]
    fn insert_singly(&mut self, gap: usize) {
        let end = self.padded.len() - MOST_LANES;
        let numbers = &mut self.padded[..end];
        for mut at in MOST_LANES + gap..end {
            let (mut held, limit) = (numbers[at], numbers[at] | self.tag_mask);
            // Few go further than this, and these steps have no branch for the processor to guess.
            for _ in 0..2 {
                let earlier = numbers[at - gap];
                let moves = earlier > limit;
                (numbers[at], held) = (select(moves, earlier, held), select(moves, held, earlier));
                at -= gap;
            }
            while numbers[at - gap] > limit {
                numbers[at] = numbers[at - gap];
                at -= gap;
            }
            numbers[at] = held;
        }
    }

    /// A lane whose number has arrived carries the numbers before it along, unchanged, until all have.
    #[inline]
    fn insert_side_by_side<const PAIRS: usize>(&mut self, gap: usize) {
        let (lanes, tag_mask) = (2 * PAIRS, bytemuck::cast::<_, f64x2>([self.tag_mask; 2]));
        let numbers: &mut [f64] = bytemuck::cast_slice_mut(&mut self.padded);
        for mut at in (MOST_LANES + gap..numbers.len() - MOST_LANES).step_by(lanes) {
            let mut held = vectors::<PAIRS>(numbers, at).map(f64x2::from_array);
            let limits = held.map(|held| held | tag_mask);
            while at >= gap {
                let earlier = vectors::<PAIRS>(numbers, at - gap).map(f64x2::from_array);
                let moves: [f64x2; PAIRS] = std::array::from_fn(|pair| earlier[pair].simd_gt(limits[pair]));
                if !moves.iter().fold(f64x2::ZERO, |any, &moves| any | moves).any() {
                    break;
                }
                let later = vectors::<PAIRS>(numbers, at);
                for pair in 0..PAIRS {
                    let swapped = (earlier[pair] ^ held[pair]) & moves[pair];
                    later[pair] = (held[pair] ^ swapped).to_array();
                    held[pair] = earlier[pair] ^ swapped;
                }
                at -= gap;
            }
            *vectors(numbers, at) = held.map(f64x2::to_array);
        }
    }
}

#[inline(always)]
fn vectors<const PAIRS: usize>(numbers: &mut [f64], at: usize) -> &mut [[f64; 2]; PAIRS] {
    numbers[at..at + 2 * PAIRS].as_chunks_mut().0.first_chunk_mut().expect("the slice is that long")
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn each_pass_is_a_stable_sort_of_the_numbers_one_gap_apart(
            values in vec(prop_oneof![0..4u64, 0..1u64 << (BITS - 9), Just((1 << (BITS - 9)) - 1)], 0..400),
            gaps in vec(prop_oneof![1..20usize, 1..450usize], 1..5),
        ) {
            let mut numbers = Numbers::default();
            numbers.clear(9);
            numbers.extend(values.iter().zip(0..).map(|(value, tag)| value << 9 | tag));
            let mut tags: Vec<usize> = (0..values.len()).collect();
            for gap in gaps {
                numbers.sort([gap].into_iter());
                for first in 0..gap {
                    let mut chain: Vec<usize> = tags.iter().copied().skip(first).step_by(gap).collect();
                    chain.sort_by_key(|&tag| values[tag]);
                    tags.iter_mut().skip(first).step_by(gap).zip(chain).for_each(|(slot, tag)| *slot = tag);
                }
                prop_assert_eq!(&numbers.tags().collect::<Vec<_>>(), &tags);
            }
        }
    }
}
