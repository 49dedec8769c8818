//! Making inputs from a format: small first, and rich in boundaries and ties.

use std::collections::{HashMap, HashSet};

use gabarito_message::{Locale, Localize, tr};

use super::number::{Expression, Number};
use super::pattern::Style;
use super::spread::Spread;
use super::tree::Format;
use super::tree::{Domain, Graph, Item, Kind, Repeat, Scope, Statement, Until, has_own_size};
use super::trend::Trend;
use crate::{InputId, Rng};

/// About the most values in one input.
const ROOM: usize = 1_000_000;
/// The work allowed for one try, and for all of them.
const STEPS_A_TRY: usize = 6 * ROOM;
const STEPS: usize = 3 * STEPS_A_TRY;
/// This share of a series is tiny in every way, so that even a brute force answers it.
const TINY: f64 = 0.4;

/// No valid input was found, mostly because of this line of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.localize(Locale::En))]
pub struct Unsatisfiable {
    /// The line.
    pub format_line: usize,
}

impl Localize for Unsatisfiable {
    fn localize(&self, locale: Locale) -> String {
        tr!(
            locale,
            "input.format, line {}: no input that fits was found; look for an empty range, too few distinct values, or sizes past a million",
            "input.format, linha {}: nenhuma entrada que sirva foi achada; procure um intervalo vazio, poucos valores distintos ou tamanhos acima de um milhão",
            self.format_line
        )
    }
}

impl Format {
    /// A valid input. Choices that lead nowhere are made afresh, a bounded number of times.
    pub fn generate(&self, id: InputId) -> Result<Vec<u8>, Unsatisfiable> {
        self.make(id, None)
    }

    /// One of the largest valid inputs, whose values follow `trend` as far as the format lets them.
    pub fn generate_orderly(&self, seed: u64, trend: Trend) -> Result<Vec<u8>, Unsatisfiable> {
        self.make(InputId { seed, index: 1, count: 2 }, Some(trend))
    }

    fn make(&self, id: InputId, trend: Option<Trend>) -> Result<Vec<u8>, Unsatisfiable> {
        let (mut rng, progress) = (id.rng(), id.progress());
        let (mut steps, mut room, mut blame) = (STEPS, ROOM, vec![0; 1]);
        for attempt in 0..400 {
            // Late tries vary the size too: the format may have no input of the size asked for.
            let progress = if attempt < 20 { progress } else { rng.index(80) as f64 / 100.0 };
            let allowed @ 1000.. = steps.min(STEPS_A_TRY) else { break };
            let mut maker =
                Maker { trend: trend.filter(|_| attempt < 2), ..Maker::new(self, &mut rng, progress, room, allowed) };
            let made = maker.block(&self.body).map(|()| self.validate(maker.text.as_bytes()));
            let line = match made {
                Some(Ok(())) => return Ok(maker.text.into_bytes()),
                Some(Err(mismatch)) => mismatch.format_line,
                None => maker.format_line,
            };
            blame.resize(blame.len().max(line + 1), 0);
            blame[line] += 1;
            let spent = allowed - maker.steps;
            steps -= spent;
            if spent > ROOM / 8 {
                room = room.isqrt().max(10);
            }
        }
        Err(Unsatisfiable { format_line: (0..blame.len()).max_by_key(|&line| blame[line]).unwrap_or(0) })
    }
}

struct Maker<'a> {
    format: &'a Format,
    rng: &'a mut Rng,
    progress: f64,
    /// The most that a size may exceed its least here, given the repeats around it.
    room: usize,
    /// Rounds still to come, in the repeats around this place.
    pending: usize,
    steps: usize,
    spreads: Vec<Spread>,
    style: Style,
    trend: Option<Trend>,
    /// Which of how many rounds this is, in the innermost list or repeat.
    round: (usize, usize),
    text: String,
    values: Vec<Number>,
    totals: Vec<i128>,
    /// For each item, its last value and all its values in the current repeat.
    history: HashMap<usize, (Option<i128>, HashSet<String>)>,
    everywhere: HashMap<usize, HashSet<String>>,
    format_line: usize,
}

