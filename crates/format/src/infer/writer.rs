//! Writing a shape as an `input.format`, with each line's meaning in words.

use std::collections::{BTreeMap, BTreeSet};

use gabarito_message::{Message, clipped, msg};

use super::bounds::{End, Stated};
use super::column::{Column, round_up};
use super::reading::Notes;
use super::relations as is;
use super::shape::{Count, Field, Part, Rounds};

/// What a draft takes on trust. Where one fails, the next asks for less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Boldness {
    Plain,
    Properties,
    Graphs,
    ConnectedGraphs,
}

pub(super) struct Writer<'a> {
    notes: &'a Notes<'a>,
    stated: &'a Stated,
    boldness: Boldness,
    /// Whether values that the statement does not bound reach past 2^31.
    is_wide: bool,
    sizes: BTreeSet<Field>,
    names: BTreeMap<Field, String>,
    /// The single values that can be named here.
    scope: Vec<Field>,
    unused_bounds: Vec<usize>,
    depth: usize,
    /// Each line of the format, and what it means.
    pub lines: Vec<(String, Message)>,
    /// Whether any bound came from the examples alone.
    pub has_guessed_bounds: bool,
}

fn joined(parts: &[Message]) -> Message {
    Message::new(|locale| {
        parts.iter().map(|part| part.get(locale)).collect::<Vec<_>>().join(locale.pick(", then ", ", depois "))
    })
}

impl<'a> Writer<'a> {
    pub fn write(parts: &[Part], notes: &'a Notes<'a>, stated: &'a Stated, boldness: Boldness, is_wide: bool) -> Self {
        let sizes = parts.iter().flat_map(Part::counts).flat_map(Count::fields).collect();
        let (names, scope, lines) = Default::default();
        let unused_bounds = (0..stated.bounds.len()).collect();
        let mut writer = Self {
            notes,
            stated,
            boldness,
            is_wide,
            sizes,
            names,
            scope,
            unused_bounds,
            depth: 0,
            lines,
            has_guessed_bounds: false,
        };
        for &field in notes.sightings.keys() {
            let lengths = notes.sightings.keys().filter(|&&size| size < field && is::has_length(notes, field, size));
            writer.sizes.extend(lengths.max());
        }
        parts.iter().for_each(|part| writer.part(part));
        if let Some((name, most)) =
            stated.sum.as_ref().filter(|(name, _)| writer.names.values().any(|known| known == name))
        {
            writer.add(
                format!("sum {name} <= {most}"),
                msg!("all the {name} add up to at most {most}", "a soma de todos os {name} vai até {most}"),
            );
        }
        writer
    }

    fn add(&mut self, line: String, meaning: Message) {
        self.lines.push(("  ".repeat(self.depth) + &line, meaning));
    }

    fn count(&self, count: Count) -> String {
        let name = |field| &self.names[&field];
        match count {
            Count::Plus(field, 0) => name(field).clone(),
            Count::Plus(field, more) => format!("{}{more:+}", name(field)),
            Count::Twice(field) => format!("2*{}", name(field)),
            Count::Product(a, b) => format!("{}*{}", name(a), name(b)),
            Count::Sum(a, b) => format!("{}+{}", name(a), name(b)),
        }
    }

    fn part(&mut self, part: &Part) {
        match part {
            Part::Line(singles, list) => {
                let (line, meanings) = self.items(singles, *list);
                self.add(line, joined(&meanings));
            }
            Part::Text(field) => {
                let lines: Vec<String> = self.notes.seen(*field).iter().map(|line| line.words.join(" ")).collect();
                let Column::Words { class, longest, .. } =
                    Column::of_text(&lines.iter().map(String::as_str).collect::<Vec<_>>())
                else {
                    return;
                };
                let (most, ends) = (self.length(longest), class.replace(' ', ""));
                let line = format!("/[{ends}]([{ends} ]{{0,{}}}[{ends}])?/", most.max(2) - 2);
                self.add(line, msg!("a line of up to {most} characters", "uma linha de até {most} caracteres"));
            }
            Part::Menu(field) => {
                for (nth, (option, lines)) in self.notes.options(*field).into_iter().enumerate() {
                    let columns = (0..lines[0].len())
                        .map(|at| Column::of(&lines.iter().map(|line| line[at]).collect::<Vec<_>>()));
                    let (values, meanings): (Vec<String>, Vec<Message>) =
                        columns.map(|column| self.plain(column, lines.len(), false)).unzip();
                    let shown = gabarito_message::quoted(option);
                    let meanings = [
                        vec![if nth == 0 { msg!("{shown}", "{shown}") } else { msg!("or {shown}", "ou {shown}") }],
                        meanings,
                    ]
                    .concat();
                    self.add(
                        format!("{}: \"{option}\" {}", if nth == 0 { "either" } else { "or" }, values.join("  ")),
                        joined(&meanings),
                    );
                }
            }
            Part::Repeat(field, rounds, body) => self.repeat(*field, rounds, body),
        }
    }

