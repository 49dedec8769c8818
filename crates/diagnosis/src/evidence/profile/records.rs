//! What a recording copy wrote.
//!
//! Each line is a word, a site and some numbers. A site is an index, or `LINE@FILE` with `?` for a space.
//!
//! | Word | Numbers |
//! |---|---|
//! | `print` | the first byte of the output, and the one after the last |
//! | `read` | the same of the input; then how many values were read, or -1 at its end |
//! | `count` | how often the site ran; the last step at which it did before the watched byte was printed |
//! | `outside`, `overfilled` | the index; the array's length |
//! | `unset` | none |
//! | `value` | how many bytes had been printed; then the value, as text |
//! | `ended`, `crashed`, `out-of-steps`, `too-deep` | the steps taken; the bytes of input taken, or -1 |

use std::collections::HashMap;
use std::ops::Range;

use gabarito_runner::Execution;
use gabarito_syntax::{Kind, Node, conversions};

use super::sites::{Role, Sites};

pub(crate) struct Read<'a> {
    pub node: Node<'a>,
    pub bytes: Range<usize>,
    /// How many values it got; `None` at the end of the input.
    pub values: Option<usize>,
    /// How many bytes had been printed by then.
    pub printed: usize,
}

impl Read<'_> {
    /// Whether it got fewer values than it asked for.
    pub fn is_short(&self) -> bool {
        let is_scanf = self.node.is(Kind::Call) && self.node.callee().ends_with("scanf");
        let wanted = if is_scanf { values_wanted(self.node) } else { 1 };
        wanted > 0 && self.values.is_none_or(|values| values < wanted)
    }
}

/// `%n` takes an argument, and reads nothing.
fn values_wanted(scanf: Node<'_>) -> usize {
    conversions(scanf).iter().filter(|conversion| conversion.letter != 'n').count()
}

pub(crate) struct Count<'a> {
    pub site: Option<usize>,
    pub node: Node<'a>,
    pub role: Role,
    pub times: u64,
    /// The last step at which it ran before the watched byte was printed; 0 if it did not.
    pub latest: u64,
}

/// A value that the run had.
pub(crate) struct Value<'a> {
    pub node: Node<'a>,
    pub role: Role,
    /// Empty if it cannot be shown.
    pub text: String,
    /// How many bytes had been printed by then.
    pub printed: usize,
}

pub(crate) struct Overrun<'a> {
    /// The element, or the array that a text did not fit in.
    pub node: Node<'a>,
    /// `None` for a text.
    pub index: Option<i64>,
    pub length: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    Ended,
    Crashed,
    OutOfSteps,
    TooDeep,
    /// The recorder had no chance to say.
    Unknown,
}

