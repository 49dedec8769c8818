//! The syntax tree. Operator chains are flat, so only written nesting makes it deep.

use std::ops::Range;

use super::pattern::Pattern;
use super::value::{Operator, Value};

/// Index into the script's variable names.
pub type Slot = usize;

pub struct Place {
    pub slot: Slot,
    pub indices: Vec<Expr>,
}

pub enum Expr {
    Constant(Value),
    Variable(Place),
    Length(Box<Expr>),
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
}

#[derive(Clone, Copy)]
pub enum Connective {
    And,
    Or,
}

pub enum Test {
    Not(Box<Test>),
    Chain(Box<Test>, Vec<(Connective, Test)>),
    Compare(Expr, fn(std::cmp::Ordering) -> bool, Expr),
    AtEnd,
    NextIsOneOf(Expr),
    Unique(Vec<Slot>),
    InArray(Expr, Slot),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Any,
    Fixed,
    Scientific,
}

pub struct Float {
    pub range: [Expr; 2],
    pub decimals: Option<[Expr; 2]>,
    pub target: Option<Place>,
    pub notation: Notation,
}

pub enum Regex {
    /// Index into the script's patterns.
    Compiled(usize),
    Computed(Expr),
}

pub enum Repeat {
    Times(Expr),
    While(Test),
}

pub struct Loop {
    pub counter: Option<Place>,
    pub repeat: Repeat,
    pub separator: Option<Command>,
    pub body: Vec<Command>,
}

pub enum Action {
    Byte(u8),
    End,
    Int([Expr; 2], Option<Place>),
    Float(Box<Float>),
    Text(Expr),
    Regex(Regex, Option<Place>),
    Assert(Test),
    Set(Vec<(Place, Expr)>),
    Unset(Vec<Slot>),
    Loop(Box<Loop>),
    If(Test, Vec<Command>, Vec<Command>),
}

pub struct Command {
    pub action: Action,
    /// Empty for the `EOF` implied at the end of the script.
    pub span: Range<usize>,
}

/// A parsed checktestdata script.
pub struct Script {
    pub(super) source: Vec<u8>,
    pub(super) commands: Vec<Command>,
    pub(super) variable_names: Vec<String>,
    pub(super) patterns: Vec<Pattern>,
}
