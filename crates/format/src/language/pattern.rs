//! Regular expressions whose counts can use earlier values, as in `[.#]{columns}`.

use serde::Serialize;

use super::number::{Expression, Number};
use crate::Rng;

#[derive(Clone, Debug, Serialize)]
pub(super) enum Pattern {
    /// One character from these ranges.
    Class(Vec<(char, char)>),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Repeat(Box<Pattern>, Expression, Option<Expression>),
}

impl Pattern {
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
        rng: &mut Rng,
        steps: &mut usize,
    ) -> Option<()> {
        *steps = steps.checked_sub(1)?;
        match self {
            Self::Class(ranges) => {
                let all = || ranges.iter().flat_map(|&(low, high)| low..=high);
                let size: usize = ranges.iter().map(|&(low, high)| high as usize - low as usize + 1).sum();
                text.extend(all().nth(rng.index(size.min(style.alphabet))));
            }
            Self::Sequence(parts) => {
                parts.iter().try_for_each(|part| part.generate(text, style, variables, rng, steps))?
            }
            Self::Either(parts) => parts[rng.index(parts.len())].generate(text, style, variables, rng, steps)?,
            Self::Repeat(part, least, most) => {
                let least = least.count(variables)?;
                let most = most.as_ref().map_or(Some(least.saturating_add(12)), |most| most.count(variables))?;
                let most = most.min(least.saturating_add(style.stretch));
                let rounds = if style.is_longest || rng.one_in(4) { most } else { rng.size(least, most) };
                (0..rounds).try_for_each(|_| part.generate(text, style, variables, rng, steps))?;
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
