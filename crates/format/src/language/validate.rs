//! Holding an input against a format, strictly.

use std::collections::{HashMap, HashSet};

use super::graphs;
use super::mismatch::{Mismatch, MismatchKind};
use super::number::{Expression, Number};
use super::tree::Format;
use super::tree::{Domain, Graph, Item, Kind, Repeat, Scope, Statement, Until};

type Checked<T = ()> = Result<T, Mismatch>;

impl Format {
    /// Accepts exactly the inputs that the format describes: single spaces, LF line ends, plain numbers.
    pub fn validate(&self, input: &[u8]) -> Result<(), Mismatch> {
        let text = String::from_utf8_lossy(input);
        let count = self.variables.len();
        let mut reader = Reader {
            format: self,
            lines: text.split_inclusive('\n').collect(),
            state: State { next: 0, values: vec![Number::default(); count], totals: vec![0; count], logged: 0 },
            seen: HashMap::new(),
            log: Vec::new(),
            scope: 0,
            scopes: 0,
            format_line: 0,
            furthest: None,
            steps: 1_000_000 + 200 * input.len(),
        };
        let checked = reader.block(&self.body).and_then(|()| match reader.lines.get(reader.state.next) {
            Some(_) => Err(Mismatch { line: reader.state.next + 1, ..reader.mismatch(MismatchKind::ExtraLines) }),
            None => Ok(()),
        });
        checked.map_err(|last| {
            reader
                .furthest
                .filter(|furthest| furthest.line >= last.line && last.kind != MismatchKind::Incomputable)
                .unwrap_or(last)
        })
    }
}

/// What a failed alternative must undo.
#[derive(Clone)]
struct State {
    next: usize,
    values: Vec<Number>,
    totals: Vec<i128>,
    logged: usize,
}

/// An item, and the list or repeat within which its values are compared.
type Key = (usize, usize);

struct Reader<'a> {
    format: &'a Format,
    lines: Vec<&'a str>,
    state: State,
    /// The values of distinct and sorted items, as a set and in order.
    seen: HashMap<Key, (HashSet<&'a str>, Vec<&'a str>)>,
    /// Each value put in `seen`, and whether it was new to its set.
    log: Vec<(Key, bool)>,
    scope: usize,
    scopes: usize,
    format_line: usize,
    /// Of the failed alternatives, the one that read most says best what was meant.
    furthest: Option<Mismatch>,
    steps: usize,
}

impl<'a> Reader<'a> {
    fn mismatch(&self, kind: MismatchKind) -> Mismatch {
        Mismatch { line: self.state.next.max(1), format_line: self.format_line, kind }
    }

    fn require(&self, holds: bool, kind: impl FnOnce() -> MismatchKind) -> Checked {
        if holds { Ok(()) } else { Err(self.mismatch(kind())) }
    }

    fn computed<T>(&self, value: Option<T>) -> Checked<T> {
        value.ok_or_else(|| self.mismatch(MismatchKind::Incomputable))
    }

    fn count(&self, expression: &Expression) -> Checked<usize> {
        self.computed(expression.count(&self.state.values))
    }

    fn spend(&mut self, steps: usize) -> Checked {
        self.steps = self.computed(self.steps.checked_sub(steps))?;
        Ok(())
    }

    fn block(&mut self, block: &[Statement]) -> Checked {
        for statement in block {
            self.format_line = statement.line;
            self.spend(1)?;
            match &statement.kind {
                Kind::Line(items) => {
                    let line = self.line()?;
                    self.items(items, Some(line), true)?;
                }
                Kind::Repeat(repeat) => self.scoped(|reader| reader.repeat(repeat))?,
                Kind::Graph(graph) => self.scoped(|reader| reader.graph(graph))?,
                Kind::If(condition, then, otherwise) => {
                    self.block(if self.computed(condition.holds(&self.state.values))? { then } else { otherwise })?
                }
                Kind::Require(condition) => self
                    .require(self.computed(condition.holds(&self.state.values))?, || {
                        MismatchKind::Unmet(condition.source.clone())
                    })?,
                Kind::Either(blocks) => {
                    let mut fits = Ok(false);
                    for block in blocks {
                        fits = fits.and_then(|fits| Ok(fits || self.attempt(block)?));
                    }
                    if !fits? {
                        return Err(self.furthest.clone().unwrap_or_else(|| self.mismatch(MismatchKind::EndOfInput)));
                    }
                }
            }
        }
        Ok(())
    }

