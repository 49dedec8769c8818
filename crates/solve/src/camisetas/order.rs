//! ShellSort on names, made fast by sorting numbers.
//!
//! The first bytes of each name are packed into one integer, and ShellSort orders those. Names
//! that tie are ShellSorted again on their next bytes. No other sort touches a name.

use std::ops::Range;

use super::numbers::{self, Numbers};
use super::shirt::GROUPS;
use crate::output::{PREFETCHED, prefetch};
use crate::parallel::in_parallel;
use crate::shellsort::Gaps;

/// Below this many shirts, starting threads costs more than it saves.
const WORTH_A_THREAD: usize = 1 << 15;

/// A shirt, as far as its order goes.
pub(super) trait Sortable: Copy + Default + Send + Sync {
    /// An index into [`GROUPS`].
    fn group(&self) -> usize;
    /// Where the bytes that order its name are.
    fn key(&self) -> Range<usize>;
}

/// Orders each class of `shirts`. `bounds` has where each starts, and where the last one ends.
pub(super) fn ordered<T: Sortable>(shirts: &[T], mut bounds: &[usize], gaps: Gaps, bytes: &[u8]) -> Vec<T> {
    let mut ordered = vec![T::default(); shirts.len()];
    let mut rest = ordered.as_mut_slice();
    let (mut batches, mut large_groups) = (Vec::new(), Vec::new());
    while let [start, ..] = *bounds
        && bounds.len() > 1
    {
        let classes = bounds[1..].partition_point(|end| end - start <= WORTH_A_THREAD);
        let taken = &bounds[..=classes.max(1)];
        let (output, after) = rest.split_at_mut(taken[taken.len() - 1] - start);
        if classes == 0 {
            large_groups.extend(deal(&shirts[start..taken[1]], output));
        } else {
            batches.push((taken, output));
        }
        (rest, bounds) = (after, &bounds[taken.len() - 1..]);
    }

    in_parallel(batches, |sorter: &mut Sorter<T>, (bounds, output)| {
        for class in bounds.windows(2) {
            let output = &mut output[class[0] - bounds[0]..class[1] - bounds[0]];
            for group in deal(&shirts[class[0]..class[1]], output) {
                sorter.sort(group, gaps, bytes);
            }
        }
    });
    in_parallel(large_groups, |sorter: &mut Sorter<T>, group| sorter.sort(group, gaps, bytes));
    ordered
}

/// Copies a class to `output`, one group of colour and size after another, and returns the groups.
#[inline]
fn deal<'a, T: Sortable>(class: &[T], mut output: &'a mut [T]) -> [&'a mut [T]; GROUPS.len()] {
    let mut sizes = [0; GROUPS.len()];
    for shirt in class {
        sizes[shirt.group()] += 1;
    }
    let mut total = 0;
    let mut next = sizes.map(|size| {
        total += size;
        total - size
    });
    for shirt in class {
        let slot = &mut next[shirt.group()];
        output[*slot] = *shirt;
        *slot += 1;
    }
    sizes.map(|size| output.split_off_mut(..size).expect("the groups' sizes add up to the class's"))
}

/// Buffers that serve one group after another.
#[derive(Default)]
struct Sorter<T> {
    numbers: Numbers,
    unsorted: Vec<T>,
    /// Shirts still to sort, and how many bytes of their keys agree.
    ties: Vec<(Range<usize>, usize)>,
}

impl<T: Sortable> Sorter<T> {
    fn sort(&mut self, group: &mut [T], gaps: Gaps, bytes: &[u8]) {
        self.ties.extend((group.len() > 1).then_some((0..group.len(), 0)));
        while let Some((tied, agreed)) = self.ties.pop() {
            let shirts = &mut group[tied.clone()];
            let agreed = agreed + self.pack(shirts, agreed, bytes);
            self.numbers.sort(gaps.below(shirts.len()));
            self.unsorted.clear();
            self.unsorted.extend_from_slice(shirts);
            for (slot, index) in shirts.iter_mut().zip(self.numbers.tags()) {
                *slot = self.unsorted[index];
            }
            let mut start = tied.start;
            for len in self.numbers.runs() {
                let run = start..start + len;
                if len > 1 && group[run.clone()].iter().any(|shirt| shirt.key().len() > agreed) {
                    self.ties.push((run, agreed));
                }
                start += len;
            }
        }
    }

    /// Makes each shirt a number: its key's bytes from `skip` on, above its index. Returns how many bytes fit.
    #[inline]
    fn pack(&mut self, shirts: &[T], skip: usize, bytes: &[u8]) -> usize {
        let index_bits = (shirts.len() - 1).ilog2() + 1;
        let width = ((numbers::BITS - index_bits) / u8::BITS) as usize;
        self.numbers.clear(index_bits);
        for (batch, first) in shirts.chunks(PREFETCHED).zip((0..).step_by(PREFETCHED)) {
            if shirts.len() > PREFETCHED {
                prefetch::<8>(bytes, batch.iter().map(|shirt| shirt.key().start + skip));
            }
            self.numbers.extend(batch.iter().zip(first..).map(|(shirt, index)| {
                let Range { start, end } = shirt.key();
                let start = end.min(start + skip);
                let window = bytes[start..].first_chunk().copied().unwrap_or_else(|| padded(&bytes[start..]));
                let kept = !(u64::MAX >> (8 * width.min(end - start)));
                (u64::from_be_bytes(window) & kept) >> (64 - 8 * width) << index_bits | index
            }));
        }
        width
    }
}

/// The first `N` bytes, with zeros after a shorter text.
#[cold]
pub(super) fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))
}
