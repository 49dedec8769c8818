//! Drawing numbers that are rich in boundaries and ties.

use crate::Rng;

/// How the values of one item are spread in one input.
#[derive(Clone, Copy)]
pub(super) enum Spread {
    /// Within this distance of the value nearest to zero.
    Near(i128),
    Uniform,
    /// As likely to have few digits as many.
    AnyMagnitude,
    Extremes,
    /// Within this distance of the top.
    Top(i128),
}

impl Spread {
    /// A number of units from `low` to `high`, where `one` units make 1.
    pub fn number(self, rng: &mut Rng, low: i128, high: i128, one: i128) -> i128 {
        let centre = 0.clamp(low, high);
        let around = |rng: &mut Rng, reach: i128| {
            rng.between(low.max(centre.saturating_sub(reach)), high.min(centre.saturating_add(reach)))
        };
        let extremes = [low, high, high, (low + 1).min(high), (high - 1).max(low), centre];
        match self {
            Self::Near(reach) => around(rng, reach.saturating_mul(one)),
            Self::Top(reach) => rng.between(low.max(high - reach), high),
            Self::Extremes => rng.pick(&extremes),
            _ if rng.one_in(10) => rng.pick(&extremes),
            Self::Uniform => rng.between(low, high),
            Self::AnyMagnitude => {
                let reach = (high - low) >> rng.size(0, (high - low).max(1).ilog2() as usize);
                around(rng, reach)
            }
        }
    }
}