impl<'a> Maker<'a> {
    fn new(format: &'a Format, rng: &'a mut Rng, progress: f64, room: usize, steps: usize) -> Self {
        let count = format.variables.len();
        let spreads = match progress {
            ..TINY => &[Spread::Near(1), Spread::Near(2), Spread::Near(4), Spread::Near(12)][..],
            _ => &[
                Spread::Near(3),
                Spread::Near(100),
                Spread::Uniform,
                Spread::Uniform,
                Spread::AnyMagnitude,
                Spread::Extremes,
                Spread::Top(3),
            ],
        };
        let (shared, is_shared) = (rng.pick(spreads), rng.one_in(2));
        let spreads = (0..count).map(|_| if is_shared { shared } else { rng.pick(spreads) }).collect();
        let style =
            Style { alphabet: rng.pick(&[2, 3, usize::MAX, usize::MAX]), stretch: 0, is_longest: progress >= 1.0 };
        let (values, totals) = (vec![Number::default(); count], vec![0; count]);
        let (history, everywhere) = (HashMap::new(), HashMap::new());
        Self {
            format,
            rng,
            progress,
            room,
            pending: 0,
            steps,
            spreads,
            style,
            trend: None,
            round: (0, 1),
            text: String::new(),
            values,
            totals,
            history,
            everywhere,
            format_line: 0,
        }
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.checked_sub(steps)?;
        Some(())
    }

    /// How far past its least a size may go, out of `width`.
    fn stretch(&self, width: usize) -> usize {
        let width = width.min(self.room);
        if self.progress < TINY {
            return width.min(1 + (self.progress / TINY * 7.0) as usize);
        }
        // Slowly at first: large inputs cost much and find little. Whole numbers only, since
        // `powf` differs between machines.
        let share = ((self.progress - TINY) / (0.96 - TINY)).min(1.0);
        let halvings = (f64::from((width / 8).max(1).ilog2()) * (1.0 - share * share * share)).ceil();
        width >> halvings as u32
    }

    fn size(&mut self, least: usize, most: usize, counts_cases: bool) -> usize {
        let top = least.saturating_add(self.stretch(most.saturating_sub(least)));
        if counts_cases && self.trend.is_some() {
            return least.max(1).min(top);
        } else if counts_cases {
            // Few large cases as often as many small ones.
            return least + ((top - least) >> self.rng.size(0, (top - least).max(1).ilog2() as usize + 1));
        }
        match self.rng.index(8) {
            _ if self.progress >= 1.0 => top,
            0 => least,
            1..=3 => top,
            _ => self.rng.size(least, top),
        }
    }

    fn block(&mut self, block: &[Statement]) -> Option<()> {
        let mut previous_start = self.text.len();
        for (nth, statement) in block.iter().enumerate() {
            self.format_line = statement.line;
            self.spend(1)?;
            let start = self.text.len();
            match &statement.kind {
                Kind::Line(items) => self.line(Vec::new(), items)?,
                Kind::Repeat(repeat) => self.repeat(repeat)?,
                Kind::Graph(graph) => self.graph(graph)?,
                Kind::Either(blocks) => {
                    let chosen = self.rng.index(blocks.len());
                    self.block(&blocks[chosen])?;
                }
                Kind::If(condition, then, otherwise) => {
                    self.block(if condition.holds(&self.values)? { then } else { otherwise })?
                }
                Kind::Require(_) => {
                    self.satisfy(&block[..=nth], previous_start)?;
                    continue;
                }
            }
            previous_start = start;
        }
        Some(())
    }

    /// Makes the last statement that wrote anything again, from `start`, until the conditions after it hold.
    fn satisfy(&mut self, so_far: &[Statement], start: usize) -> Option<()> {
        let last = so_far.iter().rposition(|statement| !matches!(statement.kind, Kind::Require(_)));
        let (spreads, trend) = (self.spreads.clone(), self.trend.take());
        for retry in 0..200 {
            let holds = |statement: &Statement| matches!(&statement.kind, Kind::Require(condition) if condition.holds(&self.values) == Some(true));
            if so_far[last.map_or(0, |last| last + 1)..].iter().all(holds) {
                (self.spreads, self.trend) = (spreads, trend);
                return Some(());
            } else if retry >= 8 {
                self.spreads.fill(Spread::Near(1 << (retry / 4)));
            }
            self.text.truncate(start);
            self.block(&so_far[last?..=last?])?;
        }
        None
    }

