//! How an input's words are arranged, whatever their values are.

/// A place for a value, or for the values of a list.
pub(super) type Field = usize;

/// How many values or rounds there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    Fixed(usize),
    /// A value, plus this.
    Plus(Field, i64),
    Twice(Field),
    /// Two to the power of a value.
    Power(Field),
    Product(Field, Field),
    Sum(Field, Field),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Rounds {
    Counted(Count),
    /// Until a line of these words.
    Sentinel(Vec<String>),
    ToEnd,
    /// While a line is one word with this skeleton, as `B12` and `B7` have `B#`.
    WhileLike(String),
    /// Once, if the input has not ended.
    Optional,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// A line: single values, and then perhaps a list.
    Line(Vec<Field>, Option<(Field, Count)>),
    /// A line of free text.
    Text(Field),
    /// A line whose first word decides how many follow.
    Menu(Field),
    Repeat(Field, Rounds, Vec<Part>),
}

impl Count {
    pub fn fields(self) -> Vec<Field> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Plus(field, _) | Self::Twice(field) | Self::Power(field) => vec![field],
            Self::Product(a, b) | Self::Sum(a, b) => vec![a, b],
        }
    }

    pub fn value(self, values: &[Option<i64>]) -> Option<usize> {
        let of = |field: Field| values.get(field).copied().flatten();
        let value = match self {
            Self::Fixed(count) => return Some(count),
            Self::Plus(field, more) => of(field)?.checked_add(more),
            Self::Twice(field) => of(field)?.checked_mul(2),
            Self::Power(field) => 2i64.checked_pow(of(field)?.try_into().ok()?),
            Self::Product(a, b) => of(a)?.checked_mul(of(b)?),
            Self::Sum(a, b) => of(a)?.checked_add(of(b)?),
        };
        value?.try_into().ok()
    }

    /// How far-fetched it is.
    pub fn cost(self) -> u32 {
        match self {
            Self::Plus(_, 0) => 0,
            Self::Plus(_, -1) => 12,
            Self::Fixed(_) => 14,
            Self::Plus(..) | Self::Twice(_) => 22,
            Self::Power(_) | Self::Product(..) | Self::Sum(..) => 26,
        }
    }

    /// Every count that these fields could give.
    pub fn all(fields: &[Field]) -> Vec<Self> {
        let plain = [0, -1, 1].into_iter().flat_map(|more| fields.iter().map(move |&field| Self::Plus(field, more)));
        let pairs = fields.windows(2).flat_map(|pair| [Self::Product(pair[0], pair[1]), Self::Sum(pair[0], pair[1])]);
        let grown = fields.iter().flat_map(|&field| [Self::Twice(field), Self::Power(field)]);
        plain.chain(grown).chain(pairs).collect()
    }
}

impl Part {
    /// The counts that it and the parts in it use.
    pub fn counts(&self) -> Vec<Count> {
        match self {
            Self::Line(_, Some((_, count))) => vec![*count],
            Self::Repeat(_, rounds, body) => {
                let own = if let Rounds::Counted(count) = rounds { Some(*count) } else { None };
                own.into_iter().chain(body.iter().flat_map(Self::counts)).collect()
            }
            _ => Vec::new(),
        }
    }
}
