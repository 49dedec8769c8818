//! Finding the simplest shape that all the examples have.
//!
//! Shapes are proposed from the longest example, cheapest first, and held against the others. A shape costs about 10
//! for each thing that it takes to describe, more for what looks like chance, and more for what it leaves unexplained
//! of the statement.

use super::column::as_number;
use super::naming::Naming;
use super::reading::{Lines, Notes, Reader};
use super::shape::{Count, Field, Part, Rounds};
use super::stated::Stated;
use super::texts::skeleton;
use super::unlikeliness::{MAX_SINGLES, Unlikeliness};

/// Proposals, over the whole search.
const MAX_WORK: usize = 60_000;
/// The statement may make a shape win that costs this much more than the simplest.
const MAX_SURCHARGE: u32 = 60;
/// Fewer values or lines than this are named one by one.
const MIN_FIXED: usize = 4;

/// A shape, and all that it costs.
pub(super) struct Shape {
    pub parts: Vec<Part>,
    pub cost: u32,
}

struct Search<'a> {
    examples: &'a [Lines<'a>],
    /// How many lines each example's answer has.
    answer_lines: &'a [usize],
    stated: &'a Stated,
    /// The leading example's last line, if it may be what ends an input.
    sentinel: Option<Vec<String>>,
    work: usize,
    /// Nothing that costs this much by itself is of use.
    ceiling: u32,
    best: Option<Shape>,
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

/// A part that may come next.
struct Proposal {
    part: Part,
    cost: u32,
    /// The first field that it leaves free.
    fields: usize,
}

pub(super) fn simplest<'a>(examples: &'a [Lines<'a>], answer_lines: &'a [usize], stated: &'a Stated) -> Option<Shape> {
    let lead = examples.iter().max_by_key(|lines| (lines.len(), lines.iter().map(Vec::len).sum::<usize>()))?;
    let start = Partial { parts: Vec::new(), reader: Reader::new(lead), scope: Vec::new(), fields: 0, cost: 0 };
    let sentinel = lead.last().filter(|last| may_end_input(last, stated));
    let sentinel = sentinel.map(|words| words.iter().map(|word| (*word).into()).collect());
    let mut search = Search { examples, answer_lines, stated, sentinel, work: 0, ceiling: 0, best: None };
    for ceiling in [50, 80, 110, 150, 200, 280] {
        search.ceiling = ceiling;
        search.extend(&start);
        let Some(best) = &search.best else { continue };
        if best.cost > ceiling {
            search.work = 0;
            search.ceiling = best.cost.min(ceiling + MAX_SURCHARGE);
            search.extend(&start);
        }
        break;
    }
    search.best
}

fn may_end_input(words: &[&str], stated: &Stated) -> bool {
    words.iter().all(|word| ["0", "-1", "0.0"].contains(word))
        || words.iter().all(|word| stated.may_stop_at(word))
        || words.len() == 1 && ["END", "FIM", "*", "#", "."].contains(&words[0].to_uppercase().as_str())
}

impl<'a> Search<'a> {
    fn extend(&mut self, partial: &Partial<'a>) {
        if partial.reader.is_done() {
            self.weigh(partial);
            return;
        }
        for next in self.steps(partial, 0) {
            let fits = |lines: &'a Lines<'a>| Reader::new(lines).read(&next.parts, &mut None, 0).is_some();
            if next.cost < self.ceiling && self.examples.iter().all(fits) {
                self.extend(&next);
            }
        }
    }

    /// Keeps a whole shape, if it is the best so far.
    fn weigh(&mut self, Partial { parts, cost, .. }: &Partial<'a>) -> Option<()> {
        let notes = Notes::of(parts, self.examples)?;
        let unlikeliness =
            Unlikeliness { whole: parts, notes: &notes, answer_lines: self.answer_lines, stated: self.stated };
        let own = cost + unlikeliness.total()?;
        if own >= self.ceiling {
            return None;
        }
        let cost = own + Naming::of(parts, &notes, self.stated).misfit;
        if self.best.as_ref().is_none_or(|best| cost < best.cost) {
            self.ceiling = self.ceiling.min(cost);
            self.best = Some(Shape { parts: parts.clone(), cost });
        }
        Some(())
    }

