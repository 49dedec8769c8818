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
//! | `ended`, `crashed`, `out-of-steps`, `too-deep` | the steps taken; the bytes of input taken, or -1 |

use std::collections::HashMap;
use std::ops::Range;

use gabarito_runner::Execution;

use super::sites::{Role, Sites};
use crate::code::Spot;

pub(crate) struct Read<'a> {
    pub spot: Spot<'a>,
    pub bytes: Range<usize>,
    /// How many values it got; `None` at the end of the input.
    pub values: Option<usize>,
    /// How many bytes had been printed by then.
    pub printed: usize,
}

pub(crate) struct Count<'a> {
    pub site: Option<usize>,
    pub spot: Spot<'a>,
    pub role: Role,
    pub times: u64,
    /// The last step at which it ran before the watched byte was printed; 0 if it did not.
    pub latest: u64,
}

pub(crate) struct Overrun<'a> {
    /// The element, or the array that a text did not fit in.
    pub spot: Spot<'a>,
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

pub(crate) struct Trace<'a> {
    pub execution: Execution,
    pub prints: Vec<(Spot<'a>, Range<usize>)>,
    pub reads: Vec<Read<'a>>,
    pub counts: Vec<Count<'a>>,
    pub overruns: Vec<Overrun<'a>>,
    /// The uses of variables that still held their fill.
    pub unset_uses: Vec<Spot<'a>>,
    pub stop: Stop,
    /// The statement that was running at the end.
    pub last: Option<Spot<'a>>,
    pub steps: u64,
    /// How many bytes of the input were taken, where that is known.
    pub consumed: Option<usize>,
}

impl<'a> Trace<'a> {
    pub(super) fn read(
        execution: Execution,
        sites: &Sites<'a>,
        find_line: impl Fn(&str, usize) -> Option<Spot<'a>>,
    ) -> Self {
        let text = String::from_utf8_lossy(&execution.collected).into_owned();
        let (prints, reads, counts, overruns, unset_uses) = Default::default();
        let mut trace = Self {
            execution,
            prints,
            reads,
            counts,
            overruns,
            unset_uses,
            stop: Stop::Unknown,
            last: None,
            steps: 0,
            consumed: None,
        };
        let mut lines: HashMap<&str, Option<Spot<'a>>> = HashMap::new();
        for record in text.lines() {
            let mut words = record.split(' ');
            let (Some(word), Some(site)) = (words.next(), words.next()) else { continue };
            let [a, b, c] = [(); 3].map(|()| words.next().and_then(|number| number.parse::<i64>().ok()).unwrap_or(-1));
            let by_line =
                || site.split_once('@').and_then(|(line, file)| find_line(&file.replace('?', " "), line.parse().ok()?));
            let found = match site.parse::<usize>() {
                Ok(index) => sites.0.get(index).copied(),
                Err(_) => lines.entry(site).or_insert_with(by_line).map(|spot| (spot, Role::Statement)),
            };
            let stops = [
                ("ended", Stop::Ended),
                ("crashed", Stop::Crashed),
                ("out-of-steps", Stop::OutOfSteps),
                ("too-deep", Stop::TooDeep),
            ];
            if let Some((_, stop)) = stops.into_iter().find(|(name, _)| *name == word) {
                (trace.stop, trace.last, trace.steps, trace.consumed) =
                    (stop, found.map(|(spot, _)| spot), a.unsigned_abs(), b.try_into().ok());
            }
            let Some((spot, role)) = found else { continue };
            let bytes = usize::try_from(a)
                .ok()
                .zip(usize::try_from(b).ok())
                .map(|(start, end)| start..end)
                .filter(|bytes| bytes.start <= bytes.end);
            let printed = trace.prints.last().map_or(0, |(_, bytes)| bytes.end);
            match word {
                "print" => trace
                    .prints
                    .extend(bytes.filter(|bytes| bytes.end <= trace.execution.stdout.len()).map(|bytes| (spot, bytes))),
                "read" => {
                    trace.reads.extend(bytes.map(|bytes| Read { spot, bytes, values: c.try_into().ok(), printed }))
                }
                "count" => trace.counts.push(Count {
                    site: site.parse().ok(),
                    spot,
                    role,
                    times: a.unsigned_abs(),
                    latest: b.unsigned_abs(),
                }),
                "outside" | "overfilled" => {
                    trace.overruns.push(Overrun { spot, index: (word == "outside").then_some(a), length: b })
                }
                "unset" => trace.unset_uses.push(spot),
                _ => {}
            }
        }
        trace
    }

    /// What printed this byte of the output, and all that it printed at that time.
    pub fn printer_of(&self, byte: usize) -> Option<(Spot<'a>, Range<usize>)> {
        self.prints.iter().find(|(_, bytes)| bytes.contains(&byte)).cloned()
    }

    /// The count of the statement that `spot` is part of, if that ran.
    pub fn count_of(&self, spot: Spot<'a>) -> Option<&Count<'a>> {
        let statement = spot.statement()?;
        self.counts.iter().find(|count| count.role == Role::Statement && count.spot == statement)
    }

    pub fn ran(&self, spot: Spot<'a>) -> bool {
        self.count_of(spot).is_some()
    }

    /// Whether two runs look the same from outside.
    pub fn looks_like(&self, other: &Execution) -> bool {
        self.execution.ending == other.ending && self.execution.stdout == other.stdout
    }
}
