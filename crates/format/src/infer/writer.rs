//! Writing a shape as an `input.format`, with each line's meaning in words.

use gabarito_message::{Message, msg, quoted};

use super::column::round_up;
use super::relations as is;
use super::shape::{Count, Field, Part, Rounds};
use super::texts::Written;
use super::values::{Boldness, Place, Values};

pub(super) struct Writer<'a> {
    pub values: Values<'a>,
    depth: usize,
    /// Each line of the format, and what it means.
    pub lines: Vec<Written>,
}

fn joined(parts: &[Message]) -> Message {
    Message::new(|locale| {
        parts.iter().map(|part| part.get(locale)).collect::<Vec<_>>().join(locale.pick(", then ", ", depois "))
    })
}

impl<'a> Writer<'a> {
    pub fn write(parts: &[Part], values: Values<'a>) -> Self {
        let mut writer = Self { values, depth: 0, lines: Vec::new() };
        parts.iter().for_each(|part| writer.part(part));
        if let Some((name, most)) = &writer.values.stated.sum
            && writer.values.names.values().any(|known| known == name)
        {
            let shown = writer.values.shown(name);
            let meaning = msg!("all the {shown} add up to at most {most}", "a soma de todos os {shown} vai até {most}");
            writer.add(format!("sum {name} <= {most}"), meaning);
        }
        writer
    }

    fn add(&mut self, line: String, meaning: Message) {
        self.lines.push(("  ".repeat(self.depth) + &line, meaning));
    }

    fn part(&mut self, part: &Part) {
        match part {
            Part::Line(singles, list) => {
                let (line, meanings) = self.items(singles, *list);
                self.add(line, joined(&meanings));
                for (condition, meaning) in
                    singles.iter().flat_map(|&field| self.values.conditions(field)).collect::<Vec<_>>()
                {
                    self.add(format!("require {condition}"), meaning);
                }
            }
            Part::Text(field) => {
                let (line, meaning) = self.values.of_line(*field);
                self.add(line, meaning);
            }
            Part::Menu(field) => self.menu(*field),
            Part::Repeat(field, rounds, body) => self.repeat(*field, rounds, body),
        }
    }

    fn menu(&mut self, field: Field) {
        for (nth, (option, lines)) in self.values.notes.options(field).into_iter().enumerate() {
            let column = |at: usize| self.values.of_column(&lines, at);
            let (values, meanings): (Vec<String>, Vec<Message>) = (1..lines[0].words.len()).map(column).unzip();
            let shown = quoted(option);
            let (keyword, first) = if nth == 0 {
                ("either", msg!("{shown}", "{shown}"))
            } else {
                ("or", msg!("or {shown}", "ou {shown}"))
            };
            self.add(
                format!("{keyword}: \"{option}\" {}", values.join("  ")),
                joined(&[vec![first], meanings].concat()),
            );
        }
    }

    fn repeat(&mut self, field: Field, rounds: &Rounds, body: &[Part]) {
        if let (Rounds::Counted(count), [Part::Line(singles, None)]) = (rounds, body)
            && self.values.boldness >= Boldness::Graphs
            && self.graph(*count, singles).is_some()
        {
            return;
        }
        let counts = self.values.notes.round_counts(field);
        let most = round_up(2.0 * counts.iter().copied().max().unwrap_or(1) as f64);
        match rounds {
            Rounds::Counted(count) => {
                let count = self.values.count(*count);
                let shown = self.values.shown(&count);
                self.add(format!("repeat {count}:"), msg!("{shown} times:", "{shown} vezes:"));
            }
            Rounds::Sentinel(words) => {
                let (last, least) = (words.join(" "), u8::from(!counts.contains(&0)));
                let meaning = msg!("until the line \"{last}\":", "até a linha \"{last}\":");
                self.add(format!("repeat {least}..{most} until \"{last}\":"), meaning);
            }
            Rounds::ToEnd => {
                self.add(format!("repeat 1..{most} until end:"), msg!("until the input ends:", "até o fim da entrada:"))
            }
            Rounds::WhileLike(_) => self.add(format!("repeat 1..{most}:"), msg!("once or more:", "uma vez ou mais:")),
            Rounds::Optional => self.add("repeat 0..1:".into(), msg!("only sometimes:", "só às vezes:")),
        }
        let outer = self.values.scope.len();
        self.depth += 1;
        body.iter().for_each(|part| self.part(part));
        self.depth -= 1;
        self.values.scope.truncate(outer);
    }

