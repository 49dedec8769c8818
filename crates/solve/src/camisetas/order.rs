//! ShellSort on names, made fast by sorting numbers.
//!
//! The first bytes of each name are packed into one integer, and ShellSort orders those. Names
//! that tie are ShellSorted again on their next bytes. No other sort touches a name.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use super::{Entry, GROUPS, Lists, padded};
use crate::output::{PREFETCHED, prefetch};
use crate::shellsort::{Gaps, sort_by};

/// Below this many shirts, starting threads costs more than it saves.
const WORTH_A_THREAD: usize = 1 << 15;

/// Some bytes of a name's key, as a big-endian number, above the shirt's 32-bit index.
#[derive(Clone, Copy, Default)]
struct Packed(u128);

impl Packed {
    const BYTES: usize = 12;
    /// For each length, ones over that many leading bytes.
    const MASKS: [u128; Self::BYTES + 1] = {
        let mut masks = [0; Self::BYTES + 1];
        let mut len = 1;
        while len <= Self::BYTES {
            masks[len] = !(u128::MAX >> (8 * len));
            len += 1;
        }
        masks
    };

    #[inline]
    fn prefix(self) -> u128 {
        self.0 >> 32
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

struct Sorter<'a, K> {
    gaps: Gaps,
    bytes: &'a [u8],
    /// Where a shirt's key starts and ends in `bytes`.
    key: K,
}

/// The entries of `lists`, with each class in order.
pub(super) fn ordered(
    lists: &Lists<'_>,
    gaps: Gaps,
    bytes: &[u8],
    key: impl Fn(usize) -> (usize, usize) + Sync,
) -> Vec<Entry> {
    let sorter = Sorter { gaps, bytes, key };
    let mut ordered = vec![Entry::default(); lists.entries.len()];
    let mut rest = ordered.as_mut_slice();
    let (mut batches, mut large) = (Vec::new(), Vec::new());
    let mut bounds = lists.bounds.as_slice();
    while let [start, ..] = *bounds
        && bounds.len() > 1
    {
        let classes = bounds[1..].partition_point(|end| end - start <= WORTH_A_THREAD);
        let taken = &bounds[..=classes.max(1)];
        let (output, after) = rest.split_at_mut(taken[taken.len() - 1] - start);
        if classes == 0 { &mut large } else { &mut batches }.push((taken, output));
        (rest, bounds) = (after, &bounds[taken.len() - 1..]);
    }

    in_parallel(batches, |(bounds, output)| {
        let mut packed = Vec::new();
        for class in bounds.windows(2) {
            let output = &mut output[class[0] - bounds[0]..class[1] - bounds[0]];
            for group in sorter.deal(&lists.entries, class[0], &mut packed, output) {
                sorter.sort_group(&lists.entries, group);
            }
        }
    });
    for (class, output) in large {
        let mut packed = Vec::new();
        let groups = sorter.deal(&lists.entries, class[0], &mut packed, output);
        in_parallel(groups.into(), |group| sorter.sort_group(&lists.entries, group));
    }
    ordered
}

/// The shirts of one colour and size, and the place for them in the answer.
type Group<'a> = (&'a mut [Packed], &'a mut [Entry]);

impl<K: Fn(usize) -> (usize, usize)> Sorter<'_, K> {
    /// Deals the class that starts at `first`, and is as long as `output`, into its groups.
    #[inline]
    fn deal<'a>(
        &self,
        entries: &[Entry],
        first: usize,
        packed: &'a mut Vec<Packed>,
        mut output: &'a mut [Entry],
    ) -> [Group<'a>; GROUPS.len()] {
        let class = &entries[first..first + output.len()];
        let mut sizes = [0; GROUPS.len()];
        for entry in class {
            sizes[usize::from(entry.group)] += 1;
        }
        let mut total = 0;
        let mut next = sizes.map(|size| {
            total += size;
            total - size
        });
        packed.resize(class.len(), Packed::default());
        for (index, entry) in (first..).zip(class) {
            let slot = &mut next[usize::from(entry.group)];
            packed[*slot] = self.pack(index, 0);
            *slot += 1;
        }
        let mut packed = packed.as_mut_slice();
        sizes.map(|size| {
            let group = packed.split_off_mut(..size).zip(output.split_off_mut(..size));
            group.expect("the groups' sizes add up to the class's")
        })
    }

    #[inline(always)]
    fn pack(&self, index: usize, skip: usize) -> Packed {
        let (start, end) = (self.key)(index);
        let start = end.min(start + skip);
        let window = self.bytes[start..].first_chunk().copied().unwrap_or_else(|| padded(&self.bytes[start..]));
        let kept = Packed::MASKS[Packed::BYTES.min(end - start)];
        Packed(u128::from_be_bytes(window) & kept | index as u128)
    }

    fn sort_group(&self, entries: &[Entry], (group, output): Group<'_>) {
        self.sort(group, 0);
        for (slot, packed) in output.iter_mut().zip(group) {
            *slot = entries[packed.index()];
        }
    }

    /// Sorts shirts whose keys agree on the first `skip` bytes, and are packed from there.
    fn sort(&self, group: &mut [Packed], skip: usize) {
        /// Ties this deep are compared whole, which bounds the recursion.
        const DEEPEST: usize = 8 * Packed::BYTES;
        let key = |packed: &Packed| {
            let (start, end) = (self.key)(packed.index());
            &self.bytes[start..end]
        };
        let gaps = self.gaps.below(group.len());
        if skip >= DEEPEST {
            return sort_by(group, gaps, |a, b| key(a).cmp(key(b)));
        }
        // With the second index at its highest, equal prefixes are in order as they stand.
        sort_by(group, gaps, |a, b| a.0.cmp(&(b.0 | u128::from(u32::MAX))));
        let skip = skip + Packed::BYTES;
        for tied in group.chunk_by_mut(|a, b| a.prefix() == b.prefix()) {
            if tied.len() > 1 && tied.iter().any(|packed| key(packed).len() > skip) {
                for batch in tied.chunks_mut(PREFETCHED) {
                    prefetch(self.bytes, batch.iter().map(|packed| (self.key)(packed.index()).0 + skip));
                    for packed in batch {
                        *packed = self.pack(packed.index(), skip);
                    }
                }
                self.sort(tied, skip);
            }
        }
    }
}

/// Does the jobs on as many threads as there are cores, this thread among them.
fn in_parallel<T: Send>(jobs: Vec<T>, work: impl Fn(T) + Sync) {
    let threads = match jobs.len() {
        0 | 1 => 1,
        jobs => thread::available_parallelism().map_or(1, NonZero::get).min(jobs),
    };
    let jobs = Mutex::new(jobs.into_iter());
    let next_job = || jobs.lock().ok()?.next();
    let worker = || std::iter::from_fn(next_job).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            thread::Builder::new().spawn_scoped(scope, worker).ok();
        }
        worker();
    });
}
