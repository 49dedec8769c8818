//! One small change.

use std::ops::Range;

use gabarito_syntax::{Family, Kind, Node};

/// What kind of change it is, with the texts that describe it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Genre {
    /// The second text stands in place of the first.
    Replace(String, String),
    /// The same, wherever the first is in the expression.
    ReplaceAll(String, String),
    /// The same, for each of the first texts and its match among the second, in the tests of these lines.
    ReplaceInTests(Vec<String>, Vec<String>, Vec<usize>),
    /// A variable starts above every value, or else below.
    ExtremeStart(bool),
    /// A division of integers keeps its fraction.
    RealDivision,
    /// The value gets the other sign.
    Negate,
    /// The value loses its sign.
    Absolute,
    /// Two operands, arguments or bounds trade places.
    Swap(String, String),
    /// The first argument goes after the second, or else before it.
    Reorder(String, String, bool),
    /// This part gets parentheses.
    Regroup(String),
    /// A test comes out the other way.
    Invert,
    /// A statement is left out.
    Delete,
    /// A statement goes to another place.
    Move(Place),
    /// A statement runs in another place too.
    Copy(Place),
    /// This statement is added.
    Add(String, Place),
    /// This variable gets this value at the start of each turn of the loop in this line.
    Reset(String, String, usize),
    /// An `if` gets an `else` before it.
    AddElse,
    /// The `if` of this line gets an `else` that prints this text.
    AddBranch(String, usize),
    /// A function returns at once when this parameter is empty or zero.
    Guard(String),
    /// A function returns what it printed.
    ReturnPrinted,
    /// A result that was thrown away is given to this variable, or else returned.
    KeepResult(Option<String>),
    /// The `None` of a method that works in place is not kept.
    DropResult,
    /// A loop goes through a copy of the list that it changes.
    WalkCopy,
    /// Each row of a table is a list of its own.
    SeparateRows,
    /// A second name for a list gets a copy of it.
    CopyList,
}

impl Genre {
    /// Whether it leaves every statement on its line, so that its run can be laid beside the program's.
    pub fn rewrites_an_expression(&self) -> bool {
        use Genre::{
            Absolute, Invert, Negate, RealDivision, Regroup, Reorder, Replace, ReplaceAll, ReplaceInTests, Swap,
        };
        let is_replacement = matches!(self, Replace(..) | ReplaceAll(..) | ReplaceInTests(..));
        is_replacement
            || matches!(self, RealDivision | Negate | Absolute | Swap(..) | Reorder(..) | Regroup(_) | Invert)
    }
}

/// Where a statement goes, by the line of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    BeforeLoop(usize),
    AfterLoop(usize),
    StartOfLoop(usize),
    EndOfLoop(usize),
    BeforeIf(usize),
    AfterIf(usize),
    EndOfIf(usize),
    AfterLine(usize),
    EndOfFunction,
}

/// How often students make the mistake that a mutant undoes. The rarer it is, the likelier a pass is to be chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

impl<'a> Mutant<'a> {
    pub(super) fn new(genre: Genre, node: Node<'a>, prior: Prior, slot: Slot<'a>, text: String) -> Self {
        Self { genre, node, prior, rewrites: vec![(slot, text)] }
    }

    /// Whether both can be made in one copy.
    pub fn goes_with(&self, other: &Self) -> bool {
        let mut pairs = self.rewrites.iter().flat_map(|(own, _)| other.rewrites.iter().map(move |(its, _)| (own, its)));
        !pairs.any(|(own, its)| own.overlaps(*its))
    }

    /// Whether it can change a run in which only the statements that `ran` did.
    pub fn is_reached(&self, ran: impl Fn(Node<'a>) -> bool) -> bool {
        self.rewrites.iter().any(|(slot, _)| ran(slot.node()))
    }

    /// Whether its text can be written where it goes.
    pub(super) fn fits(&self) -> bool {
        self.rewrites.iter().all(|(slot, _)| match slot {
            Slot::After(node) if node.is_jump() => false,
            // In Python a new statement needs a line of its own.
            Slot::Before(node) | Slot::After(node) if node.file.family() == Family::Python => {
                node.indentation().is_some()
            }
            // Nothing may come between a `case` and its value.
            Slot::Before(node) | Slot::After(node) => node.is_statement() || node.is(Kind::Block),
            _ => true,
        })
    }
}

/// A piece of the program that can be chosen, at run time, among its versions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Slot<'a> {
    /// The test of an `if` or a loop.
    Test(Node<'a>),
    /// What a variable starts with, or what a loop goes through.
    Value(Node<'a>),
    /// The first or the last part of a `for`.
    Clause(Node<'a>),
    /// From the start of one statement to the end of another.
    Statements(Node<'a>, Node<'a>),
    /// Nothing, just before this statement.
    Before(Node<'a>),
    /// Nothing, just after it.
    After(Node<'a>),
}

impl<'a> Slot<'a> {
    /// A longer piece is copied into too many versions.
    pub const MAX_BYTES: usize = 400;

    pub fn of_statement(statement: Node<'a>) -> Self {
        Self::Statements(statement, statement)
    }

    pub fn node(self) -> Node<'a> {
        let (Self::Test(node)
        | Self::Value(node)
        | Self::Clause(node)
        | Self::Statements(node, _)
        | Self::Before(node)
        | Self::After(node)) = self;
        node
    }

    pub fn bytes(self) -> Range<usize> {
        match self {
            Self::Statements(first, last) => first.start()..last.end(),
            Self::Before(node) => node.start()..node.start(),
            Self::After(node) => node.end()..node.end(),
            _ => self.node().bytes(),
        }
    }

    fn overlaps(self, other: Self) -> bool {
        let (own, its) = (self.bytes(), other.bytes());
        let is_same_file = std::ptr::eq(self.node().file, other.node().file);
        is_same_file && (own == its || own.start < its.end && its.start < own.end)
    }
}

/// `text` as a whole statement of the language that `beside` is in.
pub(super) fn as_statement(text: &str, beside: Node<'_>) -> String {
    if beside.file.family() == Family::Python { text.into() } else { format!("{text};") }
}

/// The statement that does nothing.
pub(super) fn nothing(beside: Node<'_>) -> String {
    if beside.file.family() == Family::Python { "pass" } else { ";" }.into()
}