    fn repeat(&mut self, field: Field, rounds: &Rounds, body: &[Part]) {
        if let (Rounds::Counted(count), [Part::Line(singles, None)]) = (rounds, body)
            && self.boldness >= Boldness::Graphs
            && self.graph(*count, singles).is_some()
        {
            return;
        }
        let most = round_up(2.0 * self.notes.round_counts(field).into_iter().max().unwrap_or(1) as f64);
        match rounds {
            Rounds::Counted(count) => {
                let count = self.count(*count);
                self.add(format!("repeat {count}:"), msg!("{count} times:", "{count} vezes:"));
            }
            Rounds::Sentinel(words) => {
                let (last, least) = (words.join(" "), u8::from(!self.notes.round_counts(field).contains(&0)));
                self.add(
                    format!("repeat {least}..{most} until \"{last}\":"),
                    msg!("until the line \"{last}\":", "até a linha \"{last}\":"),
                );
            }
            Rounds::ToEnd => {
                self.add(format!("repeat 1..{most} until end:"), msg!("until the input ends:", "até o fim da entrada:"))
            }
        }
        let outer = self.scope.len();
        self.depth += 1;
        body.iter().for_each(|part| self.part(part));
        self.depth -= 1;
        self.scope.truncate(outer);
    }

    /// Rows that start with two numbers up to the same size. Whether they are a simple graph shows when the draft is tried.
    fn graph(&mut self, count: Count, singles: &[Field]) -> Option<()> {
        let (&[from, to], rest) = singles.split_first_chunk().filter(|(_, rest)| rest.len() < 3)?;
        let first_of = |size| {
            is::within(self.notes, from, size, true)
                .zip(is::within(self.notes, to, size, true))
                .map(|(a, b)| (size, a.min(b)))
        };
        let (size, first) =
            self.scope.iter().copied().filter(|size| count != Count::Plus(*size, 0)).find_map(first_of)?;
        let is_tree = count == Count::Plus(size, -1);
        (self.notes.seen(from).len() >= 3).then_some(())?;
        let (vertices, edges, outer) = (self.names[&size].clone(), self.count(count), self.scope.len());
        let (values, meanings) = self.items(rest, None);
        self.scope.truncate(outer);
        let head = match (is_tree, self.boldness) {
            (true, _) => format!("tree {vertices}"),
            (_, Boldness::ConnectedGraphs) => format!("graph {vertices} {edges} connected"),
            _ => format!("graph {vertices} {edges} directed"),
        };
        let edge = match is_tree {
            true => {
                msg!("the edges of a tree with {vertices} vertices", "as arestas de uma árvore de {vertices} vértices")
            }
            false => msg!(
                "{edges} different edges among {vertices} vertices",
                "{edges} arestas diferentes entre {vertices} vértices"
            ),
        };
        let line = format!(
            "{head}{}{}{values}",
            if first == 0 { " from 0" } else { "" },
            if rest.is_empty() { "" } else { ": " }
        );
        self.add(line, joined(&[vec![edge], meanings].concat()));
        Some(())
    }

    fn items(&mut self, singles: &[Field], list: Option<(Field, Count)>) -> (String, Vec<Message>) {
        let (mut items, mut meanings) = (Vec::new(), Vec::new());
        for (nth, &field) in singles.iter().enumerate() {
            let (value, meaning, stated_name) = self.value(field, false, &singles[..nth]);
            let usual =
                if self.sizes.contains(&field) { "nmkqtpr" } else { "abcdefghuvwxyz" }.chars().map(String::from);
            let is_free =
                |name: &String| name.len() < 3 && name != "or" && !self.names.values().any(|known| known == name);
            let is_reserved =
                |name: &String| self.unused_bounds.iter().any(|&bound| self.stated.bounds[bound].name == *name);
            let name = stated_name
                .filter(is_free)
                .or_else(|| usual.into_iter().find(|name| is_free(name) && !is_reserved(name)))
                .unwrap_or(format!("x{field}"));
            items.push(format!("{name}: {value}"));
            meanings.push(Message::new(|locale| format!("{name}, {}", meaning.get(locale))));
            self.names.insert(field, name);
            self.scope.push(field);
        }
        if let Some((field, count)) = list {
            let (count, (value, meaning, _)) = (self.count(count), self.value(field, true, &[]));
            items.push(format!("[{count}] {value}"));
            meanings
                .push(msg!(locale => "{count} values, each {}", "{count} valores, cada qual {}", meaning.get(locale)));
        }
        (items.join("  "), meanings)
    }