    /// Calls `round` so many times, sharing the room among them.
    fn rounds(&mut self, count: usize, mut round: impl FnMut(&mut Self, usize) -> Option<()>) -> Option<()> {
        (count <= self.steps).then_some(())?;
        let (room, pending, history) = (self.room, self.pending, std::mem::take(&mut self.history));
        self.room = (room / count.max(1)).max(1);
        for index in 0..count {
            self.pending = pending.saturating_add(count - index - 1);
            self.round = (index, count);
            round(self, index)?;
        }
        (self.room, self.pending, self.history) = (room, pending, history);
        Some(())
    }

    fn repeat(&mut self, repeat: &Repeat) -> Option<()> {
        let least = repeat.least.count(&self.values)?;
        let most = repeat.most.as_ref().map_or(Some(least + 29), |most| most.count(&self.values))?;
        let count = self.size(least, most, has_own_size(&repeat.body, &self.format.variables));
        let sentinel = match &repeat.until {
            Until::Sentinel(sentinel) => Some(format!("{sentinel}\n")),
            _ => None,
        };
        let mut seen = HashSet::new();
        self.rounds(count, |maker, round| {
            repeat.index.into_iter().for_each(|index| maker.values[index] = Number::whole(round as i128 + 1));
            let (start, spreads) = (maker.text.len(), repeat.distinct.then(|| maker.spreads.clone()));
            for retry in 0..40 {
                maker.block(&repeat.body)?;
                let round = &maker.text[start..];
                if sentinel.as_ref().is_none_or(|sentinel| !round.starts_with(sentinel))
                    && (!repeat.distinct || seen.insert(round.to_owned()))
                {
                    if let Some(spreads) = spreads {
                        maker.spreads = spreads;
                    }
                    return Some(());
                }
                maker.text.truncate(start);
                maker.spreads.fill(Spread::Near(4 << retry));
                maker.trend = None;
            }
            None
        })?;
        self.text.extend(sentinel);
        Some(())
    }

    fn graph(&mut self, graph: &Graph) -> Option<()> {
        let (vertices, count) = (graph.vertices.count(&self.values)?, graph.edges.count(&self.values)?);
        self.spend(count)?;
        let edges = graph.generate(vertices, count, self.trend, self.rng)?;
        self.rounds(count, |maker, index| {
            maker.line([edges[index].0, edges[index].1].map(|end| (end + graph.first).to_string()).into(), &graph.rest)
        })
    }

    fn line(&mut self, mut words: Vec<String>, items: &[Item]) -> Option<()> {
        for item in items {
            let Some(count) = &item.count else {
                words.push(self.value(item, item.sorted)?);
                continue;
            };
            let first = words.len();
            match (&item.domain, count.count(&self.values)?) {
                (Domain::Range { low, high, places, .. }, count)
                    if item.distinct == Some(Scope::Here)
                        && !matches!(self.trend, Some(Trend::Rising | Trend::Falling))
                        && self
                            .bounds(low, high, *places)
                            .is_some_and(|(low, high)| high - low < 2 * count as i128) =>
                {
                    // With so few values to spare, drawing until one is new would take too long.
                    self.spend(count)?;
                    let (low, high) = self.bounds(low, high, *places)?;
                    let mut all: Vec<i128> = (low..=high).collect();
                    self.rng.shuffle(&mut all);
                    words.extend(all.get(..count)?.iter().map(|&units| Number { units, places: *places }.to_string()));
                }
                (_, count) => self.rounds(count, |maker, _| maker.value(item, false).map(|word| words.push(word)))?,
            }
            let order = if item.sorted {
                0
            } else if self.trend.is_some() {
                2
            } else {
                self.rng.index(12)
            };
            if order < 2 {
                words[first..].sort_by_cached_key(|word| {
                    item.domain.number(word).map(|number| number.units).ok_or_else(|| word.clone())
                });
            }
            if order == 1 {
                words[first..].reverse();
            }
        }
        self.text += &words.join(" ");
        self.text.push('\n');
        Some(())
    }

    fn bounds(&self, low: &Expression, high: &Expression, places: u32) -> Option<(i128, i128)> {
        low.value(&self.values)?
            .ceiling(places)
            .zip(high.value(&self.values)?.floor(places))
            .filter(|(low, high)| low <= high)
    }

