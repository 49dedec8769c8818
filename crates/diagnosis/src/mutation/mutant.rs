//! One small change.

use gabarito_syntax::Node;

/// What kind of change it is, with the texts that describe it.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Genre {
    /// The second text stands in place of the first.
    Replace(String, String),
    /// The same, wherever the first is in the expression.
    ReplaceAll(String, String),
    /// The same, for each of the first texts and its match among the second, in the tests of these lines.
    ReplaceInTests(Vec<String>, Vec<String>, Vec<usize>),
    /// A division of integers keeps its fraction.
    RealDivision,
    /// The value gets the other sign.
    Negate,
    /// Two operands or arguments trade places.
    Swap(String, String),
    /// The first argument goes after the second, or else before it.
    Move(String, String, bool),
    /// This part gets parentheses.
    Regroup(String),
    /// A statement is left out.
    Delete,
    /// This variable gets this value at the start of each turn of a loop.
    Reset(String, String),
    /// An `if` gets an `else` before it.
    AddElse,
    /// A test comes out the other way.
    Invert,
}

/// How often students make the mistake that a mutant undoes. The rarer it is, the likelier a pass is to be chance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Prior {
    /// Such as `<` for `<=`.
    Common,
    /// Such as `-` for `+`.
    Likely,
    /// Such as one variable for another.
    Rare,
    /// Such as `!=` for `<`.
    Remote,
}

#[derive(Clone)]
pub(crate) struct Mutant<'a> {
    pub genre: Genre,
    /// What to point at.
    pub node: Node<'a>,
    pub prior: Prior,
    /// The pieces that it rewrites, and what each becomes.
    pub(super) rewrites: Vec<(Slot<'a>, String)>,
}

/// A piece of the program that can be chosen, at run time, among its versions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot<'a> {
    /// The test of an `if` or a loop.
    Test(Node<'a>),
    /// What a variable starts with.
    Value(Node<'a>),
    /// The first or the last part of a `for`.
    Clause(Node<'a>),
    /// From the start of one statement to the end of another.
    Statements(Node<'a>, Node<'a>),
    /// Nothing, just before this statement.
    Before(Node<'a>),
}

impl<'a> Slot<'a> {
    /// A longer piece is copied into too many versions.
    pub const MAX_BYTES: usize = 400;

    pub fn node(self) -> Node<'a> {
        let (Self::Test(node)
        | Self::Value(node)
        | Self::Clause(node)
        | Self::Statements(node, _)
        | Self::Before(node)) = self;
        node
    }
}