    /// Rows that start with two numbers up to the same size. Whether they are a simple graph shows when the draft is tried.
    fn graph(&mut self, count: Count, singles: &[Field]) -> Option<()> {
        let notes = self.values.notes;
        let (&[from, to], rest) = singles.split_first_chunk().filter(|(_, rest)| rest.len() < 3)?;
        let first_of =
            |size| Some((size, is::within(notes, from, size, true)?.min(is::within(notes, to, size, true)?)));
        let (size, first) =
            self.values.scope.iter().copied().filter(|size| count != Count::Plus(*size, 0)).find_map(first_of)?;
        if notes.seen(from).len() < 3 || self.values.are_ordered(from, to) {
            return None;
        }
        let is_tree = count == Count::Plus(size, -1);
        let (vertices, edges) = (self.values.names[&size].clone(), self.values.count(count));
        let outer = self.values.scope.len();
        let (values, meanings) = self.items(rest, None);
        self.values.scope.truncate(outer);
        let head = match (is_tree, self.values.boldness) {
            (true, _) => format!("tree {vertices}"),
            _ if self.values.stated.says_acyclic => format!("graph {vertices} {edges} directed acyclic"),
            (_, Boldness::ConnectedGraphs) => format!("graph {vertices} {edges} connected"),
            _ => format!("graph {vertices} {edges} directed"),
        };
        let edge = edges_meaning(&self.values.shown(&vertices), (!is_tree).then(|| self.values.shown(&edges)));
        let origin = if first == 0 { " from 0" } else { "" };
        let colon = if rest.is_empty() { "" } else { ": " };
        self.add(format!("{head}{origin}{colon}{values}"), joined(&[vec![edge], meanings].concat()));
        Some(())
    }

    fn items(&mut self, singles: &[Field], list: Option<(Field, Count)>) -> (String, Vec<Message>) {
        let (mut items, mut meanings) = (Vec::new(), Vec::new());
        let place = if self.depth > 0 { Place::InRepeat } else { Place::Alone };
        for (nth, &field) in singles.iter().enumerate() {
            let (value, meaning) = self.values.of_field(field, place, singles[..nth].last().copied());
            let name = self.values.declare(field);
            let shown = self.values.shown(&name);
            items.push(format!("{name}: {value}"));
            meanings.push(Message::new(|locale| format!("{shown}, {}", meaning.get(locale))));
        }
        if let Some((field, count)) = list {
            let count = self.values.count(count);
            let (value, meaning) = self.values.of_field(field, Place::List, None);
            let shown = self.values.shown(&count);
            let name = self.values.stated_name(field).map(|name| format!(" {name}")).unwrap_or_default();
            items.push(format!("[{count}] {value}"));
            meanings.push(msg!(locale => "{shown} values{name}, each {}", "{shown} valores{name}, cada qual {}", meaning.get(locale)));
        }
        (items.join("  "), meanings)
    }
}

/// A tree has no count of edges of its own.
fn edges_meaning(vertices: &str, edges: Option<String>) -> Message {
    match edges {
        None => msg!("the edges of a tree with {vertices} vertices", "as arestas de uma árvore de {vertices} vértices"),
        Some(edges) => msg!(
            "{edges} different edges among {vertices} vertices",
            "{edges} arestas diferentes entre {vertices} vértices"
        ),
    }
}
