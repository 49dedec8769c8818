//! One small change.

use crate::code::Spot;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The second text stands in place of the first.
    Replace(String, String),
    /// The same, wherever the first is in the expression.
    ReplaceAll(String, String),
    /// The same, for each of the first texts and its match among the second, in the tests of these lines.
    ReplaceInTests(Vec<String>, Vec<String>, Vec<usize>),
    RealDivision,
    /// The value gets the other sign.
    Negate,
    /// Two operands or arguments trade places.
    Swap(String, String),
    /// The first argument goes after the second, or else before it.
    Move(String, String, bool),
    /// This part gets parentheses.
    Regroup(String),
    Delete,
    /// This variable gets this value at the start of each turn of a loop.
    Reset(String, String),
    AddElse,
    /// A test comes out the other way.
    Invert,
}

#[derive(Clone)]
pub(crate) struct Change<'a> {
    pub kind: Kind,
    /// What to point at.
    pub spot: Spot<'a>,
    /// The lower, the commoner the mistake that it undoes, and the less likely it is to pass by chance.
    pub rarity: u8,
    /// The pieces that it rewrites, and what each becomes.
    pub(super) rewrites: Vec<(Host<'a>, String)>,
}

/// The piece of the program that is chosen, at run time, among its versions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Host<'a> {
    Test(Spot<'a>),
    Value(Spot<'a>),
    /// The first or the last part of a `for`.
    Clause(Spot<'a>),
    /// From the start of one statement to the end of another.
    Statements(Spot<'a>, Spot<'a>),
    /// Nothing, just before this statement.
    Before(Spot<'a>),
}

impl<'a> Host<'a> {
    pub fn spot(self) -> Spot<'a> {
        let (Self::Test(spot)
        | Self::Value(spot)
        | Self::Clause(spot)
        | Self::Statements(spot, _)
        | Self::Before(spot)) = self;
        spot
    }
}
