//! The classes' lists, put in order and written.

use std::io;
use std::ops::Range;

use super::names::{self, Names};
use super::order::{self, Sortable, padded};
use super::shirt::{GROUPS, Shirt};
use crate::output::{Output, PREFETCHED, prefetch, write_in_parts, write_whole};
use crate::shellsort::Gaps;
use crate::text::Span;

/// Where blank lines go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlankLine {
    /// Between classes, and not after the last.
    #[default]
    Between,
    /// After every class.
    After,
}

/// Variations on the rules. The default is what a judge expects.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The gaps of the sort. They change its cost, never the answer.
    pub gaps: Gaps,
    /// How names are ordered.
    pub names: Names,
    /// Where blank lines go.
    pub blank_line: BlankLine,
}

/// A shirt, stored small.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub(super) name: Span,
    /// An index into [`GROUPS`].
    pub(super) group: u8,
}

impl Sortable for Entry {
    #[inline]
    fn group(&self) -> usize {
        self.group.into()
    }

    #[inline]
    fn key(&self) -> Range<usize> {
        self.name.start()..self.name.end()
    }
}

/// A shirt whose name is ordered by other bytes than its own, and where those start and end.
impl Sortable for (Entry, (usize, usize)) {
    fn group(&self) -> usize {
        self.0.group()
    }

    fn key(&self) -> Range<usize> {
        self.1.0..self.1.1
    }
}

/// The shirts of all classes, one class after another.
#[derive(Clone, Debug)]
pub(super) struct Lists<'a> {
    pub(super) text: &'a str,
    /// The text is known to have no accents.
    pub(super) is_plain: bool,
    pub(super) entries: Vec<Entry>,
    /// Where each class starts in `entries`, and where the last one ends.
    pub(super) bounds: Vec<usize>,
}

impl<'a> Lists<'a> {
    fn entries_by_class(&self) -> impl ExactSizeIterator<Item = &[Entry]> {
        self.bounds.windows(2).map(|bounds| &self.entries[bounds[0]..bounds[1]])
    }

    fn classes(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Shirt<'a>>> {
        self.entries_by_class().map(|class| {
            class.iter().map(|entry| {
                let (colour, size, _) = GROUPS[usize::from(entry.group)];
                Shirt { colour, size, name: entry.name.of(self.text) }
            })
        })
    }
}

/// The classes, as they were typed.
#[derive(Clone, Debug)]
pub struct Input<'a>(pub(super) Lists<'a>);

impl<'a> Input<'a> {
    /// Each class's shirts, in the order of the input.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Shirt<'a>>> {
        self.0.classes()
    }
}

/// The ordered lists.
#[derive(Clone, Debug)]
pub struct Answer<'a> {
    lists: Lists<'a>,
    blank_line: BlankLine,
}

impl<'a> Answer<'a> {
    /// Each class's shirts, in order.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Shirt<'a>>> {
        self.lists.classes()
    }

    /// When some name has accents: the first two neighbours that a dictionary lists the other way
    /// round, such as `Zeca` and `Álvaro`.
    pub fn unalphabetical_pair(&self) -> Option<(&'a str, &'a str)> {
        let name = |entry: &Entry| entry.name.of(self.lists.text);
        if self.lists.is_plain || self.lists.entries.iter().all(|entry| name(entry).is_ascii()) {
            return None;
        }
        let neighbours = self.lists.entries_by_class().flat_map(|class| class.windows(2));
        neighbours
            .filter(|pair| pair[0].group == pair[1].group)
            .map(|pair| (name(&pair[0]), name(&pair[1])))
            .find(|(first, second)| Names::Alphabetical.compare(first, second).is_gt())
    }
}

/// Orders each class: shirts are dealt into the six groups of colour and size, and ShellSort
/// orders the names of each group. Large inputs use every core.
pub fn solve<'a>(input: &Input<'a>, options: &Options) -> Answer<'a> {
    let lists = &input.0;
    let entries = if options.names == Names::Bytes && (lists.is_plain || names::is_composed(lists.text)) {
        order::ordered(&lists.entries, &lists.bounds, options.gaps, lists.text.as_bytes())
    } else {
        let (bytes, keys) = options.names.sort_keys(lists.entries.iter().map(|entry| entry.name.of(lists.text)));
        let keyed: Vec<_> = lists.entries.iter().copied().zip(keys).collect();
        order::ordered(&keyed, &lists.bounds, options.gaps, &bytes).into_iter().map(|(entry, _)| entry).collect()
    };
    let lists = Lists { entries, bounds: lists.bounds.clone(), ..*lists };
    Answer { lists, blank_line: options.blank_line }
}

/// Writes one shirt a line, as a judge expects. `sink` needs no buffer.
pub fn write(answer: &Answer<'_>, sink: impl io::Write) -> io::Result<()> {
    let labels = GROUPS.map(|(.., label)| (padded::<16>(label.as_bytes()), label.len()));
    let Lists { text, entries, bounds, .. } = &answer.lists;
    let write = |part: Range<usize>, output: &mut Output<'_>| {
        let mut start = part.start;
        for &class_end in &bounds[bounds.partition_point(|&bound| bound <= part.start)..] {
            for batch in entries[start..class_end.min(part.end)].chunks(PREFETCHED) {
                prefetch::<32>(text.as_bytes(), batch.iter().map(|entry| entry.name.start()));
                for entry in batch {
                    let (label, len) = &labels[usize::from(entry.group)];
                    output.push(label, *len)?;
                    output.push_span::<32>(text, entry.name, b'\n')?;
                }
            }
            if class_end > part.end {
                break;
            } else if class_end < entries.len() || answer.blank_line == BlankLine::After {
                output.push(b"\n", 1)?;
            }
            start = class_end;
        }
        Ok(())
    };
    // The names of a large class lie far apart, and fetching them is most of the work.
    if entries.len() / bounds.len() > 1 << 12 {
        write_in_parts(sink, entries.len(), write)
    } else {
        write_whole(sink, |output| write(0..entries.len(), output))
    }
}
