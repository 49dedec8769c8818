//! Reading a regular expression whose counts can use earlier values.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::cursor::{Cursor, Names};
use super::error::SyntaxErrorKind as Error;
use super::number::Expression;
use super::pattern::Pattern;

/// While the library parses, a count in braces stands as this number plus its index.
const PLACEHOLDER: u32 = 1 << 30;

impl Pattern {
    pub fn parse(source: &str, names: &mut Names) -> Result<Self, Error> {
        let (mut cursor, mut plain, mut counts) = (Cursor::new(0, source), String::new(), Vec::new());
        let mut in_class = false;
        while let Some(next) = cursor.rest().chars().next() {
            cursor.at += next.len_utf8();
            plain.push(next);
            match next {
                '\\' => {
                    let escaped = cursor.rest().chars().next().ok_or(Error::BadPattern)?;
                    cursor.at += escaped.len_utf8();
                    plain.push(escaped);
                }
                '[' | ']' => in_class = next == '[',
                '{' if !in_class => {
                    let count = |cursor: &mut Cursor<'_>| cursor.expression(names, true).map_err(|error| error.kind);
                    let least = count(&mut cursor)?;
                    let has_comma = cursor.eat(",");
                    let most = if !has_comma {
                        Some(least.clone())
                    } else if cursor.rest().starts_with('}') {
                        None
                    } else {
                        Some(count(&mut cursor)?)
                    };
                    names.mark_sizes(most.as_ref().unwrap_or(&least))?;
                    // Two different numbers, or the library would fold some repeats away.
                    plain += &format!("0,{}", PLACEHOLDER + counts.len() as u32);
                    counts.push((least, most));
                }
                _ => {}
            }
        }
        let parsed =
            regex_syntax::ParserBuilder::new().nest_limit(24).build().parse(&plain).map_err(|_| Error::BadPattern)?;
        Self::convert(&parsed, &counts).ok_or(Error::BadPattern)
    }

    fn convert(parsed: &Hir, counts: &[(Expression, Option<Expression>)]) -> Option<Self> {
        let all = |parts: &[Hir]| parts.iter().map(|part| Self::convert(part, counts)).collect::<Option<Vec<_>>>();
        Some(match parsed.kind() {
            HirKind::Empty | HirKind::Look(Look::Start | Look::End) => Self::Sequence(Vec::new()),
            HirKind::Literal(text) => Self::Sequence(
                std::str::from_utf8(&text.0).ok()?.chars().map(|one| Self::Class(vec![(one, one)])).collect(),
            ),
            HirKind::Class(Class::Unicode(class)) => {
                // `.`, `\w` and `[^x]` mean their printable ASCII: a judge would not send the rest.
                let is_wide = class.iter().map(|range| range.len()).sum::<usize>() > 500;
                let (low, high) = if is_wide { (' ', '~') } else { (' ', char::MAX) };
                let ranges = class.iter().map(|range| (range.start().max(low), range.end().min(high)));
                Self::Class(
                    Some(ranges.filter(|(start, end)| start <= end).collect::<Vec<_>>())
                        .filter(|ranges| !ranges.is_empty())?,
                )
            }
            HirKind::Repetition(repeat) => {
                let (least, most) = match repeat.max.and_then(|most| most.checked_sub(PLACEHOLDER)) {
                    Some(index) => counts.get(index as usize)?.clone(),
                    None => {
                        (Expression::whole(repeat.min.into()), repeat.max.map(|most| Expression::whole(most.into())))
                    }
                };
                Self::Repeat(Box::new(Self::convert(&repeat.sub, counts)?), least, most)
            }
            HirKind::Capture(group) => Self::convert(&group.sub, counts)?,
            HirKind::Concat(parts) => Self::Sequence(all(parts)?),
            HirKind::Alternation(parts) => Self::Either(all(parts)?),
            HirKind::Class(Class::Bytes(_)) | HirKind::Look(_) => return None,
        })
    }
}
