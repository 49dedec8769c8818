//! Python's values, as they are written.

use std::fmt;

use gabarito_runner::regex;

/// Deeper nesting is not read.
const MAX_DEPTH: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Literal {
    Integer(i128),
    /// What is between the quotes, with its escapes but for those of quotes.
    Text(String),
    /// A float, a huge integer, `True`, `False` or `None`.
    Other(String),
    /// With its opening bracket. A dictionary's items are pairs.
    Items(char, Vec<Literal>),
    Pair(Box<[Literal; 2]>),
}

type Tokens<'t> = std::iter::Peekable<std::vec::IntoIter<&'t str>>;

impl Literal {
    pub fn parse(text: &str) -> Option<Self> {
        let token = regex!(r#"'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|set\(\)|[-+\w.]+|\S"#);
        let mut tokens = Vec::from_iter(token.find_iter(text).map(|token| token.as_str())).into_iter().peekable();
        Self::read(&mut tokens, 0).filter(|_| tokens.peek().is_none())
    }

    fn read(tokens: &mut Tokens<'_>, depth: usize) -> Option<Self> {
        let token = tokens.next().filter(|_| depth < MAX_DEPTH)?;
        match token {
            "(" | "[" | "{" => Self::read_items(token.chars().next()?, tokens, depth),
            "True" | "False" | "None" | "set()" => Some(Self::Other(token.into())),
            _ if token.len() > 1 && token.starts_with(['\'', '"']) => {
                Some(Self::Text(token[1..token.len() - 1].replace("\\'", "'").replace("\\\"", "\"")))
            }
            _ => token
                .parse()
                .map(Self::Integer)
                .ok()
                .or_else(|| token.parse::<f64>().ok().map(|_| Self::Other(token.into()))),
        }
    }

    fn read_items(bracket: char, tokens: &mut Tokens<'_>, depth: usize) -> Option<Self> {
        let end = closing(bracket);
        let mut items = Vec::new();
        let mut has_comma = true;
        while tokens.next_if_eq(&end).is_none() {
            let mut item = Self::read(tokens, depth + 1).filter(|_| has_comma)?;
            if tokens.next_if_eq(&":").is_some() {
                item = Self::Pair(Box::new([item, Self::read(tokens, depth + 1)?]));
            }
            items.push(item);
            has_comma = tokens.next_if_eq(&",").is_some();
        }
        if bracket == '(' && items.len() == 1 && !has_comma {
            return items.pop();
        }
        Some(Self::Items(bracket, items))
    }

    /// Values that are one step simpler, the simplest first.
    pub fn simpler(&self) -> Vec<Self> {
        match self {
            &Self::Integer(number) => {
                let nearer = [0, 1, number / 2, number - number.signum()];
                nearer
                    .into_iter()
                    .filter(|other| other.unsigned_abs() < number.unsigned_abs())
                    .map(Self::Integer)
                    .collect()
            }
            Self::Text(text) => {
                let letters: Vec<char> = text.chars().collect();
                shorter(&letters).into_iter().map(|letters| Self::Text(letters.into_iter().collect())).collect()
            }
            Self::Items(bracket, items) => {
                let with_item = |at: usize, item| [&items[..at], &[item], &items[at + 1..]].concat();
                let changed = (0..items.len())
                    .flat_map(|at| items[at].simpler().into_iter().map(move |item| with_item(at, item)));
                shorter(items).into_iter().chain(changed).map(|items| Self::Items(*bracket, items)).collect()
            }
            Self::Other(_) | Self::Pair(_) => Vec::new(),
        }
    }
}

/// Nothing, each half, and all but each one.
fn shorter<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let (first, second) = items.split_at(items.len() / 2);
    let all_but = (0..items.len()).map(|at| [&items[..at], &items[at + 1..]].concat());
    let parts = [Vec::new(), first.to_vec(), second.to_vec()].into_iter().chain(all_but);
    parts.filter(|part| part.len() < items.len()).collect()
}

fn closing(bracket: char) -> &'static str {
    match bracket {
        '(' => ")",
        '[' => "]",
        _ => "}",
    }
}

/// With commas between them.
pub(crate) fn listed(items: &[Literal]) -> String {
    Vec::from_iter(items.iter().map(Literal::to_string)).join(", ")
}

impl fmt::Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(out, "{number}"),
            Self::Text(text) => write!(out, "'{}'", text.replace('\'', "\\'")),
            Self::Other(text) => write!(out, "{text}"),
            Self::Items('(', items) if items.len() == 1 => write!(out, "({},)", items[0]),
            Self::Items(bracket, items) => write!(out, "{bracket}{}{}", listed(items), closing(*bracket)),
            Self::Pair(pair) => write!(out, "{}: {}", pair[0], pair[1]),
        }
    }
}

#[test]
fn values_are_written_as_python_writes_them() {
    for text in ["(1,)", "()", "[(-2, 'a b'), {'k': [1.5, None]}]", r"'it\'s'", "{1, 2}"] {
        assert_eq!(Literal::parse(text).unwrap().to_string(), text);
    }
    for text in ["", "[1 2]", "f(1)", "[1", "1, 2", "x", "'"] {
        assert_eq!(Literal::parse(text), None, "{text}");
    }
}
