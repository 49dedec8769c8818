//! What the values of one argument have in common in all the tests. New values keep to that.

use gabarito_format::Rng;

use crate::python_values::Literal;

/// A new list or text has no more items than this.
const MAX_LENGTH: usize = 8;
/// Texts of this many lengths are taken for any text of their letters, and not for a choice of words.
const LENGTHS_OF_FREE_TEXT: usize = 4;

pub(super) enum Shape {
    Integer {
        low: i128,
        high: i128,
    },
    Text {
        letters: Vec<char>,
    },
    /// Tuples of one length.
    Record(Vec<Shape>),
    List {
        brackets: Vec<char>,
        item: Box<Shape>,
        is_sorted: bool,
        is_distinct: bool,
    },
    /// One of these.
    Choice(Vec<Literal>),
}

impl Shape {
    pub fn of(values: &[&Literal]) -> Self {
        let choice = || Self::Choice(values.iter().map(|&value| value.clone()).collect());
        Self::of_integers(values)
            .or_else(|| Self::of_texts(values))
            .or_else(|| Self::of_sequences(values))
            .unwrap_or_else(choice)
    }

    fn of_integers(values: &[&Literal]) -> Option<Self> {
        let number =
            |value: &&Literal| if let Literal::Integer(number) = value { i64::try_from(*number).ok() } else { None };
        let numbers: Vec<i64> = values.iter().map(number).collect::<Option<_>>()?;
        Some(Self::Integer {
            low: (*numbers.iter().min()?).min(0).into(),
            high: (*numbers.iter().max()?).max(0).into(),
        })
    }

    fn of_texts(values: &[&Literal]) -> Option<Self> {
        let texts: Vec<&String> = values
            .iter()
            .map(|value| if let Literal::Text(text) = value { Some(text) } else { None })
            .collect::<Option<_>>()?;
        let letters = distinct(texts.iter().flat_map(|text| text.chars()));
        let is_free = distinct(texts.iter().map(|text| text.len())).len() >= LENGTHS_OF_FREE_TEXT;
        (is_free && letters.iter().all(|letter| letter.is_alphabetic())).then_some(Self::Text { letters })
    }

    fn of_sequences(values: &[&Literal]) -> Option<Self> {
        let mut brackets = Vec::new();
        let mut lists: Vec<&[Literal]> = Vec::new();
        for value in values {
            let Literal::Items(bracket @ ('(' | '['), items) = value else { return None };
            brackets.push(*bracket);
            lists.push(items);
        }
        let brackets = distinct(brackets.into_iter());
        if let [length] = distinct(lists.iter().map(|list| list.len()))[..] {
            let field = |at: usize| Self::of(&Vec::from_iter(lists.iter().map(|list| &list[at])));
            // Lists of one length may be rows of a matrix, whose other sides would have to change with them.
            return (brackets == ['(']).then(|| Self::Record((0..length).map(field).collect()));
        }
        let items: Vec<&Literal> = lists.iter().copied().flatten().collect();
        if items.is_empty() || items.iter().any(|item| matches!(item, Literal::Items('[', _))) {
            return None;
        }
        Some(Self::List {
            brackets,
            item: Box::new(Self::of(&items)),
            is_sorted: lists.iter().all(|list| list.is_sorted()),
            is_distinct: lists.iter().all(|list| are_distinct(list)),
        })
    }

    pub fn accepts(&self, value: &Literal) -> bool {
        match (self, value) {
            (Self::Integer { low, high }, Literal::Integer(number)) => (low..=high).contains(&number),
            (Self::Text { letters }, Literal::Text(text)) => text.chars().all(|letter| letters.contains(&letter)),
            (Self::Record(fields), Literal::Items('(', items)) => {
                fields.len() == items.len() && fields.iter().zip(items).all(|(field, item)| field.accepts(item))
            }
            (Self::List { brackets, item, is_sorted, is_distinct }, Literal::Items(bracket, items)) => {
                let is_in_order = (!is_sorted || items.is_sorted()) && (!is_distinct || are_distinct(items));
                brackets.contains(bracket) && is_in_order && items.iter().all(|own| item.accepts(own))
            }
            (Self::Choice(values), _) => values.contains(value),
            _ => false,
        }
    }

    /// `size` is from 0 to 1. Small values repeat, which is where functions break.
    pub fn generate(&self, rng: &mut Rng, size: f64) -> Literal {
        let most = 2 + (size * (MAX_LENGTH - 2) as f64) as usize;
        match self {
            Self::Integer { low, high } if size < 0.7 => Literal::Integer(rng.between((*low).max(-3), (*high).min(6))),
            Self::Integer { low, high } => Literal::Integer(rng.between(*low, *high)),
            Self::Text { letters } => Literal::Text((0..rng.index(most + 1)).map(|_| rng.pick(letters)).collect()),
            Self::Record(fields) => Literal::Items('(', fields.iter().map(|field| field.generate(rng, size)).collect()),
            Self::List { brackets, item, is_sorted, is_distinct } => {
                let mut items: Vec<Literal> = Vec::new();
                for _ in 0..rng.index(most + 1) {
                    items.extend(Some(item.generate(rng, size)).filter(|new| !is_distinct || !items.contains(new)));
                }
                if *is_sorted {
                    items.sort();
                }
                Literal::Items(rng.pick(brackets), items)
            }
            Self::Choice(values) => rng.pick(values),
        }
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    std::collections::BTreeSet::from_iter(items).into_iter().collect()
}

fn are_distinct(items: &[Literal]) -> bool {
    distinct(items.iter()).len() == items.len()
}
