//! What a node is, in words that hold for every language.

/// What a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The definition of a function or a method.
    Function,
    /// What holds statements one after another.
    Block,
    /// Any `for`, `while` or `do`.
    Loop,
    /// An `if` statement.
    If,
    /// A `switch` statement.
    Switch,
    /// `return`.
    Return,
    /// `break`.
    Break,
    /// `continue`.
    Continue,
    /// `goto`, `throw` or `raise`.
    Jump,
    /// An expression whose value is dropped.
    ExpressionStatement,
    /// A statement that declares variables.
    Declaration,
    /// A call.
    Call,
    /// A call's list of arguments.
    Arguments,
    /// `a = b`, or `a += b`.
    Assignment,
    /// `a++`, or `a--`.
    Update,
    /// An operator between two operands.
    Binary,
    /// `a[i]`.
    Index,
    /// `a.b`, or `a->b`.
    Member,
    /// An expression in parentheses.
    Parentheses,
    /// The name of a variable or a function.
    Name,
    /// A literal number.
    Number,
    /// A literal string.
    String,
    /// A literal character.
    Character,
    /// A comment.
    Comment,
    /// Anything else. Its symbol says what.
    Other,
}

/// Which nodes are wanted: those of a [`Kind`], of a grammar's own symbol, or of any in an array of those.
pub trait Pattern: Copy {
    /// Whether a node of this kind and symbol is wanted.
    fn matches(self, kind: Kind, symbol: &str) -> bool;

    /// The one kind that is wanted, if that is all.
    fn as_kind(self) -> Option<Kind> {
        None
    }
}

impl Pattern for Kind {
    fn matches(self, kind: Kind, _: &str) -> bool {
        self == kind
    }

    fn as_kind(self) -> Option<Kind> {
        Some(self)
    }
}

impl Pattern for &str {
    fn matches(self, _: Kind, symbol: &str) -> bool {
        self == symbol
    }
}

impl<P: Pattern> Pattern for &[P] {
    fn matches(self, kind: Kind, symbol: &str) -> bool {
        self.iter().any(|pattern| pattern.matches(kind, symbol))
    }
}

impl<P: Pattern, const N: usize> Pattern for &[P; N] {
    fn matches(self, kind: Kind, symbol: &str) -> bool {
        self.as_slice().matches(kind, symbol)
    }
}