    /// A field's value as a format writes it, in words, and the statement's name for it.
    fn value(&mut self, field: Field, is_list: bool, before: &[Field]) -> (String, Message, Option<String>) {
        let (notes, words) = (self.notes, Vec::from_iter(self.notes.words(field)));
        let (is_size, is_bold) = (self.sizes.contains(&field), self.boldness >= Boldness::Properties);
        let length = self.scope.iter().rev().find(|&&size| {
            !is_size
                && is::has_length(notes, field, size)
                && (words.iter().any(|word| word.len() > 3 || word.parse::<u8>().is_err()))
        });
        let length = length.map(|size| self.names[size].clone()).or_else(|| {
            let is_word =
                |other: Field| matches!(Column::of(&Vec::from_iter(notes.words(other))), Column::Words { .. });
            self.scope
                .iter()
                .find(|&&other| is_bold && is_word(other) && is::has_equal_lengths(notes, field, other))
                .map(|other| format!("len({})", self.names[other]))
        });
        if let (Some(length), Column::Words { class, .. }) = (length, Column::of_text(&words)) {
            let shown = clipped(&class.replace('\\', ""), 30);
            return (
                format!("/[{class}]{{{length}}}/"),
                msg!("a word of {length} characters among {shown}", "uma palavra de {length} caracteres entre {shown}"),
                None,
            );
        }
        let column = Column::of(&words);
        let Column::Numbers { least, most, places, has_fewer } = column else {
            let (value, meaning) = self.plain(column, words.len(), false);
            return (value, meaning, None);
        };
        let (mut low, mut high, mut name) =
            match self.stated_range(field, least, most, is_list || self.depth > 0 && !is_size) {
                Some((low, high, name)) => (
                    low.unwrap_or_else(|| self.near(least, most, words.len(), is_size).0),
                    high,
                    Some(name).filter(|name| !name.is_empty()),
                ),
                None => {
                    let (low, high) = self.near(least, most, words.len(), is_size);
                    let size = self
                        .scope
                        .iter()
                        .copied()
                        .filter(|size| is_bold && !is_size && self.sizes.contains(size))
                        .find_map(|size| Some((size, is::within(notes, field, size, false)?)));
                    size.map_or((low, high, None), |(size, first)| {
                        (first.to_string(), self.count(Count::Plus(size, first - 1)), None)
                    })
                }
            };
        if let Some(earlier) =
            before.last().filter(|&&earlier| is_bold && !is_size && is::is_at_least(notes, field, earlier))
        {
            let name = &self.names[earlier];
            (low, high) = (name.clone(), format!("max({name},{high})"));
        }
        name = name.filter(|name| name.starts_with(|first: char| first.is_ascii_alphabetic()));
        let (mut value, mut meaning) = range(&low, &high, places, has_fewer);
        let lists = is::lists(notes, field, is_list)
            .filter(|_| is_bold && !is_size && !self.is_wide && (is_list || self.depth > 0))
            .unwrap_or_default();
        for (word, holds, words) in [
            (" distinct", is::is_distinct(&lists), msg!(", all different", ", todos diferentes")),
            (" sorted", is::is_sorted(&lists), msg!(", in order", ", em ordem")),
        ] {
            if holds {
                value += word;
                meaning = Message::new(|locale| [meaning.get(locale), words.get(locale)].concat());
            }
        }
        (value, meaning, name)
    }

