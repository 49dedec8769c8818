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
    sort_by_observed(items, gaps, compare, |_| {});
}

/// [`sort_by`], reporting each pass and comparison to `observe`.
#[inline]
pub fn sort_by_observed<T>(
    items: &mut [T],
    gaps: impl IntoIterator<Item = usize>,
    mut compare: impl FnMut(&T, &T) -> Ordering,
    mut observe: impl FnMut(Step),
) {
    let len = items.len();
    let mut gaps = gaps.into_iter().fuse().filter(|gap| (1..len).contains(gap));
    let mut sorted = len < 2;
    while let Some(gap) = gaps.next().or((!sorted).then_some(1)) {
        observe(Step::Pass(gap));
        for mut right in gap..len {
            while let Some(left) = right.checked_sub(gap) {
                let moved = compare(&items[left], &items[right]).is_gt();
                observe(Step::Compare { left, right, moved });
                if !moved {
                    break;
                }
                items.swap(left, right);
                right = left;
            }
        }
        sorted = gap == 1;
    }
}
