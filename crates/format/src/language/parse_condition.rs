//! Reading a condition.

use super::condition::Condition;
use super::cursor::{Cursor, Names, Parsed};
use super::error::SyntaxErrorKind as Error;
use super::number::Expression;

const SIGNS: [&str; 6] = ["==", "!=", "<=", ">=", "<", ">"];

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
