//! The parsed form of a format.

use serde::Serialize;

use super::condition::Condition;
use super::number::{Expression, Number};
use super::pattern::Pattern;

/// A parsed `input.format` file. Serialised, it is what an exported validator interprets.
#[derive(Clone, Debug, Serialize)]
pub struct Format {
    pub(super) body: Vec<Statement>,
    pub(super) variables: Vec<Variable>,
    #[serde(skip)]
    pub(super) is_draft: bool,
}

impl Format {
    /// Whether it is marked as a guess that nobody has confirmed.
    pub fn is_draft(&self) -> bool {
        self.is_draft
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Statement {
    /// In the format file.
    pub line: usize,
    pub kind: Kind,
}

#[derive(Clone, Debug, Serialize)]
pub(super) enum Kind {
    /// One line of the input.
    Line(Vec<Item>),
    Repeat(Repeat),
    /// The first alternative that fits.
    Either(Vec<Vec<Statement>>),
    Graph(Graph),
    /// The first block if the condition holds, and else the second.
    If(Condition, Vec<Statement>, Vec<Statement>),
    Require(Condition),
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Repeat {
    pub least: Expression,
    /// `None` for no bound.
    pub most: Option<Expression>,
    pub until: Until,
    /// No two rounds may be the same text.
    pub distinct: bool,
    /// The variable that counts the rounds, from 1.
    pub index: Option<usize>,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Until {
    /// Exactly `least` rounds.
    Count,
    /// As many rounds as fit.
    Misfit,
    Sentinel(String),
    End,
}

/// Lines that start with the two ends of an edge. There are no loops and no repeated edges.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Graph {
    pub vertices: Expression,
    pub edges: Expression,
    /// The lowest vertex: 0 or 1.
    pub first: usize,
    pub directed: bool,
    pub connected: bool,
    pub acyclic: bool,
    pub rest: Vec<Item>,
}

/// A value, or a list of them.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Item {
    /// Its index among the format's variables; every item has one, named or not.
    pub variable: usize,
    pub count: Option<Expression>,
    pub domain: Domain,
    pub distinct: Option<Scope>,
    pub sorted: bool,
    /// As it is written, for messages.
    pub source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Scope {
    /// Within the list, or else within the innermost repeat.
    Here,
    Everywhere,
}

#[derive(Clone, Debug, Serialize)]
pub(super) enum Domain {
    Range { low: Expression, high: Expression, places: u32, allows_fewer: bool },
    Choice(Vec<String>),
    Pattern { pattern: Pattern, length: Option<(Expression, Expression)> },
}

impl Domain {
    /// The number that a word is, in units of the domain's last decimal.
    pub fn number(&self, word: &str) -> Option<Number> {
        let places = self.places()?;
        let written = match self {
            Self::Range { allows_fewer: true, .. } => {
                word.split_once('.').map_or(0, |(_, decimals)| decimals.len() as u32).min(places)
            }
            _ => places,
        };
        Number::new(Number::read(word, written)?.floor(places)?, places)
    }

    /// What later lines see of a value: a number itself, a choice's position, or a word's length.
    pub fn value(&self, word: &str) -> Number {
        self.number(word).unwrap_or_else(|| match self {
            Self::Choice(words) => Number::whole(words.iter().position(|choice| choice == word).unwrap_or(0) as i128),
            _ => Number::whole(word.chars().count() as i128),
        })
    }

    /// How many decimals its values have, if they are numbers.
    pub fn places(&self) -> Option<u32> {
        match self {
            Self::Range { places, .. } => Some(*places),
            Self::Choice(words) => words.iter().all(|word| Number::read(word, 0).is_some()).then_some(0),
            Self::Pattern { .. } => None,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Variable {
    pub name: String,
    /// The bound on all its values added up.
    pub most_in_total: Option<Expression>,
    /// How many decimals it has, if it is a single number.
    #[serde(skip)]
    pub places: Option<u32>,
    /// What it may be, if it is a single choice of words.
    #[serde(skip)]
    pub words: Vec<String>,
    /// Whether it is a single word that a pattern describes.
    #[serde(skip)]
    pub is_text: bool,
    /// It decides how much of something there is.
    #[serde(skip)]
    pub is_size: bool,
    /// It counts cases that have sizes of their own.
    #[serde(skip)]
    pub counts_cases: bool,
}

/// Whether the block has a size of its own: a variable, or a repeat that nothing announces.
pub(super) fn has_own_size(block: &[Statement], variables: &[Variable]) -> bool {
    block.iter().any(|statement| match &statement.kind {
        Kind::Line(items) => items.iter().any(|item| variables[item.variable].is_size),
        Kind::Repeat(repeat) => repeat.until != Until::Count || has_own_size(&repeat.body, variables),
        Kind::Either(blocks) => blocks.iter().any(|block| has_own_size(block, variables)),
        Kind::If(_, then, otherwise) => has_own_size(then, variables) || has_own_size(otherwise, variables),
        Kind::Graph(_) | Kind::Require(_) => false,
    })
}
