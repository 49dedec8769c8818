//! Parsing the values that make up one line.

use super::cursor::{Cursor, Names, Parsed};
use super::error::SyntaxErrorKind as Error;
use super::number::{Expression, MOST_PLACES};
use super::pattern::Pattern;
use super::tree::{Domain, Item, Kind, Repeat, Scope, Statement, Until, Variable};

const KEYWORDS: [&str; 12] = [
    "or",
    "either",
    "repeat",
    "until",
    "distinct",
    "everywhere",
    "sorted",
    "permutation",
    "decimals",
    "length",
    "min",
    "max",
];

/// A line of values, or a grid: `[rows][columns] VALUE` is short for a repeat of a list.
pub(super) fn line(mut line: Cursor<'_>, names: &mut Names) -> Parsed<Kind> {
    let mut ahead = line;
    label(&mut ahead);
    if let Some(rows) = count(&mut ahead, names)?.filter(|_| ahead.rest().starts_with('[')) {
        let body = vec![Statement { line: line.line, kind: Kind::Line(items(&mut ahead, names)?) }];
        return Ok(Kind::Repeat(Repeat {
            most: Some(rows.clone()),
            least: rows,
            until: Until::Count,
            distinct: false,
            index: None,
            body,
        }));
    }
    items(&mut line, names).map(Kind::Line)
}

pub(super) fn items(line: &mut Cursor<'_>, names: &mut Names) -> Parsed<Vec<Item>> {
    let mut items = Vec::new();
    while !line.is_done() {
        items.push(item(line, names)?);
    }
    Ok(items)
}

fn label<'a>(line: &mut Cursor<'a>) -> Option<&'a str> {
    let mut ahead = *line;
    let name = ahead.word();
    (name.starts_with(|first: char| !first.is_ascii_digit()) && ahead.eat(":")).then(|| {
        *line = *ahead.spaces();
        name
    })
}

fn count(line: &mut Cursor<'_>, names: &mut Names) -> Parsed<Option<Expression>> {
    if !line.eat("[") {
        return Ok(None);
    }
    let count = line.expression(names, true)?;
    names.mark_sizes(&count).map_err(|kind| line.error(kind))?;
    line.expect("]").map(|()| Some(count))
}

fn item(line: &mut Cursor<'_>, names: &mut Names) -> Parsed<Item> {
    let start = *line;
    let name = label(line).unwrap_or_default();
    if !name.is_empty() && (KEYWORDS.contains(&name) || names.find(name).is_some()) {
        return Err(start.error(Error::NameTaken(name.into())));
    }
    let count = count(line, names)?;
    let (mut domain, mut distinct, mut sorted) = match &count {
        Some(count) if line.keyword("permutation") => (
            Domain::Range { low: Expression::whole(1), high: count.clone(), places: 0, allows_fewer: false },
            Some(Scope::Here),
            false,
        ),
        _ => (domain(line.spaces(), names)?, None, false),
    };
    if !line.rest().is_empty() && !line.rest().starts_with(char::is_whitespace) {
        return Err(line.error(Error::Misplaced(line.rest().split_whitespace().next().unwrap_or_default().into())));
    }
    loop {
        let mut ahead = *line;
        let (at_word, word) = (*ahead.spaces(), ahead.word());
        match (word, &mut domain) {
            _ if ahead.rest().starts_with(['|', ':']) => break,
            ("distinct", _) => {
                distinct = Some(if ahead.keyword("everywhere") { Scope::Everywhere } else { Scope::Here })
            }
            ("sorted", domain) if count.is_some() || matches!(domain, Domain::Range { .. }) => sorted = true,
            ("decimals", Domain::Range { places, allows_fewer, .. }) => {
                *allows_fewer = ahead.spaces().eat("<=");
                let typed = ahead.spaces().word().parse().ok().filter(|&places| places <= MOST_PLACES);
                *places = typed.ok_or(ahead.error(Error::ExpectedNumber))?;
            }
            ("length", Domain::Pattern { length, .. }) => {
                let least = ahead.spaces().expression(names, false)?;
                let most = if ahead.eat("..") { ahead.expression(names, false)? } else { least.clone() };
                names.mark_sizes(&most).map_err(|kind| at_word.error(kind))?;
                *length = Some((least, most));
            }
            _ if KEYWORDS[..10].contains(&word) => return Err(at_word.error(Error::Misplaced(word.into()))),
            _ => break,
        }
        *line = ahead;
    }
    let variable = names.variables.len();
    names.variables.push(Variable {
        name: name.into(),
        places: domain.places().filter(|_| count.is_none()),
        words: if let (Domain::Choice(words), None) = (&domain, &count) { words.clone() } else { Vec::new() },
        is_text: matches!(domain, Domain::Pattern { .. }) && count.is_none(),
        ..Variable::default()
    });
    names.in_scope.extend((!name.is_empty()).then_some(variable));
    Ok(Item { variable, count, domain, distinct, sorted, source: start.text[start.at..line.at].to_owned() })
}

fn domain(line: &mut Cursor<'_>, names: &mut Names) -> Parsed<Domain> {
    let start = *line;
    if line.eat("/") {
        let pattern = Pattern::parse(&line.delimited("/")?, names).map_err(|kind| start.error(kind))?;
        return Ok(Domain::Pattern { pattern, length: None });
    }
    let first_word = start.rest().split(char::is_whitespace).next().unwrap_or_default();
    if !first_word.starts_with('"')
        && (first_word.contains("..") || first_word.contains('('))
        && !first_word.contains('|')
    {
        let low = line.expression(names, false)?;
        if line.rest().starts_with(',') {
            return Err(line.error(Error::NumberSpelling));
        }
        line.expect("..")?;
        let high = line.spaces().expression(names, false)?;
        let places = names.places(&low).max(names.places(&high));
        return Ok(Domain::Range { low, high, places, allows_fewer: false });
    }
    let mut words = Vec::new();
    loop {
        let is_quoted = line.eat("\"");
        let word = if is_quoted {
            line.delimited("\"")?
        } else {
            line.take_while(|found| found != '|' && !found.is_whitespace()).to_owned()
        };
        let mut ahead = *line;
        let goes_on = ahead.spaces().eat("|");
        // One bare word is more often a slip than a text that never varies.
        let is_alone = words.is_empty() && !goes_on && word.parse::<i64>().is_err();
        if !is_quoted && (word.is_empty() || is_alone) {
            return Err(start.error(Error::ExpectedValue));
        }
        words.push(word);
        if !goes_on {
            return Ok(Domain::Choice(words));
        }
        *line = *ahead.spaces();
    }
}
