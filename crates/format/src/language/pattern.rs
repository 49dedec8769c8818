//! Regular expressions whose counts can use earlier values, as in `[.#]{columns}`.

use regex_syntax::hir::{Class, Hir, HirKind, Look};
use serde::Serialize;

use super::SyntaxErrorKind as Error;
use super::cursor::{Cursor, Names};
use super::number::{Expression, Number};
use crate::Dice;

#[derive(Clone, Debug, Serialize)]
pub(super) enum Pattern {
    /// One character from these ranges.
    Class(Vec<(char, char)>),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Repeat(Box<Pattern>, Expression, Option<Expression>),
}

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

    /// Whether it matches all of `text`; `None` when `steps` runs out or a count has no value.
    pub fn matches(&self, text: &str, variables: &[Number], steps: &mut usize) -> Option<bool> {
        let text: Vec<char> = text.chars().collect();
        Some(self.ends(&text, vec![0], variables, steps)?.last() == Some(&text.len()))
    }

    /// Every place where a match can end, from any of `starts`. Both lists are sorted.
    fn ends(
        &self,
        text: &[char],
        mut starts: Vec<usize>,
        variables: &[Number],
        steps: &mut usize,
    ) -> Option<Vec<usize>> {
        *steps = steps.checked_sub(starts.len() + 1)?;
        let mut ends = Vec::new();
        match self {
            Self::Class(ranges) => {
                starts.retain(|&at| {
                    text.get(at).is_some_and(|found| ranges.iter().any(|(low, high)| (low..=high).contains(&found)))
                });
                starts.iter_mut().for_each(|at| *at += 1);
                return Some(starts);
            }
            Self::Sequence(parts) => {
                return parts.iter().try_fold(starts, |starts, part| part.ends(text, starts, variables, steps));
            }
            Self::Either(parts) => {
                for part in parts {
                    ends.extend(part.ends(text, starts.clone(), variables, steps)?);
                }
            }
            Self::Repeat(part, least, most) => {
                let (least, most) =
                    (least.count(variables)?, most.as_ref().map_or(Some(usize::MAX), |most| most.count(variables))?);
                let mut reached = std::collections::HashSet::new();
                for round in 0..=most {
                    if round >= least {
                        // A place reached in fewer rounds has at least as many left.
                        starts.retain(|&at| reached.insert(at));
                        ends.extend_from_slice(&starts);
                    }
                    if starts.is_empty() || round == most {
                        break;
                    }
                    starts = part.ends(text, starts, variables, steps)?;
                }
            }
        }
        ends.sort_unstable();
        ends.dedup();
        Some(ends)
    }

    /// Appends a match to `text`; `None` when `steps` runs out or a count has no value.
    pub fn generate(
        &self,
        text: &mut String,
        style: Style,
        variables: &[Number],
        dice: &mut Dice,
        steps: &mut usize,
    ) -> Option<()> {
        *steps = steps.checked_sub(1)?;
        match self {
            Self::Class(ranges) => {
                let all = || ranges.iter().flat_map(|&(low, high)| low..=high);
                let size: usize = ranges.iter().map(|&(low, high)| high as usize - low as usize + 1).sum();
                text.extend(all().nth(dice.index(size.min(style.alphabet))));
            }
            Self::Sequence(parts) => {
                parts.iter().try_for_each(|part| part.generate(text, style, variables, dice, steps))?
            }
            Self::Either(parts) => parts[dice.index(parts.len())].generate(text, style, variables, dice, steps)?,
            Self::Repeat(part, least, most) => {
                let least = least.count(variables)?;
                let most = most.as_ref().map_or(Some(least.saturating_add(12)), |most| most.count(variables))?;
                let most = most.min(least.saturating_add(style.stretch));
                let rounds = if style.is_longest || dice.one_in(4) { most } else { dice.size(least, most) };
                (0..rounds).try_for_each(|_| part.generate(text, style, variables, dice, steps))?;
            }
        }
        Some(())
    }
}

/// How words are made for one input.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Only the first so many characters of each class are used, which makes ties.
    pub alphabet: usize,
    /// How far past its least a repeat may go.
    pub stretch: usize,
    pub is_longest: bool,
}
