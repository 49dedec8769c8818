//! The cost of what a shape claims and the examples give no real evidence for.

use std::collections::BTreeSet;

use super::column::as_number;
use super::reading::{Notes, Sighting};
use super::shape::{Count, Field, Part, Rounds};
use super::stated::Stated;
use super::texts::as_code;

/// The most single values on a line.
pub(super) const MAX_SINGLES: usize = 12;

pub(super) struct Unlikeliness<'a> {
    pub whole: &'a [Part],
    pub notes: &'a Notes<'a>,
    /// How many lines each example's answer has.
    pub answer_lines: &'a [usize],
    pub stated: &'a Stated,
}

fn is_number(word: &str) -> bool {
    as_number(word).is_some()
}

impl Unlikeliness<'_> {
    /// `None` if the examples speak against the shape.
    pub fn total(&self) -> Option<u32> {
        // One value counts a second thing more rarely than its neighbour counts a first.
        let counts: Vec<Count> = self.whole.iter().flat_map(Part::counts).collect();
        let reused = (0..counts.len()).filter(|&nth| counts[..nth].contains(&counts[nth])).count();
        Some(self.of_parts(self.whole, true)? + reused as u32 + self.of_ending())
    }

    /// Whether the input ends as the statement says.
    fn of_ending(&self) -> u32 {
        let last = match self.whole.last() {
            Some(Part::Repeat(_, rounds, _)) => Some(rounds),
            _ => None,
        };
        match last {
            Some(Rounds::ToEnd) => 0,
            Some(Rounds::Sentinel(_)) => 10 * u32::from(self.stated.says_end_of_file),
            _ if self.stated.says_end_of_file => 50,
            None if self.stated.says_several_lines && self.whole.len() == 1 => 70,
            None if self.stated.says_several_cases => 25,
            _ => 0,
        }
    }

    fn of_parts(&self, parts: &[Part], is_top: bool) -> Option<u32> {
        let of_part = |part: &Part| match part {
            Part::Line(singles, list) => Some(self.of_line(singles, *list, is_top)),
            Part::Text(field) => self.of_text(*field),
            Part::Menu(field) => self.of_menu(*field),
            Part::Repeat(field, rounds, body) => {
                // A case mostly has a line of its own, such as its size, before what it repeats.
                let is_bare = matches!(body[..], [Part::Repeat(..)]);
                Some(self.of_rounds(*field, rounds, is_top) + self.of_parts(body, false)? + 8 * u32::from(is_bare))
            }
        };
        parts.iter().map(of_part).sum()
    }

    /// Whether it holds both numbers and words.
    fn is_mixed(&self, field: Field) -> bool {
        self.notes.words(field).any(is_number) && !self.notes.words(field).all(is_number)
    }

    /// Whether it holds both codes of one kind, such as `B12`, and plain words.
    fn alternates(&self, field: Field) -> bool {
        let (codes, plain): (Vec<&str>, Vec<&str>) =
            self.notes.words(field).partition(|word| word.contains(char::is_numeric));
        !plain.is_empty() && as_code(&codes).is_some()
    }

    fn of_line(&self, singles: &[Field], list: Option<(Field, Count)>, is_top: bool) -> u32 {
        let fields = singles.iter().copied().chain(list.map(|(field, _)| field));
        let mixed = 25 * fields.filter(|&field| self.is_mixed(field)).count() as u32;
        let mixed = mixed + 40 * singles.iter().filter(|&&field| self.alternates(field)).count() as u32;
        // A few words, seen once or twice, are likelier a sentence.
        let is_rare_word =
            |&field: &Field| self.notes.seen(field).len() <= 2 && !self.notes.words(field).any(is_number);
        let is_sentence = singles.len() >= 3 && singles.iter().all(is_rare_word);
        let Some((field, count)) = list else { return mixed + 10 * u32::from(is_sentence) };
        if let Count::Fixed(count) = count {
            return 3 * mixed + self.of_fixed(count);
        }
        // A short line that never changes its length matches some count by chance.
        let lengths: BTreeSet<usize> = self.notes.seen(field).iter().map(|list| list.words.len()).collect();
        let Some(&length) = lengths.first().filter(|&&length| length <= 4 && lengths.len() == 1) else { return mixed };
        let uses = self.whole.iter().flat_map(Part::counts).filter(|other| *other == count).count();
        let is_natural = singles.is_empty()
            && (count.cost() == 0 || self.stated.counts_one_less && matches!(count, Count::Plus(_, -1)))
            && length > 1
            && (uses == 1 || length > 2 && is_top);
        if is_natural { mixed } else { mixed + 10 * length as u32 + 2 }
    }

    fn of_fixed(&self, count: usize) -> u32 {
        if self.stated.numbers.contains(&count) { 0 } else { 45 }
    }

    fn of_text(&self, field: Field) -> Option<u32> {
        let lines = self.notes.seen(field);
        let numeric = lines.iter().filter(|line| line.words.iter().all(|word| is_number(word))).count();
        let cost = if numeric > 0 { 30 } else { 15 * u32::from(self.is_mixed(field)) };
        // Lines that all have their numbers in the same places are no free text.
        let kinds = |words: &[&str]| words.iter().map(|word| is_number(word)).collect::<Vec<_>>();
        let is_regular = lines.iter().all(|line| kinds(line.words) == kinds(lines[0].words));
        let regular = if is_regular && self.is_mixed(field) { 30 } else { 0 };
        (3 * numeric <= lines.len()).then_some(cost + regular)
    }

    /// A first word that decides nothing about the rest is an ordinary value.
    fn of_menu(&self, field: Field) -> Option<u32> {
        let options = self.notes.options(field);
        let is_regular = |lines: &Vec<&Sighting<'_>>| {
            lines.iter().all(|line| line.words.len() == lines[0].words.len() && line.words.len() <= MAX_SINGLES)
        };
        let lengths: BTreeSet<usize> = options.values().map(|lines| lines[0].words.len()).collect();
        let has_fractions = options.keys().any(|option| is_number(option) && option.contains('.'));
        let are_few = options.len() <= 6 && options.len() < self.notes.seen(field).len();
        (options.values().all(is_regular) && are_few && !has_fractions && lengths.len() > 1).then_some(0)
    }

    fn of_rounds(&self, field: Field, rounds: &Rounds, is_top: bool) -> u32 {
        let counts = self.notes.round_counts(field);
        let is_answered = counts.iter().zip(self.answer_lines).all(|(rounds, lines)| lines >= rounds);
        let is_always_alike = counts.iter().all(|rounds| *rounds == counts[0]);
        let is_single = counts.iter().all(|rounds| *rounds <= 1);
        match rounds {
            Rounds::Optional => 0,
            Rounds::ToEnd if self.stated.says_end_of_file => 8 * u32::from(is_single) + 8 * u32::from(!is_answered),
            Rounds::Counted(Count::Fixed(count)) => self.of_fixed(*count),
            Rounds::Counted(_) if is_single => 8,
            Rounds::Sentinel(_) if is_single && self.stated.says_several_cases => 8,
            _ if is_single => 60,
            // Lines that merely look alike are no list of cases.
            Rounds::ToEnd if is_top && !is_answered && is_always_alike => 90,
            Rounds::ToEnd if !is_answered => 25,
            Rounds::Counted(count) if count.cost() > 0 && counts.len() == 1 => 10,
            _ => 0,
        }
    }
}