    /// `partial` with one more part, in each way that fits the leading example.
    fn steps(&mut self, partial: &Partial<'a>, depth: usize) -> Vec<Partial<'a>> {
        if partial.reader.is_done() || self.work >= MAX_WORK || partial.cost + 10 >= self.ceiling {
            return Vec::new();
        }
        let mut proposals = lines(partial, depth);
        for (rounds, cost) in self.ways_to_repeat(partial, depth) {
            proposals.extend(self.repeats(partial, &rounds, cost, depth));
        }
        self.work += proposals.len();
        proposals.retain(|proposal| partial.cost + proposal.cost < self.ceiling);
        proposals.sort_by_key(|proposal| proposal.cost);
        proposals.into_iter().filter_map(|proposal| partial.followed_by(proposal)).collect()
    }

    fn ways_to_repeat(&self, Partial { reader, scope, parts, .. }: &Partial<'a>, depth: usize) -> Vec<(Rounds, u32)> {
        if depth >= 2 {
            return Vec::new();
        }
        let lines_left = reader.lines.len() - reader.next;
        let mut fixed: Vec<usize> = self.stated.numbers.range(MIN_FIXED - 1..).copied().take(4).collect();
        if depth == 0 && lines_left >= MIN_FIXED && !fixed.contains(&lines_left) {
            fixed.push(lines_left);
        }
        let counts = Count::all(scope).into_iter().chain(fixed.into_iter().map(Count::Fixed));
        let fits = |count: &Count| count.value(&reader.values).is_some_and(|rounds| (1..=lines_left).contains(&rounds));
        let mut ways: Vec<_> = counts.filter(fits).map(|count| (Rounds::Counted(count), 5 + count.cost())).collect();
        if let [word] = reader.lines[reader.next][..]
            && word.starts_with(char::is_alphabetic)
            && word.ends_with(char::is_numeric)
            && !parts.is_empty()
        {
            ways.push((Rounds::WhileLike(skeleton(word)), 10));
        }
        if depth == 0 {
            ways.extend(self.sentinel.clone().map(|words| (Rounds::Sentinel(words), 9)));
            ways.push((Rounds::ToEnd, if parts.is_empty() { 16 } else { 40 }));
            if !parts.is_empty() && self.examples.iter().any(|lines| lines.len() == reader.next) {
                ways.push((Rounds::Optional, 24));
            }
        }
        ways
    }

    /// A repeat of this kind, with each body that may be its first round.
    fn repeats(&mut self, partial: &Partial<'a>, rounds: &Rounds, cost: u32, depth: usize) -> Vec<Proposal> {
        let longest_body = match rounds {
            Rounds::WhileLike(_) | Rounds::Counted(Count::Fixed(_)) => 1,
            _ if depth == 0 => 6,
            _ => 3,
        };
        let field = partial.fields;
        let mut bodies =
            vec![Partial { parts: Vec::new(), fields: field + 1, cost: partial.cost + cost, ..partial.clone() }];
        let mut proposals = Vec::new();
        for _ in 0..longest_body {
            bodies = bodies.iter().flat_map(|body| self.steps(body, depth + 1)).collect();
            proposals.extend(bodies.iter().map(|body| Proposal {
                part: Part::Repeat(field, rounds.clone(), body.parts.clone()),
                cost: body.cost - partial.cost,
                fields: body.fields,
            }));
        }
        proposals
    }
}

/// What the next line may be.
fn lines(partial: &Partial<'_>, depth: usize) -> Vec<Proposal> {
    let words = &partial.reader.lines[partial.reader.next];
    let first = partial.fields;
    let singles = |count: usize| Vec::from_iter(first..first + count);
    let list = |leading: usize, count: Count| Proposal {
        part: Part::Line(singles(leading), Some((first + leading, count))),
        cost: 16 * leading as u32 + 11 + count.cost(),
        fields: first + leading + 1,
    };
    let mut proposals = Vec::new();
    for leading in 0..words.len().min(3) {
        let mut counts = Count::all(&if leading == 0 { partial.scope.clone() } else { singles(leading) });
        let mut values = partial.reader.values.clone();
        values.resize(first, None);
        values.extend(words[..leading].iter().map(|word| word.parse().ok()));
        counts.retain(|count| count.value(&values) == Some(words.len() - leading));
        proposals.extend(counts.into_iter().map(|count| list(leading, count)));
    }
    if words.len() > MIN_FIXED {
        proposals.push(list(0, Count::Fixed(words.len())));
    }
    if words.len() <= MAX_SINGLES {
        let part = Part::Line(singles(words.len()), None);
        proposals.push(Proposal { part, cost: 10 * words.len() as u32, fields: first + words.len() });
    }
    if words.iter().any(|word| as_number(word).is_none()) {
        proposals.push(Proposal { part: Part::Text(first), cost: 32, fields: first + 1 });
    }
    if depth > 0 && partial.parts.is_empty() {
        proposals.push(Proposal { part: Part::Menu(first), cost: 42, fields: first + 1 });
    }
    proposals
}

impl Partial<'_> {
    /// `None` if the leading example does not go on that way.
    fn followed_by(&self, Proposal { part, cost, fields }: Proposal) -> Option<Self> {
        let mut reader = self.reader.clone();
        reader.read(std::slice::from_ref(&part), &mut None, 0)?;
        if reader.next == self.reader.next {
            return None;
        }
        let mut scope = self.scope.clone();
        if let Part::Line(singles, _) = &part {
            let may_count = |field: &&Field| reader.values[**field].is_some_and(|value| value >= 0);
            scope.extend(singles.iter().filter(may_count).take(4));
        }
        Some(Self { parts: [&self.parts[..], &[part]].concat(), reader, scope, fields, cost: self.cost + cost })
    }
}
