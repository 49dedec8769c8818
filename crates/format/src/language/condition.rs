//! Conditions between values, such as `a < b and op == "push"`.

use serde::Serialize;

use super::cursor::{Cursor, Names, Parsed};
use super::error::SyntaxErrorKind as Error;
use super::number::{Expression, Number};

const SIGNS: [&str; 6] = ["==", "!=", "<=", ">=", "<", ">"];

#[derive(Clone, Debug, Serialize)]
pub(super) struct Condition {
    /// It holds when all the comparisons of any one list do.
    alternatives: Vec<Vec<(Expression, &'static str, Expression)>>,
    /// As it is written, for messages.
    pub source: String,
}

impl Condition {
    pub fn parse(line: &mut Cursor<'_>, names: &Names) -> Parsed<Self> {
        let (start, mut alternatives, mut all) = (line.spaces().at, Vec::new(), Vec::new());
        loop {
            all.extend(comparisons(line, names)?);
            if !line.keyword("and") {
                alternatives.push(std::mem::take(&mut all));
                if !line.keyword("or") {
                    return Ok(Self { alternatives, source: line.text[start..line.at].trim_end().into() });
                }
            }
        }
    }

    /// `None` if a side cannot be worked out.
    pub fn holds(&self, values: &[Number]) -> Option<bool> {
        let compare = |(left, sign, right): &(Expression, &str, Expression)| {
            let (left, right) = (left.value(values)?, right.value(values)?);
            let places = left.places.max(right.places);
            let order = left.floor(places)?.cmp(&right.floor(places)?);
            Some(match *sign {
                "==" => order.is_eq(),
                "!=" => order.is_ne(),
                "<=" => order.is_le(),
                ">=" => order.is_ge(),
                "<" => order.is_lt(),
                _ => order.is_gt(),
            })
        };
        let all = |list: &Vec<_>| list.iter().try_fold(true, |holds, comparison| Some(holds && compare(comparison)?));
        self.alternatives.iter().try_fold(false, |holds, list| Some(holds || all(list)?))
    }
}

/// One comparison, or a chain such as `a < b < c`.
fn comparisons(line: &mut Cursor<'_>, names: &Names) -> Parsed<Vec<(Expression, &'static str, Expression)>> {
    let mut ahead = *line.spaces();
    if let Some(choice) = names
        .find(ahead.word())
        .filter(|&index| names.variables[index].places.is_none() && !names.variables[index].words.is_empty())
    {
        *line = ahead;
        let sign = SIGNS[..2].iter().find(|sign| line.spaces().eat(sign)).ok_or(line.error(Error::Expected("==")))?;
        let at_word = *line.spaces();
        let word = if line.eat("\"") { line.delimited("\"")? } else { line.word().into() };
        let position = names.variables[choice]
            .words
            .iter()
            .position(|known| *known == word)
            .ok_or(at_word.error(Error::Misplaced(word)))?;
        return Ok(vec![(Expression::Variable(choice), sign, Expression::whole(position as i128))]);
    }
    let (mut left, mut chain) = (line.expression(names, true)?, Vec::new());
    while let Some(sign) = SIGNS.into_iter().find(|sign| line.spaces().eat(sign)) {
        let right = line.expression(names, true)?;
        chain.push((std::mem::replace(&mut left, right.clone()), sign, right));
    }
    if chain.is_empty() { Err(line.error(Error::Expected("=="))) } else { Ok(chain) }
}