    /// One value. Each `retry` draws from a wider range, to get away from those already used.
    fn value(&mut self, item: &Item, rises: bool) -> Option<String> {
        let used = self.history.get(&item.variable).map_or(0, |(_, seen)| seen.len())
            + self.everywhere.get(&item.variable).map_or(0, HashSet::len);
        for retry in 0..200 {
            self.spend(1)?;
            let Some(word) = self.draw(item, rises, retry, used)? else { continue };
            let is_new = match item.distinct {
                None => true,
                Some(Scope::Here) => self.history.entry(item.variable).or_default().1.insert(word.clone()),
                Some(Scope::Everywhere) => self.everywhere.entry(item.variable).or_default().insert(word.clone()),
            };
            if is_new {
                let number = item.domain.number(&word);
                self.values[item.variable] = number.unwrap_or_else(|| item.domain.value(&word));
                self.totals[item.variable] =
                    self.totals[item.variable].saturating_add(number.map_or(word.len() as i128, |number| number.units));
                if rises {
                    self.history.entry(item.variable).or_default().0 = number.map(|number| number.units);
                }
                return Some(word);
            }
        }
        None
    }

    /// A candidate value; the inner `None` asks for another draw.
    fn draw(&mut self, item: &Item, rises: bool, retry: usize, used: usize) -> Option<Option<String>> {
        let variable = &self.format.variables[item.variable];
        let places = item.domain.places().unwrap_or(0);
        let left = match &variable.most_in_total {
            Some(bound) => Some(bound.value(&self.values)?.floor(places)?.saturating_sub(self.totals[item.variable])),
            None => None,
        };
        match &item.domain {
            Domain::Choice(words) => Some(Some(self.rng.pick(words))),
            Domain::Pattern { pattern, length } => {
                let (least, most) = length.as_ref().map_or(Some((0, usize::MAX)), |(least, most)| {
                    least.count(&self.values).zip(most.count(&self.values))
                })?;
                let most = most.min(
                    left.map_or(Some(usize::MAX), |left| usize::try_from(left / (self.pending as i128 + 1)).ok())?,
                );
                let stretch = self.stretch(ROOM).min(most).max(least);
                let style = match retry {
                    0 => Style { stretch, ..self.style },
                    _ => Style {
                        alphabet: usize::MAX,
                        stretch: self.rng.size(0, (stretch + retry).min(most)),
                        is_longest: false,
                    },
                };
                let mut word = String::new();
                pattern.generate(&mut word, style, &self.values, self.rng, &mut self.steps)?;
                Some((least..=most).contains(&word.chars().count()).then_some(word))
            }
            Domain::Range { low, high, allows_fewer, .. } => {
                let (mut low, mut high) = self.bounds(low, high, places)?;
                let pending = self.pending as i128;
                if let Some(left) = left {
                    // Leave the later cases their least, and usually a fair share.
                    let share = if self.trend.is_some() || self.rng.one_in(4) { left } else { left / (pending + 1) };
                    high = high.min(left.saturating_sub(low.max(0).saturating_mul(pending))).min(share.max(low));
                }
                if rises {
                    let last = self.history.get(&item.variable).and_then(|(last, _)| *last);
                    low = last.map_or(low, |last| low.max(last + i128::from(item.distinct.is_some())));
                    high = high.min(low + (high - low) / (pending + 1));
                }
                (low <= high).then_some(())?;
                let units = if variable.is_size && places == 0 && low >= 0 && retry == 0 {
                    let clamp = |bound: i128| usize::try_from(bound).unwrap_or(usize::MAX);
                    self.size(clamp(low), clamp(high), variable.counts_cases) as i128
                } else if let Some(trend) = self.trend.filter(|_| retry == 0) {
                    trend.value(self.round, low, high, 10i128.pow(places))
                } else {
                    let spread = if retry == 0 {
                        self.spreads[item.variable]
                    } else {
                        Spread::Near((used as i128 + 2) << retry.min(60))
                    };
                    spread.number(self.rng, low, high, 10i128.pow(places))
                };
                let dropped = if *allows_fewer { self.rng.size(0, places as usize) as u32 } else { 0 };
                let shorter = Some(units / 10i128.pow(dropped))
                    .filter(|units| (low..=high).contains(&(units * 10i128.pow(dropped))));
                Some(Some(
                    shorter
                        .map_or(Number { units, places }, |units| Number { units, places: places - dropped })
                        .to_string(),
                ))
            }
        }
    }
}
