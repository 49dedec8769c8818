//! ShellSort, and its usual gap sequences.

use std::cmp::Ordering;

/// A gap sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gaps {
    /// 1 4 10 23 57 132 301 701, then ×2.25 rounded down (Ciura, 2001).
    #[default]
    Ciura,
    /// 1 4 9 20 46 103 … (Tokuda, 1992).
    Tokuda,
    /// 1 5 19 41 109 … (Sedgewick, 1986).
    Sedgewick,
    /// 1 4 13 40 … (Knuth, 1973).
    Knuth,
    /// N/2, N/4 … 1 (Shell, 1959).
    Shell,
}

impl Gaps {
    /// Every sequence.
    pub const ALL: &[Self] = &[Self::Ciura, Self::Tokuda, Self::Sedgewick, Self::Knuth, Self::Shell];

    /// The sequence's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ciura => "ciura",
            Self::Tokuda => "tokuda",
            Self::Sedgewick => "sedgewick",
            Self::Knuth => "knuth",
            Self::Shell => "shell",
        }
    }

    /// The gaps for sorting `len` items: every one below `len`, largest first.
    ///
    /// ```
    /// use gabarito_solve::shellsort::Gaps;
    ///
    /// assert!(Gaps::Ciura.below(57).eq([23, 10, 4, 1]));
    /// assert!(Gaps::Shell.below(57).eq([28, 14, 7, 3, 1]));
    /// ```
    #[inline]
    pub fn below(self, len: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.next_below(len), move |&gap| self.next_below(gap))
    }

    #[inline]
    fn next_below(self, bound: usize) -> Option<usize> {
        let table = match self {
            Self::Ciura => &CIURA,
            Self::Tokuda => &TOKUDA,
            Self::Sedgewick => &SEDGEWICK,
            Self::Knuth => &KNUTH,
            Self::Shell => return (bound > 1).then_some(bound / 2),
        };
        table.iter().take_while(|&&gap| gap < bound as u64).last().map(|&gap| gap as usize)
    }
}

/// Enough terms for slices of 10¹² items; longer ones are still sorted.
const TERMS: usize = 40;

macro_rules! table {
    (|$k:ident, $previous:pat_param| $term:expr) => {{
        let mut table = [1; TERMS];
        let mut $k = 1u32;
        while ($k as usize) < TERMS {
            let $previous = table[$k as usize - 1];
            table[$k as usize] = $term;
            $k += 1;
        }
        table
    }};
}

static CIURA: [u64; TERMS] = table!(|k, previous| match k {
    ..8 => [1, 4, 10, 23, 57, 132, 301, 701][k as usize],
    _ => previous * 9 / 4,
});
static TOKUDA: [u64; TERMS] = table!(|k, _| (9u128.pow(k + 1) - 4u128.pow(k + 1)).div_ceil(5 * 4u128.pow(k)) as u64);
static SEDGEWICK: [u64; TERMS] = table!(|k, _| match k % 2 {
    0 => 9 * ((1 << k) - (1 << (k / 2))) + 1,
    _ => 8 * (1 << k) - 6 * (1 << k.div_ceil(2)) + 1,
});
static KNUTH: [u64; TERMS] = table!(|k, previous| 3 * previous + 1);

/// One action of the sort. Positions are indices into the slice at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A pass with this gap begins.
    Pass(usize),
    /// Two items, one gap apart, were compared.
    Compare {
        /// The earlier item.
        left: usize,
        /// The later item: the one being inserted.
        right: usize,
        /// Whether they were out of order, and so changed places.
        moved: bool,
    },
}

