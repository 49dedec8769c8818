//! Finding the simplest shape that all the examples have.
//!
//! Shapes are proposed from the longest example, cheapest first, and held against the others. A shape
//! costs about 10 for each thing that it takes to describe, and more for what looks like chance.

use super::reading::{Lines, Notes, Reader};
use super::shape::{Count, Field, Part, Rounds};
use super::wording;

const MOST_SINGLES: usize = 12;
/// Proposals, over the whole search.
const MOST_WORK: usize = 150_000;

struct Search<'a> {
    examples: &'a [Lines<'a>],
    /// How many lines each example's answer has.
    answer_lines: &'a [usize],
    /// Whether the statement counts something as "N-1".
    counts_one_less: bool,
    /// Whether it hints that the leading example's last line is what ends an input.
    names_last_line: bool,
    work: usize,
    /// Nothing that costs this much is of use.
    ceiling: u32,
    best: Option<Vec<Part>>,
}

/// Some parts, and what reading them from the leading example came to.
#[derive(Clone)]
struct Partial<'a> {
    parts: Vec<Part>,
    reader: Reader<'a>,
    /// The single values that later parts may use as counts.
    scope: Vec<Field>,
    fields: usize,
    cost: u32,
}

pub(super) fn simplest<'a>(examples: &'a [Lines<'a>], answer_lines: &'a [usize], statement: &str) -> Option<Vec<Part>> {
    let lead = examples.iter().max_by_key(|lines| lines.iter().map(Vec::len).sum::<usize>())?;
    let start = Partial { parts: Vec::new(), reader: Reader::new(lead), scope: Vec::new(), fields: 0, cost: 0 };
    let counts_one_less = wording::counts_one_less(statement);
    let names_last_line = lead.last().is_some_and(|last| last.len() == 1 && wording::may_stop_at(statement, last[0]));
    let mut search =
        Search { examples, answer_lines, counts_one_less, names_last_line, work: 0, ceiling: 0, best: None };
    for ceiling in [50, 80, 110, 150, 200, 280] {
        search.ceiling = ceiling;
        search.extend(&start);
        if search.best.is_some() {
            break;
        }
    }
    search.best
}

fn is_number(word: &str) -> bool {
    word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit()) && word.parse::<f64>().is_ok()
}

impl<'a> Search<'a> {
    fn extend(&mut self, partial: &Partial<'a>) {
        if partial.reader.is_done() {
            let doubt = Notes::of(&partial.parts, self.examples)
                .and_then(|notes| self.doubt(&partial.parts, &partial.parts, &notes));
            if let Some(cost) = doubt.map(|doubt| partial.cost + doubt).filter(|cost| *cost < self.ceiling) {
                (self.ceiling, self.best) = (cost, Some(partial.parts.clone()));
            }
            return;
        }
        for next in self.steps(partial, 0) {
            if next.cost < self.ceiling
                && self.examples.iter().all(|lines| Reader::new(lines).read(&next.parts, &mut None, 0).is_some())
            {
                self.extend(&next);
            }
        }
    }

