//! The queues, and the order in which their planes land.

use std::borrow::Cow;
use std::{fmt, io, str::FromStr};

use super::queue::Queue;
use crate::output::write_in_parts;
use crate::round_robin::round_robin;
use crate::text::Span;

/// Where a plane comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `N`, north.
    Norte,
    /// `S`, south.
    Sul,
    /// `L`, east.
    Leste,
    /// `O`, west.
    Oeste,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Norte, Self::Sul, Self::Leste, Self::Oeste];

    /// The letter that selects this direction.
    pub fn letter(self) -> char {
        ['N', 'S', 'L', 'O'][self as usize]
    }
}

/// The order in which the four directions take turns. Parsed from letters such as `NSLO`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Priority([Direction; 4]);

impl Priority {
    /// The directions, in turn order.
    pub fn directions(self) -> [Direction; 4] {
        self.0
    }
}

impl Default for Priority {
    fn default() -> Self {
        Self(Direction::ALL)
    }
}

impl FromStr for Priority {
    type Err = InvalidPriority;

    fn from_str(letters: &str) -> Result<Self, InvalidPriority> {
        let letters = letters.to_ascii_uppercase();
        let mut order = Direction::ALL;
        if letters.len() != order.len() || !order.iter().all(|direction| letters.contains(direction.letter())) {
            return Err(InvalidPriority);
        }
        order.sort_by_key(|direction| letters.find(direction.letter()));
        Ok(Self(order))
    }
}

/// The text was not the letters N, S, L and O, once each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidPriority;

impl fmt::Display for InvalidPriority {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected the letters N, S, L and O, once each")
    }
}

impl std::error::Error for InvalidPriority {}

/// Variations on the rules. The default is what a judge expects.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The order of the turns.
    pub priority: Priority,
}

/// The four queues.
#[derive(Clone, Debug)]
pub struct Input<'a> {
    /// Owned when some id had to be put in upper case.
    pub(super) text: Cow<'a, str>,
    pub(super) queues: [Queue; 4],
}

impl Input<'_> {
    /// The ids of the planes that wait in one direction, first to land first.
    pub fn queue(&self, direction: Direction) -> impl Iterator<Item = &str> {
        self.queues[direction as usize].planes(&self.text, 0).map(|plane| plane.of(&self.text))
    }
}

/// The landing order.
#[derive(Clone, Debug)]
pub struct Answer<'a> {
    text: &'a str,
    queues: [&'a Queue; 4],
}

impl<'a> Answer<'a> {
    /// The ids, in landing order.
    pub fn planes(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let text = self.text;
        round_robin(self.queues.map(|queue| queue.planes(text, 0))).map(move |plane| plane.of(text))
    }
}

/// Lands the planes. The work, O(planes), is done as the answer is read.
pub fn solve<'a>(input: &'a Input<'_>, options: &Options) -> Answer<'a> {
    let queues = options.priority.0.map(|direction| &input.queues[direction as usize]);
    Answer { text: &input.text, queues }
}

/// Writes the ids on one line, as a judge expects. `sink` needs no buffer.
pub fn write(answer: &Answer<'_>, sink: impl io::Write) -> io::Result<()> {
    let rounds = answer.queues.map(Queue::len).into_iter().max().unwrap_or(0);
    write_in_parts(sink, rounds, |part, output| {
        let mut planes = round_robin(answer.queues.map(|queue| queue.planes(answer.text, part.start)));
        let mut left: usize =
            answer.queues.map(|queue| queue.len().clamp(part.start, part.end) - part.start).iter().sum();
        // Finding a batch of ids and then copying them is faster than alternating between the two.
        let mut batch = [Span::default(); 256];
        while let count @ 1.. = batch.iter_mut().take(left).zip(&mut planes).map(|(slot, plane)| *slot = plane).count()
        {
            batch[..count].iter().try_for_each(|&plane| output.push_span::<16>(answer.text, plane, b' '))?;
            left -= count;
        }
        if part.end == rounds {
            output.drop_last_byte();
            output.push(b"\n", 1)?;
        }
        Ok(())
    })
}
