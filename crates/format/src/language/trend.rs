//! The orderly large inputs that break slow sorts, deep recursion and narrow sums.

/// How the values of one of the largest inputs run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    /// 1, 2, 3 and so on; a tree is a path.
    Rising,
    /// From the highest down; a tree is a path.
    Falling,
    /// All the highest; a tree is a star.
    Highest,
    /// All the lowest; a tree is a star.
    Lowest,
    /// Around 2^31, where the bounds reach that far.
    AroundIntLimit,
}

impl Trend {
    /// Every trend.
    pub const ALL: [Self; 5] = [Self::Rising, Self::Falling, Self::Highest, Self::Lowest, Self::AroundIntLimit];

    /// The value of the `nth` of `count` places, where `one` units make 1.
    pub(super) fn value(self, (nth, count): (usize, usize), low: i128, high: i128, one: i128) -> i128 {
        let (nth, count) = (nth as i128, count.max(1) as i128);
        let start = if (high - one) / one >= count - 1 { one.max(low) } else { low };
        let steps = (high - start) / one + 1;
        let climb = if steps >= count { nth } else { nth * steps / count };
        let value = match self {
            Self::Rising => start + climb * one,
            Self::Falling => high - climb * one,
            Self::Highest => high,
            Self::Lowest => low,
            Self::AroundIntLimit => ((1 << 31) - 1 + (nth + 1) % 3) * one,
        };
        value.clamp(low, high)
    }

    /// The parent of a tree's vertex.
    pub(super) fn parent(self, child: usize) -> usize {
        if matches!(self, Self::Highest | Self::Lowest) { 0 } else { child - 1 }
    }
}