    /// `partial` with one more part, in each way that fits the leading example.
    fn steps(&mut self, partial: &Partial<'a>, depth: usize) -> Vec<Partial<'a>> {
        let (reader, first) = (&partial.reader, partial.fields);
        let Some(words) =
            reader.lines.get(reader.next).filter(|_| self.work < MOST_WORK && partial.cost + 10 < self.ceiling)
        else {
            return Vec::new();
        };
        let singles = |count: usize| Vec::from_iter(first..first + count);
        // Each with its cost, and the next free field.
        let mut parts: Vec<(Part, u32, usize)> = Vec::new();
        for leading in 0..words.len().min(3) {
            let counts = Count::all(&if leading == 0 { partial.scope.clone() } else { singles(leading) });
            let line = |count: Count| {
                (
                    Part::Line(singles(leading), Some((first + leading, count))),
                    10 * leading as u32 + 11 + count.cost() + 6 * leading as u32,
                    first + leading + 1,
                )
            };
            parts.extend(counts.into_iter().map(line));
        }
        parts.extend(
            (words.len() <= MOST_SINGLES)
                .then(|| (Part::Line(singles(words.len()), None), 10 * words.len() as u32, first + words.len())),
        );
        parts.extend((!words.iter().all(|word| is_number(word))).then_some((Part::Text(first), 32, first + 1)));
        parts.extend((depth > 0 && partial.parts.is_empty()).then_some((Part::Menu(first), 42, first + 1)));

        let counted = Count::all(&partial.scope).into_iter().filter(|count| {
            count.value(&reader.values).is_some_and(|rounds| (1..=reader.lines.len() - reader.next).contains(&rounds))
        });
        let mut repeats: Vec<(Rounds, u32)> =
            counted.map(|count| (Rounds::Counted(count), 5 + count.cost())).filter(|_| depth < 2).collect();
        if depth == 0 {
            let last = &reader.lines[reader.lines.len() - 1];
            let is_sentinel = self.names_last_line
                || last.iter().all(|word| ["0", "-1", "0.0"].contains(word))
                || last.len() == 1 && ["END", "FIM", "*", "#", "."].contains(&last[0].to_uppercase().as_str());
            repeats
                .extend(is_sentinel.then(|| (Rounds::Sentinel(last.iter().map(|word| (*word).into()).collect()), 9)));
            repeats.push((Rounds::ToEnd, if partial.parts.is_empty() { 16 } else { 40 }));
        }
        for (rounds, cost) in repeats {
            let mut bodies =
                vec![Partial { parts: Vec::new(), fields: first + 1, cost: partial.cost + cost, ..partial.clone() }];
            for _ in 0..if depth == 0 { 6 } else { 1 } {
                bodies = bodies.iter().flat_map(|body| self.steps(body, depth + 1)).collect();
                parts.extend(bodies.iter().map(|body| {
                    (Part::Repeat(first, rounds.clone(), body.parts.clone()), body.cost - partial.cost, body.fields)
                }));
            }
        }
        self.work += parts.len();
        let followed = |(part, cost, fields): (Part, u32, usize)| {
            let mut reader = reader.clone();
            reader.read(std::slice::from_ref(&part), &mut None, 0).filter(|()| reader.next > partial.reader.next)?;
            let mut next = Partial { reader, fields, cost: partial.cost + cost, ..partial.clone() };
            if let Part::Line(singles, _) = &part {
                next.scope.extend(
                    singles.iter().filter(|&&field| next.reader.values[field].is_some_and(|value| value >= 0)).take(4),
                );
            }
            next.parts.push(part);
            Some(next)
        };
        parts.sort_by_key(|(_, cost, _)| *cost);
        parts.into_iter().filter(|(_, cost, _)| partial.cost + cost < self.ceiling).filter_map(followed).collect()
    }

    /// The cost of what the examples give no real evidence for. `None` if they speak against it.
    fn doubt(&self, whole: &[Part], parts: &[Part], notes: &Notes<'a>) -> Option<u32> {
        let is_top = std::ptr::eq(whole, parts);
        let uses = |count: Count| whole.iter().flat_map(Part::counts).filter(|other| *other == count).count();
        let is_mixed =
            |field: Field| u32::from(notes.words(field).any(is_number) && !notes.words(field).all(is_number));
        let of_part = |part: &Part| match part {
            Part::Line(singles, list) => {
                // A short line that never changes its length matches some count by chance.
                let by_chance = |(field, count): (Field, Count)| {
                    let lengths: Vec<usize> = notes.seen(field).iter().map(|list| list.words.len()).collect();
                    let length = lengths
                        .first()
                        .copied()
                        .filter(|first| *first <= 4 && lengths.iter().all(|other| other == first))?;
                    let is_natural = singles.is_empty()
                        && (count.cost() == 0 || self.counts_one_less && matches!(count, Count::Plus(_, -1)))
                        && length > 1
                        && (uses(count) == 1 || length > 2 && is_top);
                    (!is_natural).then_some(10 * length as u32 + 2)
                };
                let mixed: u32 = singles.iter().copied().chain(list.map(|(field, _)| field)).map(is_mixed).sum();
                Some(25 * mixed + list.and_then(by_chance).unwrap_or(0))
            }
            Part::Text(field) => {
                let numeric =
                    notes.seen(*field).iter().filter(|line| line.words.iter().all(|word| is_number(word))).count();
                (3 * numeric <= notes.seen(*field).len()).then_some(if numeric > 0 {
                    30
                } else {
                    15 * is_mixed(*field)
                })
            }
            Part::Menu(field) => {
                let options = notes.options(*field);
                let is_regular = options
                    .values()
                    .all(|lines| lines.iter().all(|line| line.len() == lines[0].len() && line.len() < MOST_SINGLES));
                (is_regular && options.len() <= 6 && options.len() < notes.seen(*field).len()).then_some(0)
            }
            Part::Repeat(field, rounds, body) => {
                let counts = notes.round_counts(*field);
                let is_answered = counts.iter().zip(self.answer_lines).all(|(rounds, lines)| lines >= rounds);
                let own = match rounds {
                    _ if counts.iter().all(|rounds| *rounds <= 1) => {
                        if matches!(rounds, Rounds::Counted(_)) {
                            8
                        } else {
                            60
                        }
                    }
                    // Lines that merely look alike are no list of cases.
                    Rounds::ToEnd if is_top && !is_answered && counts.iter().all(|rounds| *rounds == counts[0]) => 90,
                    Rounds::ToEnd if !is_answered => 25,
                    Rounds::Counted(count) if count.cost() > 0 && counts.len() == 1 => 10,
                    _ => 0,
                };
                Some(own + self.doubt(whole, body, notes)?)
            }
        };
        // One value counts a second thing more rarely than its neighbour counts a first.
        let counts: Vec<Count> = parts.iter().flat_map(Part::counts).filter(|_| is_top).collect();
        let reused = (0..counts.len()).filter(|&nth| counts[..nth].contains(&counts[nth])).count() as u32;
        Some(parts.iter().map(of_part).sum::<Option<u32>>()? + reused)
    }
}
