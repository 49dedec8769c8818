//! Holding examples against a shape, and noting what each field held.

use std::collections::BTreeMap;

use super::shape::{Field, Part, Rounds};
use super::texts::skeleton;

/// The words of each line that is not blank.
pub(super) type Lines<'a> = Vec<Vec<&'a str>>;

pub(super) fn split(text: &str) -> Lines<'_> {
    text.lines()
        .map(|line| line.split_ascii_whitespace().collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
        .collect()
}

/// The words of a field in one line.
pub(super) struct Sighting<'a> {
    pub words: &'a [&'a str],
    /// The whole numbers read so far, by field.
    pub values: Vec<Option<i64>>,
    /// The same for all the rounds of one repeat.
    pub group: usize,
}

#[derive(Default)]
pub(super) struct Notes<'a> {
    pub sightings: BTreeMap<Field, Vec<Sighting<'a>>>,
    /// For each repeat, the first line of each round and the line after the last, each time that it ran.
    pub rounds: BTreeMap<Field, Vec<Vec<usize>>>,
    groups: usize,
}

#[derive(Clone)]
pub(super) struct Reader<'a> {
    pub lines: &'a [Vec<&'a str>],
    pub next: usize,
    pub values: Vec<Option<i64>>,
}

impl<'a> Reader<'a> {
    pub fn new(lines: &'a [Vec<&'a str>]) -> Self {
        Self { lines, next: 0, values: Vec::new() }
    }

    pub fn is_done(&self) -> bool {
        self.next == self.lines.len()
    }

    pub fn read(&mut self, parts: &[Part], notes: &mut Option<&mut Notes<'a>>, group: usize) -> Option<()> {
        parts.iter().try_for_each(|part| self.part(part, notes, group))
    }

    fn is_next_like(&self, like: &str) -> bool {
        self.lines.get(self.next).is_some_and(|words| words.len() == 1 && skeleton(words[0]) == like)
    }

    fn line(&mut self) -> Option<&'a [&'a str]> {
        self.next += 1;
        self.lines.get(self.next - 1).map(Vec::as_slice)
    }

    fn part(&mut self, part: &Part, notes: &mut Option<&mut Notes<'a>>, group: usize) -> Option<()> {
        let mut note = |field: Field, words: &'a [&'a str], values: &[Option<i64>]| {
            if let Some(notes) = notes {
                notes.sightings.entry(field).or_default().push(Sighting { words, values: values.to_vec(), group });
            }
        };
        match part {
            // An empty list is a blank line, and those were dropped.
            Part::Line(singles, Some((_, count))) if singles.is_empty() && count.value(&self.values)? == 0 => {}
            Part::Line(singles, list) => {
                let (first, rest) = self.line()?.split_at_checked(singles.len())?;
                for (nth, &field) in singles.iter().enumerate() {
                    self.values.resize(self.values.len().max(field + 1), None);
                    self.values[field] = first[nth].parse().ok();
                    note(field, &first[nth..=nth], &self.values);
                }
                (rest.len() == list.map_or(Some(0), |(_, count)| count.value(&self.values))?).then_some(())?;
                list.iter().for_each(|(field, _)| note(*field, rest, &self.values));
            }
            Part::Text(field) | Part::Menu(field) => note(*field, self.line()?, &self.values),
            Part::Repeat(field, rounds, body) => {
                let group = notes.as_mut().map_or(0, |notes| {
                    notes.groups += 1;
                    notes.groups
                });
                let count = if let Rounds::Counted(count) = rounds { count.value(&self.values)? } else { usize::MAX };
                let mut starts = vec![self.next];
                while starts.len() <= count {
                    match rounds {
                        Rounds::ToEnd | Rounds::Optional if self.is_done() => break,
                        Rounds::Optional if starts.len() > 1 => break,
                        Rounds::WhileLike(like) if !self.is_next_like(like) => break,
                        Rounds::Sentinel(last) if *self.lines.get(self.next)? == *last => {
                            self.next += 1;
                            break;
                        }
                        _ => self.read(body, notes, group)?,
                    }
                    (starts.last() != Some(&self.next)).then_some(())?;
                    starts.push(self.next);
                }
                notes.iter_mut().for_each(|notes| notes.rounds.entry(*field).or_default().push(starts.clone()));
            }
        }
        Some(())
    }
}

impl<'a> Notes<'a> {
    /// `None` unless every example has the shape.
    pub fn of(parts: &[Part], examples: &'a [Lines<'a>]) -> Option<Self> {
        let mut notes = Self::default();
        for lines in examples {
            let mut reader = Reader::new(lines);
            notes.groups += 1;
            let group = notes.groups;
            reader.read(parts, &mut Some(&mut notes), group).filter(|()| reader.is_done())?;
        }
        Some(notes)
    }

    pub fn seen(&self, field: Field) -> &[Sighting<'a>] {
        self.sightings.get(&field).map_or(&[], Vec::as_slice)
    }

    pub fn words(&self, field: Field) -> impl Iterator<Item = &'a str> {
        self.seen(field).iter().flat_map(|sighting| sighting.words.iter().copied())
    }

    /// How many rounds the repeat had, each time.
    pub fn round_counts(&self, repeat: Field) -> Vec<usize> {
        self.rounds.get(&repeat).into_iter().flatten().map(|starts| starts.len() - 1).collect()
    }

    /// A menu's lines, by their first word.
    pub fn options(&self, menu: Field) -> BTreeMap<&'a str, Vec<&Sighting<'a>>> {
        let mut options: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        self.seen(menu).iter().for_each(|line| options.entry(line.words[0]).or_default().push(line));
        options
    }
}
