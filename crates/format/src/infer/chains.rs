//! Reading chains of comparisons, such as `1 ≤ M ≤ N ≤ 50`.

use std::sync::LazyLock;

use regex::Regex;

use super::spelling::{NUMBER, number};
use super::wording::pattern;

/// A name as a statement writes it: `N`, `a_i` or `|S|`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Name {
    /// Without its subscript.
    pub stem: String,
    /// Whether it stands for one of many.
    pub is_indexed: bool,
    pub is_length: bool,
}

/// What stands on one side of a comparison.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Number(f64),
    /// `factor * name + offset`.
    Linear {
        factor: i64,
        name: Name,
        offset: i64,
    },
    /// Any other formula.
    Other,
}

/// Terms from the least to the greatest. Several at one step are those of `A, B`, or of `min(A, B)`.
pub(super) struct Chain {
    pub steps: Vec<Vec<Term>>,
    /// For each step but the last, whether the next is strictly greater.
    pub is_strict: Vec<bool>,
}

pub(super) const NAME: &str = r"\|?\p{L}[\p{L}\d]{0,11}(?:_\(?\w{1,4}(?:[,+-]\w\b)?\)?)?(?:\[\w\])*\|?";

impl Name {
    pub fn read(written: &str) -> Self {
        let is_length = written.starts_with('|');
        let written = written.trim_matches('|');
        let (stem, index) = written.split_at(written.find(['_', '[']).unwrap_or(written.len()));
        // A copy flattens `a_i` to `ai`.
        let flattened = stem.strip_suffix(['i', 'j']).filter(|rest| rest.len() == 1 && index.is_empty());
        match flattened {
            Some(stem) => Self { stem: stem.into(), is_indexed: true, is_length },
            None if index.len() == 2 && index.ends_with(char::is_numeric) => {
                Self { stem: format!("{stem}{}", &index[1..]), is_indexed: false, is_length }
            }
            None => Self { stem: stem.into(), is_indexed: !index.is_empty(), is_length },
        }
    }

    /// What tells it from other names.
    pub fn key(&self) -> String {
        self.stem.to_lowercase()
    }

    /// Whether it could not be a word of a sentence.
    pub fn is_symbol(&self) -> bool {
        let is_short = self.stem.chars().count() == 1 || self.stem.ends_with(char::is_numeric);
        is_short || self.is_indexed || self.is_length || !self.stem.contains(char::is_lowercase)
    }
}

impl Term {
    /// The name, if it is nothing more.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Linear { factor: 1, name, offset: 0 } => Some(name),
            _ => None,
        }
    }

    fn read(text: &str) -> Self {
        static WHOLE_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^{NUMBER}$")));
        static LINEAR: LazyLock<Regex> =
            LazyLock::new(|| pattern(&format!(r"^(-)?(?:(\d{{1,3}}) ?\*? ?)?({NAME})(?: ?([-+] ?\d{{1,3}}))?$")));
        let text = text.trim();
        if WHOLE_NUMBER.is_match(text) {
            return number(text).map_or(Self::Other, Self::Number);
        }
        let Some(found) = LINEAR.captures(text) else { return Self::Other };
        let whole = |group: usize| found.get(group).and_then(|digits| digits.as_str().replace(' ', "").parse().ok());
        let sign = if found.get(1).is_some() { -1 } else { 1 };
        Self::Linear {
            factor: sign * whole(2).unwrap_or(1),
            name: Name::read(&found[3]),
            offset: whole(4).unwrap_or(0),
        }
    }
}

/// The items of a list such as `A, B and C`. The arguments of `min` count as items too.
fn items(text: &str) -> Vec<Vec<Term>> {
    static ITEM: LazyLock<Regex> = LazyLock::new(|| pattern(r"min ?\((.*)\)|(?:_\(?\w,\w\b|[^,])+"));
    let text = text.replace(" e ", ",").replace(" and ", ",");
    let terms = |found: regex::Captures<'_>| match found.get(1) {
        Some(arguments) => arguments.as_str().split(',').map(Term::read).collect(),
        None => vec![Term::read(&found[0])],
    };
    ITEM.captures_iter(&text.replace(", ", ",").trim().replace(",,", ",")).map(terms).collect()
}

static CHAIN: LazyLock<Regex> = LazyLock::new(|| {
    let atom = format!(
        r"(?:min ?\((?:[^()\n]|\([^()\n]*\))*\)|-?\d{{1,3}} ?\*? ?[A-Z]\b|-?\d{{1,3}}[a-z]\b|{NUMBER}|-?{NAME})"
    );
    let formula = format!(r"{atom}(?:\([^()\n≤<≥>]{{1,9}}\))?(?: ?[-+*/^] ?(?:{atom}|\([^()\n≤<≥>]{{1,9}}\)))*");
    let list = format!(r"{formula}(?:(?: ?, *(?:and |e )?| e | and ){formula})*");
    let source = format!(r"{list}(?: *[≤<≥>] *{list})+");
    regex::RegexBuilder::new(&source).size_limit(64 << 20).build().expect("the pattern is valid")
});

/// In the order of the text.
pub(super) fn chains(text: &str) -> Vec<Chain> {
    if !text.contains(SIGNS) {
        return Vec::new();
    }
    CHAIN.find_iter(text).flat_map(|found| split(found.as_str())).collect()
}

const SIGNS: [char; 4] = ['≤', '<', '≥', '>'];

/// One chain, or several that commas join, as in `1 ≤ N ≤ 9, 2 ≤ M ≤ 5`.
fn split(text: &str) -> Vec<Chain> {
    let is_name = |item: &Vec<Term>| item[0].name().is_some();
    let is_symbol = |item: &Vec<Term>| item[0].name().is_some_and(Name::is_symbol);
    let signs: Vec<&str> = text.matches(SIGNS).collect();
    let mut runs: Vec<(Vec<Vec<Term>>, Vec<&str>)> = vec![Default::default()];
    for (nth, side) in text.split(SIGNS).enumerate() {
        let items = items(side);
        let (Some(first), Some(last), Some((steps, own_signs))) = (items.first(), items.last(), runs.last_mut()) else {
            return Vec::new();
        };
        // Before a chain and after it, only what looks like a name is part of it.
        let symbols = items.iter().rev().take_while(|item| is_symbol(item)).count();
        let ending = if symbols == 0 { last.clone() } else { items[items.len() - symbols..].concat() };
        if nth == 0 {
            steps.push(ending);
            continue;
        }
        own_signs.push(signs[nth - 1]);
        if items.len() == 1 || nth < signs.len() && items.iter().all(is_name) {
            steps.push(items.concat());
        } else {
            steps.push(first.clone());
            runs.push((vec![ending], Vec::new()));
        }
    }
    runs.into_iter().filter_map(|(steps, signs)| ascending(steps, &signs)).collect()
}

fn ascending(mut steps: Vec<Vec<Term>>, signs: &[&str]) -> Option<Chain> {
    let rises = |sign: &&str| ["≤", "<"].contains(sign);
    let mut is_strict: Vec<bool> = signs.iter().map(|sign| ["<", ">"].contains(sign)).collect();
    if !signs.iter().any(rises) {
        steps.reverse();
        is_strict.reverse();
    } else if !signs.iter().all(rises) {
        return None;
    }
    (steps.len() > 1).then_some(Chain { steps, is_strict })
}