/// Sorts `items` by ShellSort: one insertion sort for each gap, in the order given.
///
/// Gaps of 0, or of `items.len()` and more, are passed over, and a pass with gap 1 is added when
/// the gaps do not end with one, so any sequence sorts. In place and not stable. The cost depends
/// on the gaps: O(n²) for `[1]`, about n^1.2 on random data for [`Gaps::Ciura`].
///
/// ```
/// use gabarito_solve::shellsort::{Gaps, sort_by};
///
/// let mut words = ["pear", "fig", "banana"];
/// sort_by(&mut words, Gaps::Ciura.below(3), |a, b| a.len().cmp(&b.len()));
/// assert_eq!(words, ["fig", "pear", "banana"]);
/// ```
#[inline]
pub fn sort_by<T>(items: &mut [T], gaps: impl IntoIterator<Item = usize>, compare: impl FnMut(&T, &T) -> Ordering) {
    sort::<T, true>(items, gaps, compare, |_| {});
}

/// [`sort_by`], reporting each pass and comparison to `observe`, in the textbook's order.
pub fn sort_by_observed<T>(
    items: &mut [T],
    gaps: impl IntoIterator<Item = usize>,
    compare: impl FnMut(&T, &T) -> Ordering,
    observe: impl FnMut(Step),
) {
    sort::<T, false>(items, gaps, compare, observe);
}

/// Neighbours closer than the gap never meet, so they can be inserted side by side.
/// The comparisons and moves are the same either way; only their order changes.
#[inline]
fn sort<T, const SIDE_BY_SIDE: bool>(
    items: &mut [T],
    gaps: impl IntoIterator<Item = usize>,
    mut compare: impl FnMut(&T, &T) -> Ordering,
    mut observe: impl FnMut(Step),
) {
    const FEWEST_LANES: usize = 4;
    const FEWEST_ITEMS: usize = 24;
    let len = items.len();
    let mut gaps = gaps.into_iter().fuse().filter(|gap| (1..len).contains(gap));
    let mut sorted = len < 2;
    while let Some(gap) = gaps.next().or((!sorted).then_some(1)) {
        observe(Step::Pass(gap));
        let mut out_of_order = |earlier: &T, later: &T, right: usize| {
            let moved = compare(earlier, later).is_gt();
            observe(Step::Compare { left: right - gap, right, moved });
            moved
        };
        if SIDE_BY_SIDE && gap >= FEWEST_LANES && len >= FEWEST_ITEMS {
            insert_side_by_side(items, gap, out_of_order);
        } else {
            for mut at in gap..len {
                while at >= gap && out_of_order(&items[at - gap], &items[at], at) {
                    items.swap(at - gap, at);
                    at -= gap;
                }
            }
        }
        sorted = gap == 1;
    }
}

/// One pass with no branch on a comparison's result, which a processor would guess wrong half the
/// time. Each round takes every item that is still moving, a bit in `moving`, one step further.
#[inline]
fn insert_side_by_side<T>(items: &mut [T], gap: usize, mut out_of_order: impl FnMut(&T, &T, usize) -> bool) {
    let lanes = gap.min(u64::BITS as usize);
    let first_lanes = |count: usize| u64::MAX.unbounded_shr(u64::BITS - count.min(lanes) as u32);
    for first in (gap..items.len()).step_by(lanes) {
        // In the first round every lane moves, so a plain loop does.
        let block = first..items.len().min(first + lanes);
        let pairs = items[first - gap..block.end - gap].iter().zip(&items[block.clone()]).zip(block).rev();
        let mut moving =
            pairs.fold(0, |moved, ((earlier, later), at)| moved << 1 | u64::from(out_of_order(earlier, later, at)));
        // How far the moving items have gone.
        let mut back = 0;
        while moving != 0 {
            for at in set_bits(moving).map(|lane| first + lane - back) {
                items.swap(at - gap, at);
            }
            back += gap;
            // An item with no neighbour left before it has arrived.
            moving &= !first_lanes((back + gap).saturating_sub(first));
            moving = set_bits(moving).fold(0, |moved, lane| {
                let at = first + lane - back;
                moved | u64::from(out_of_order(&items[at - gap], &items[at], at)) << lane
            });
        }
    }
}

#[inline]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