    /// The statement's first bound that is still free, is of this kind, and holds every value seen.
    fn stated_range(
        &mut self,
        field: Field,
        least: f64,
        most: f64,
        is_one_of_many: bool,
    ) -> Option<(Option<String>, String, String)> {
        if field == 0 && self.stated.has_free_count && self.sizes.contains(&field) {
            return None;
        }
        let holds = |end: &End, is_high: bool| match end {
            End::Number(number) => (if is_high { most <= *number } else { least >= *number }).then(|| {
                // A count of more than this is taken for a misreading.
                if is_high && self.sizes.contains(&field) { number.min(1e6).max(most) } else { *number }.to_string()
            }),
            End::Name(name, more) => {
                let other = self.scope.iter().copied().find(|other| self.names[other] == *name)?;
                let fits = |sighting: &super::reading::Sighting<'_>| {
                    sighting.words.iter().all(|word| {
                        word.parse::<i64>()
                            .ok()
                            .zip(sighting.values[other])
                            .is_some_and(|(value, bound)| value <= bound + more)
                    })
                };
                self.notes.seen(field).iter().all(fits).then(|| self.count(Count::Plus(other, *more)))
            }
        };
        let fitting = self.unused_bounds.iter().enumerate().find_map(|(nth, &index)| {
            let bound = self
                .stated
                .bounds
                .get(index)
                .filter(|bound| !bound.is_length && (is_one_of_many || !bound.is_indexed))?;
            let low = bound.low.as_ref().map_or(Some(None), |low| holds(low, false).map(Some))?;
            Some((nth, (low, holds(&bound.high, true)?, bound.name.clone())))
        });
        let (nth, range) = fitting?;
        self.unused_bounds.remove(nth);
        Some(range)
    }

    /// Bounds near what was seen. The more was seen, the nearer.
    fn near(&mut self, least: f64, most: f64, seen: usize, is_size: bool) -> (String, String) {
        self.has_guessed_bounds = true;
        let top = if seen >= 4 { most.max(-least).ceil().max(1.0) } else { round_up(most.max(-least)) };
        let (low, high) = match is_size {
            true => (least.min(if least <= 3.0 { 1.0 } else { 2.0 }), if seen >= 4 { most } else { top }),
            false if least >= 0.0 && most <= 1.0 && seen >= 8 => (0.0, 1.0),
            false if self.is_wide => {
                (if least < 0.0 { -top } else { least.min(1.0).floor() }, top.max(f64::from(u32::MAX)))
            }
            false => (if least < 0.0 { -top } else { least.min(1.0).floor() }, top),
        };
        (low.to_string(), high.to_string())
    }

    /// The most characters that a text may have.
    fn length(&mut self, longest: usize) -> usize {
        let stated = self.stated.bounds.iter().filter(|bound| bound.is_length).find_map(|bound| match bound.high {
            End::Number(most) if most >= longest as f64 => Some(most.min(1e6) as usize),
            _ => None,
        });
        self.has_guessed_bounds |= stated.is_none();
        stated.unwrap_or(longest.max(5))
    }

    fn plain(&mut self, column: Column, seen: usize, is_size: bool) -> (String, Message) {
        match column {
            Column::Numbers { least, most, places, has_fewer } => {
                let (low, high) = self.near(least, most, seen, is_size);
                range(&low, &high, places, has_fewer)
            }
            Column::Choice(words) => {
                let shown = clipped(&words.join(", "), 60);
                let quoted: Vec<String> =
                    words.iter().map(|word| format!("\"{}\"", word.replace('"', "\\\""))).collect();
                (quoted.join("|"), msg!("one of {shown}", "um entre {shown}"))
            }
            Column::Words { class, shortest, longest } => {
                let (least, most) = if shortest == longest && (seen >= 3 || longest == 1) {
                    (longest, longest)
                } else {
                    (1, self.length(longest))
                };
                let shown = clipped(&class.replace('\\', ""), 30);
                let meaning = msg!(
                    "a word of {least} to {most} characters among {shown}",
                    "uma palavra de {least} a {most} caracteres entre {shown}"
                );
                (format!("/[{class}]{{{least},{most}}}/"), meaning)
            }
        }
    }
}

fn range(low: &str, high: &str, places: usize, has_fewer: bool) -> (String, Message) {
    match (places, has_fewer) {
        (0, _) => (format!("{low}..{high}"), msg!("an integer from {low} to {high}", "um inteiro de {low} a {high}")),
        (_, false) => (
            format!("{low}..{high} decimals {places}"),
            msg!(
                "a number from {low} to {high} with {places} decimals",
                "um número de {low} a {high} com {places} casas"
            ),
        ),
        _ => (
            format!("{low}..{high} decimals <= {places}"),
            msg!(
                "a number from {low} to {high} with up to {places} decimals",
                "um número de {low} a {high} com até {places} casas"
            ),
        ),
    }
}