    /// Reads `block` if it fits, and otherwise nothing.
    fn attempt(&mut self, block: &[Statement]) -> Checked<bool> {
        self.spend(self.state.values.len() / 4)?;
        let before = State { logged: self.log.len(), ..self.state.clone() };
        let Err(mismatch) = self.block(block) else { return Ok(true) };
        if mismatch.kind == MismatchKind::Incomputable {
            return Err(mismatch);
        }
        for (key, was_new) in self.log.drain(before.logged..).rev() {
            let (set, list) = self.seen.entry(key).or_default();
            if let Some(word) = list.pop().filter(|_| was_new) {
                set.remove(word);
            }
        }
        self.state = before;
        if self.furthest.as_ref().is_none_or(|furthest| furthest.line < mismatch.line) {
            self.furthest = Some(mismatch);
        }
        Ok(false)
    }

    fn scoped(&mut self, read: impl FnOnce(&mut Self) -> Checked) -> Checked {
        self.scopes += 1;
        let outer = std::mem::replace(&mut self.scope, self.scopes);
        let checked = read(self);
        self.scope = outer;
        checked
    }

    fn line(&mut self) -> Checked<&'a str> {
        self.state.next += 1;
        let line = self.lines.get(self.state.next - 1).ok_or_else(|| self.mismatch(MismatchKind::EndOfInput))?;
        line.strip_suffix('\n').filter(|line| !line.ends_with('\r')).ok_or_else(|| self.mismatch(MismatchKind::LineEnd))
    }

    fn repeat(&mut self, repeat: &Repeat) -> Checked {
        let (least, format_line) = (self.count(&repeat.least)?, self.format_line);
        let most = repeat.most.as_ref().map_or(Ok(usize::MAX), |most| self.count(most))?;
        let mut rounds: HashSet<Vec<&str>> = HashSet::new();
        for round in 0..most {
            let first = self.state.next;
            repeat.index.into_iter().for_each(|index| self.state.values[index] = Number::whole(round as i128 + 1));
            let is_over = match (&repeat.until, self.lines.get(first)) {
                _ if round < least => false,
                (Until::Sentinel(sentinel), line) => {
                    line.is_none_or(|line| line.trim_end_matches(['\r', '\n']) == sentinel)
                }
                (Until::Misfit, _) => !self.attempt(&repeat.body)? || self.state.next == first,
                (_, line) => line.is_none(),
            };
            if is_over {
                break;
            } else if self.state.next == first {
                self.block(&repeat.body)?;
            }
            let read = &self.lines[first..self.state.next];
            self.require(!repeat.distinct || rounds.insert(read.to_vec()), || {
                MismatchKind::Repeated(read.concat().trim_end().into())
            })?;
        }
        self.format_line = format_line;
        match &repeat.until {
            Until::Sentinel(sentinel) => {
                let line = self.line()?;
                self.require(line == sentinel, || MismatchKind::Expected(format!("\"{sentinel}\""), Some(line.into())))
            }
            _ => Ok(()),
        }
    }

    fn graph(&mut self, graph: &Graph) -> Checked {
        let (vertices, count) = (self.count(&graph.vertices)?, self.count(&graph.edges)?);
        let (mut edges, mut seen) = (Vec::new(), HashSet::new());
        for _ in 0..count {
            let line = self.line()?;
            let mut rest = Some(line);
            let mut vertex = || {
                let word = next_word(&mut rest);
                let vertex =
                    word.and_then(|word| usize::try_from(Number::read(word, 0)?.units).ok()?.checked_sub(graph.first));
                let expected = || format!("{}..{}", graph.first, (graph.first + vertices).saturating_sub(1));
                vertex
                    .filter(|&vertex| vertex < vertices)
                    .ok_or_else(|| self.mismatch(MismatchKind::Expected(expected(), word.map(String::from))))
            };
            let edge = (vertex()?, vertex()?);
            self.require(edge.0 != edge.1, || MismatchKind::SelfLoop)?;
            self.require(seen.insert(graph.key(edge)), || MismatchKind::Repeated(line.into()))?;
            edges.push(edge);
            self.items(&graph.rest, rest, false)?;
        }
        let joining = graphs::joining(&edges);
        self.require(!graph.connected || joining + 1 >= vertices, || MismatchKind::Disconnected)?;
        let has_cycle = || if graph.directed { graphs::has_directed_cycle(&edges) } else { joining < count };
        self.require(!graph.acyclic || !has_cycle(), || MismatchKind::Cycle)
    }

    /// `rest` is `None` once the line is used up.
    fn items(&mut self, items: &[Item], mut rest: Option<&'a str>, is_whole_line: bool) -> Checked {
        let mut read = 0;
        for (nth, item) in items.iter().enumerate() {
            let count = item.count.as_ref().map(|count| self.count(count)).transpose()?;
            self.scopes += 1;
            let scope = if count.is_some() { self.scopes } else { self.scope };
            for _ in 0..count.unwrap_or(1) {
                let word = match &item.domain {
                    // Only the last value of a line can hold spaces.
                    Domain::Pattern { .. } | Domain::Choice(_) if count.is_none() && nth + 1 == items.len() => {
                        rest.take()
                    }
                    _ => next_word(&mut rest),
                };
                self.value(item, word, scope)?;
                read += 1;
            }
        }
        match rest {
            Some("") if read == 0 && is_whole_line => Ok(()),
            Some(rest) => Err(self.mismatch(MismatchKind::ExtraText(format!(" {rest}")))),
            None => Ok(()),
        }
    }

    fn value(&mut self, item: &Item, word: Option<&'a str>, scope: usize) -> Checked {
        self.spend(1)?;
        let values = &self.state.values;
        let number = word.and_then(|word| item.domain.number(word));
        let fits = match (&item.domain, word) {
            (_, None) => Some(false),
            (Domain::Choice(words), Some(word)) => Some(words.iter().any(|choice| choice == word)),
            (Domain::Range { low, high, places, .. }, _) => {
                let bounds = low
                    .value(values)
                    .and_then(|low| low.ceiling(*places))
                    .zip(high.value(values).and_then(|high| high.floor(*places)));
                bounds.map(|(low, high)| number.is_some_and(|number| (low..=high).contains(&number.units)))
            }
            (Domain::Pattern { pattern, length }, Some(word)) => {
                let length = length
                    .as_ref()
                    .map_or(Some((0, usize::MAX)), |(least, most)| least.count(values).zip(most.count(values)));
                length
                    .zip(pattern.matches(word, values, &mut self.steps))
                    .map(|((least, most), matches)| matches && (least..=most).contains(&word.chars().count()))
            }
        };
        self.require(self.computed(fits)?, || MismatchKind::Expected(item.source.clone(), word.map(String::from)))?;
        let word = word.unwrap_or_default();

        let variable = &self.format.variables[item.variable];
        self.state.values[item.variable] = number.unwrap_or_else(|| item.domain.value(word));
        if let Some(bound) = &variable.most_in_total {
            // For words, the sum is of their lengths.
            let number = number.unwrap_or(Number::whole(word.chars().count() as i128));
            let most = self.computed(bound.value(&self.state.values).and_then(|bound| bound.floor(number.places)))?;
            let total = &mut self.state.totals[item.variable];
            *total = total.saturating_add(number.units);
            self.require(self.state.totals[item.variable] <= most, || {
                MismatchKind::SumTooLarge(variable.name.clone())
            })?;
        }
        let scopes = [
            item.sorted.then_some(scope),
            item.distinct.map(|within| if within == Scope::Everywhere { usize::MAX } else { scope }),
        ];
        for (nth, scope) in scopes.into_iter().enumerate().filter_map(|(nth, scope)| Some((nth, scope?))) {
            let key = (2 * item.variable + nth, scope);
            let (set, list) = self.seen.entry(key).or_default();
            let order = |word| (item.domain.number(word).map(|number| number.units), word);
            let (is_new, is_in_order) =
                (nth == 1 && set.insert(word), list.last().is_none_or(|&last| order(last) <= order(word)));
            list.push(word);
            self.log.push((key, is_new));
            self.require(if nth == 0 { is_in_order } else { is_new }, || {
                [MismatchKind::Unsorted, MismatchKind::Repeated][nth](word.into())
            })?;
        }
        Ok(())
    }
}

fn next_word<'a>(rest: &mut Option<&'a str>) -> Option<&'a str> {
    let text = rest.take()?;
    Some(text.split_once(' ').map_or(text, |(word, after)| {
        *rest = Some(after);
        word
    }))
}