/// What a run did.
pub(crate) struct Profile<'a> {
    pub execution: Execution,
    /// What printed which bytes of the output.
    pub prints: Vec<(Node<'a>, Range<usize>)>,
    pub reads: Vec<Read<'a>>,
    pub counts: Vec<Count<'a>>,
    pub overruns: Vec<Overrun<'a>>,
    /// In their order. Only a copy with probes has any.
    pub values: Vec<Value<'a>>,
    /// The uses of variables that still held their fill.
    pub unset_uses: Vec<Node<'a>>,
    pub stop: Stop,
    /// The statement that was running at the end.
    pub last: Option<Node<'a>>,
    pub steps: u64,
    /// How many bytes of the input were taken, where that is known.
    pub consumed: Option<usize>,
    /// Places in `counts`.
    counted: HashMap<(Node<'a>, Role), usize>,
}

/// One line of what was written.
struct Record<'a, 't> {
    word: &'t str,
    site: Option<usize>,
    place: Option<(Node<'a>, Role)>,
    /// -1 for one that is missing.
    numbers: [i64; 3],
    /// All that follows the first number.
    text: &'t str,
}

impl Record<'_, '_> {
    fn bytes(&self) -> Option<Range<usize>> {
        let start = usize::try_from(self.numbers[0]).ok()?;
        let end = usize::try_from(self.numbers[1]).ok()?;
        (start <= end).then_some(start..end)
    }
}

impl<'a> Profile<'a> {
    pub(crate) fn read(
        mut execution: Execution,
        sites: &Sites<'a>,
        statement_at: impl Fn(&str, usize) -> Option<Node<'a>>,
    ) -> Self {
        let written = std::mem::take(&mut execution.collected);
        let mut profile = Self {
            execution,
            prints: Vec::new(),
            reads: Vec::new(),
            counts: Vec::new(),
            overruns: Vec::new(),
            values: Vec::new(),
            unset_uses: Vec::new(),
            stop: Stop::Unknown,
            last: None,
            steps: 0,
            consumed: None,
            counted: HashMap::new(),
        };
        let by_line = |site: &str| {
            let (line, file) = site.split_once('@')?;
            Some((statement_at(&file.replace('?', " "), line.parse().ok()?)?, Role::Statement))
        };
        let text = String::from_utf8_lossy(&written);
        let mut known_lines = HashMap::new();
        for line in text.lines() {
            let mut parts = line.split(' ');
            let (Some(word), Some(site)) = (parts.next(), parts.next()) else { continue };
            let numbers = [(); 3].map(|()| parts.next().and_then(|number| number.parse().ok()).unwrap_or(-1));
            let index = site.parse::<usize>().ok();
            let place = match index {
                Some(index) => sites.0.get(index).copied(),
                None => *known_lines.entry(site).or_insert_with(|| by_line(site)),
            };
            let text = line.splitn(4, ' ').nth(3).unwrap_or_default();
            profile.add(&Record { word, site: index, place, numbers, text });
        }
        profile
    }

    fn add(&mut self, record: &Record<'a, '_>) {
        let [first, second, third] = record.numbers;
        let stop = match record.word {
            "ended" => Stop::Ended,
            "crashed" => Stop::Crashed,
            "out-of-steps" => Stop::OutOfSteps,
            "too-deep" => Stop::TooDeep,
            _ => Stop::Unknown,
        };
        if stop != Stop::Unknown {
            self.stop = stop;
            self.last = record.place.map(|(node, _)| node);
            self.steps = first.unsigned_abs();
            self.consumed = second.try_into().ok();
        }
        let Some((node, role)) = record.place else { return };
        match (record.word, record.bytes()) {
            ("print", Some(bytes)) if bytes.end <= self.execution.stdout.len() => self.prints.push((node, bytes)),
            ("read", Some(bytes)) => {
                let printed = self.prints.last().map_or(0, |(_, bytes)| bytes.end);
                self.reads.push(Read { node, bytes, values: third.try_into().ok(), printed });
            }
            ("count", _) => {
                self.counted.entry((node, role)).or_insert(self.counts.len());
                let (times, latest) = (first.unsigned_abs(), second.unsigned_abs());
                self.counts.push(Count { site: record.site, node, role, times, latest });
            }
            ("outside", _) => self.overruns.push(Overrun { node, index: Some(first), length: second }),
            ("overfilled", _) => self.overruns.push(Overrun { node, index: None, length: second }),
            ("value", _) => {
                let printed = first.try_into().unwrap_or_default();
                self.values.push(Value { node, role, text: record.text.into(), printed });
            }
            ("unset", _) => self.unset_uses.push(node),
            _ => {}
        }
    }

    /// What printed this byte of the output.
    pub fn printer_of(&self, byte: usize) -> Option<Node<'a>> {
        self.prints.iter().find(|(_, bytes)| bytes.contains(&byte)).map(|(node, _)| *node)
    }

    /// How often this very node ran in this role, if it did.
    pub fn times(&self, node: Node<'a>, role: Role) -> Option<u64> {
        Some(self.counts[*self.counted.get(&(node, role))?].times)
    }

    /// Whether the statement that `node` is part of ran.
    pub fn ran(&self, node: Node<'a>) -> bool {
        node.statement().is_some_and(|statement| self.times(statement, Role::Statement).is_some())
    }

    /// The functions that ran to their closing braces.
    pub fn ended_functions(&self) -> impl Iterator<Item = Node<'a>> {
        self.counts.iter().filter(|count| count.role == Role::End).map(|count| count.node)
    }

    /// Whether two runs look the same from outside.
    pub fn looks_like(&self, other: &Execution) -> bool {
        self.execution.ending == other.ending && self.execution.stdout == other.stdout
    }
}
