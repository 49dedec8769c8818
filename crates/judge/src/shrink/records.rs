//! Deleting records together with the count that announces them.
//!
//! Every number that could be a count gives some guesses at what it counts. The validity test
//! tells the right guess from the others.

use std::ops::Range;

use super::shrinker::{Answer, Shrinker, Timed, halvings};
use super::tokens::{Edit, Span, Tokens, deletion, rewrite};

/// How many header lines are searched for counts. Later ones get their turn as the text shrinks.
const MOST_HEADERS: usize = 12;

/// One way in which a list shows in the text. A count may have several at once: a square matrix
/// has rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Axis {
    /// Records of whole lines: where each starts, and where the last one ends.
    Lines(Vec<usize>),
    /// Records of `width` words in this line, from the word `first` on.
    Words { line: usize, first: usize, width: usize },
    /// The characters of this word.
    Characters(Span),
}

/// A guess: the word `count` announces `len` records, which lie along `axes`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct List {
    count: Option<Span>,
    len: usize,
    axes: Vec<Axis>,
}

/// The first pass: only large blocks, so that a big input is small before any finer work.
pub(super) fn halve(shrinker: &mut Shrinker<'_>) -> Timed {
    delete_blocks(shrinker, 8)
}

pub(super) fn delete(shrinker: &mut Shrinker<'_>) -> Timed {
    delete_blocks(shrinker, usize::MAX)
}

/// Cuts each list into at most `most_blocks` blocks, and tries to do without each.
fn delete_blocks(shrinker: &mut Shrinker<'_>, most_blocks: usize) -> Timed {
    let mut tokens = Tokens::new(&shrinker.best);
    let mut lists = guesses(&tokens);
    let mut index = 0;
    while let Some(list) = lists.get(index) {
        let mut position = Position { size: list.len, end: list.len };
        let mut list = list.clone();
        while delete_one_block(shrinker, &tokens, &list, most_blocks, &mut position)? {
            tokens = Tokens::new(&shrinker.best);
            lists = guesses(&tokens);
            // The same list is found again by where its count stands and by the kinds of its axes.
            let Some(same) = lists.iter().position(|other| other.resembles(&list)) else { break };
            (index, list) = (same, lists[same].clone());
        }
        index += 1;
    }
    Ok(())
}

/// Where the sweep over a list stands: the block size, and the end of the next block to try.
struct Position {
    size: usize,
    end: usize,
}

fn delete_one_block(
    shrinker: &mut Shrinker<'_>,
    tokens: &Tokens,
    list: &List,
    most_blocks: usize,
    position: &mut Position,
) -> Timed<bool> {
    let len = list.len;
    let mut blocks: Vec<Range<usize>> = Vec::new();
    if position.size >= len {
        // Most failures need very few records, and a small input is quick to try.
        let few = std::iter::successors(Some(1), |&kept| Some(kept * 4)).take_while(|&kept| kept * 2 < len);
        blocks.push(0..len);
        blocks.extend(few.flat_map(|kept| [kept..len, 0..len - kept]));
    }
    let first_sweep = blocks.len();
    for size in halvings(len).filter(|&size| size <= position.size && len.div_ceil(size) <= most_blocks) {
        let end = if size == position.size { position.end.min(len) } else { len };
        blocks.extend((1..=end).rev().step_by(size).map(|end| end.saturating_sub(size)..end));
    }
    // A wrong guess gives nothing valid. The last record alone is the likeliest to be free to go.
    let mut is_proven = position.size < len;
    for (tried, block) in blocks.into_iter().enumerate() {
        if tried == first_sweep + 2 && !is_proven {
            let probes = if len <= 64 { 0..len } else { len - 1..len };
            for probe in probes.rev() {
                match list.propose_without(shrinker, tokens, probe..probe + 1)? {
                    Answer::Invalid => continue,
                    Answer::Passes => is_proven = true,
                    Answer::Fails => {
                        *position = Position { size: len.div_ceil(2), end: len };
                        return Ok(true);
                    }
                }
                break;
            }
            if !is_proven {
                return Ok(false);
            }
        }
        match list.propose_without(shrinker, tokens, block.clone())? {
            Answer::Invalid => {}
            Answer::Passes => is_proven = true,
            Answer::Fails => {
                *position = if block.len() * 2 >= len {
                    Position { size: len, end: len }
                } else {
                    Position { size: block.len(), end: block.start }
                };
                return Ok(true);
            }
        }
    }
    Ok(false)
}

impl List {
    fn resembles(&self, other: &Self) -> bool {
        let kinds = |list: &Self| {
            // Only the first block of lines stays where it was.
            let mut blocks = 0;
            let kind = |axis: &Axis| match axis {
                Axis::Lines(bounds) => {
                    blocks += 1;
                    (0, if blocks == 1 { bounds[0] } else { blocks })
                }
                Axis::Words { first, width, .. } => (*width, *first),
                Axis::Characters(_) => (0, 0),
            };
            let mut kinds: Vec<_> = list.axes.iter().map(kind).collect();
            kinds.dedup();
            (list.count.as_ref().map(|count| count.start), kinds)
        };
        kinds(self) == kinds(other) && self.len < other.len
    }

    /// Deletes the records, and if that is invalid, also mends numbers that may refer to them.
    fn propose_without(&self, shrinker: &mut Shrinker<'_>, tokens: &Tokens, block: Range<usize>) -> Timed<Answer> {
        let mut edits: Vec<Edit> = Vec::new();
        for axis in &self.axes {
            edits.push(deletion(match axis {
                Axis::Lines(bounds) => tokens.lines(bounds[block.start]..bounds[block.end]),
                Axis::Words { line, first, width } => {
                    Tokens::cut(tokens.words_of(*line), first + block.start * width..first + block.end * width)
                }
                Axis::Characters(word) => word.start + block.start..word.start + block.end,
            }));
        }
        let Some((count, before)) = self.count.as_ref().and_then(|count| Some((count, tokens.count(count)?))) else {
            return shrinker.propose(tokens.edited(edits));
        };
        let after = before - block.len();
        edits.push(rewrite(count, after));
        let plain = tokens.edited(edits);
        let answer = shrinker.propose(plain.clone())?;
        if answer != Answer::Invalid {
            return Ok(answer);
        }
        for mended in references_mended(&Tokens::new(&plain), count.start, before, after) {
            match shrinker.propose(mended)? {
                Answer::Invalid => {}
                answer => return Ok(answer),
            }
        }
        Ok(Answer::Invalid)
    }
}

/// Ways to bring numbers that were bounded by the count at `count_at` within its new value.
fn references_mended(tokens: &Tokens, count_at: usize, before: usize, after: usize) -> Vec<Vec<u8>> {
    let header = (0..tokens.line_count()).find(|&line| tokens.lines(line..line + 1).contains(&count_at)).unwrap_or(0);
    let body_start = tokens.lines(0..(header + 1).min(tokens.line_count())).end;
    let bounded = tokens.words.iter().filter(|word| word.start != count_at);
    let bounded: Vec<(&Span, usize)> = bounded
        .filter_map(|word| Some((word, usize::try_from(tokens.integer(word)?).ok().filter(|&value| value <= before)?)))
        .collect();
    if bounded.iter().all(|&(_, value)| value < after) {
        return Vec::new();
    }
    let (head, body): (Vec<_>, Vec<_>) = bounded.into_iter().partition(|(word, _)| word.start < body_start);
    let clamped = |words: &[(&Span, usize)], most: usize| -> Vec<Edit> {
        words.iter().filter(|&&(_, value)| value > most).map(|(word, _)| rewrite(word, most)).collect()
    };
    // Ranks keep a permutation one, and keep a graph's shape.
    let mut values: Vec<usize> = body.iter().map(|&(_, value)| value).collect();
    values.sort_unstable();
    values.dedup();
    let base = usize::from(values.first() != Some(&0));
    let ranked = body.iter().map(|(word, value)| rewrite(word, base + values.partition_point(|other| other < value)));
    let mends = [
        clamped(&head, after),
        clamped(&head, after.saturating_sub(1)),
        clamped(&head, after).into_iter().chain(ranked).collect(),
        [clamped(&head, after), clamped(&body, after)].concat(),
    ];
    mends.into_iter().filter(|edits| !edits.is_empty()).map(|edits| tokens.edited(edits)).collect()
}

fn guesses(tokens: &Tokens) -> Vec<List> {
    let mut lists = self_counting_records(tokens);
    let lines = tokens.line_count();
    // A header is the first line, or a short line that differs in shape from a neighbour.
    let shape = |line: usize| {
        tokens.words_of(line).iter().take(8).map(|word| tokens.integer(word).is_some()).collect::<Vec<_>>()
    };
    let is_header = |&line: &usize| {
        shape(line).iter().take(if line < 3 { 6 } else { 1 }).any(|&is_integer| is_integer)
            && (line < 3 || lines < 16 || shape(line) != shape(line - 1) || shape(line) != shape(line + 1))
    };
    for line in (0..lines).filter(is_header).take(MOST_HEADERS) {
        let words = tokens.words_of(line);
        for (index, word) in words.iter().enumerate().take(if words.len() > 6 { 1 } else { 6 }) {
            let Some(count @ 1..) = tokens.count(word) else { continue };
            for (len, axes) in axes_counted(tokens, line, index, count) {
                let list = List { count: Some(word.clone()), len, axes };
                if len > 0 && !lists.contains(&list) {
                    lists.push(list);
                }
            }
        }
    }
    lists
}

/// What the word `index` of `line`, whose value is `count`, may be counting.
fn axes_counted(tokens: &Tokens, line: usize, index: usize, count: usize) -> Vec<(usize, Vec<Axis>)> {
    let (lines, header) = (tokens.line_count(), tokens.words_of(line));
    let mut found = Vec::new();
    // Lines of `count` words or characters: all of them, those of this case alone, or the first.
    let across = |line: usize| match tokens.words_of(line) {
        words if words.len() == count => Some(Axis::Words { line, first: 0, width: 1 }),
        [word] if word.len() == count => Some(Axis::Characters(word.clone())),
        _ => None,
    };
    let columns: Vec<Axis> = (line + 1..lines).filter_map(across).collect();
    let adjacent: Vec<Axis> = (line + 1..lines).skip_while(|&line| across(line).is_none()).map_while(across).collect();
    for axes in [&columns[..], &adjacent, &adjacent[..adjacent.len().min(1)]] {
        found.extend((!axes.is_empty()).then(|| (count, axes.to_vec())));
    }
    for (line, first) in [(line, index + 1), (line + 1, 0)] {
        let rest = tokens.words_of(line).len().saturating_sub(first);
        if rest % count == 0 && (1..=4).contains(&(rest / count)) {
            found.push((count, vec![Axis::Words { line, first, width: rest / count }]));
        }
    }
    if count > 1 && tokens.words_of(line + 1).len() == count - 1 {
        found.push((count - 1, vec![Axis::Words { line: line + 1, first: 0, width: 1 }]));
    }

    // Records of whole lines, straight after the header or after what the other counts announce.
    let others: Vec<usize> = (line.saturating_sub(1)..=line + 1)
        .flat_map(|line| tokens.words_of(line).iter().take(4))
        .filter(|word| **word != header[index])
        .filter_map(|word| tokens.count(word))
        .collect();
    let mut skips = vec![0, 1, 2];
    skips.extend(
        others
            .iter()
            .flat_map(|&other| [other, other.saturating_sub(1), other + 1])
            .take(if header.len() > 1 || line < 2 { 12 } else { 0 }),
    );
    let width = |line: usize| tokens.words_of(line).len();
    let is_number = |line: usize| tokens.words_of(line).first().map(|word| tokens.integer(word).is_some());
    let is_boundary =
        |at: usize| at == lines || at == line + 1 || width(at) != width(at - 1) || is_number(at) != is_number(at - 1);
    // Several blocks of `count` lines, one after another, such as a graph before and after.
    for blocks in (2..=3).filter(|blocks| line + 1 + blocks * count <= lines && is_boundary(line + 1 + blocks * count))
    {
        let starts = (0..blocks).map(|block| line + 1 + block * count);
        let rows: Vec<Axis> = starts.map(|start| Axis::Lines((start..=start + count).collect())).collect();
        found.extend((!columns.is_empty()).then(|| (count, [&columns[..], &rows].concat())));
        found.push((count, rows));
    }
    for height in 1..=4 {
        for len in [count, count - 1].into_iter().filter(|&len| len > 0 && (len == count || height == 1)) {
            let mut starts: Vec<usize> =
                skips.iter().map(|skip| line + 1 + skip).chain(lines.checked_sub(len * height)).collect();
            starts.retain(|&start| start > line && start + len * height <= lines);
            for (nth, &start) in starts.iter().enumerate() {
                let end = start + len * height;
                // Away from the header, a list has to look like one at an end at least.
                let stands_out = start == line + 1 && height == 1 && len == count
                    || is_boundary(start) && is_boundary(end)
                    || end == lines;
                if !stands_out || starts[..nth].contains(&start) {
                    continue;
                }
                let rows = Axis::Lines((start..=end).step_by(height).collect());
                if len == count && height == 1 && !columns.is_empty() {
                    found.push((len, [&columns[..], std::slice::from_ref(&rows)].concat()));
                } else if height == 1
                    && let Some(values) = adjacent.first()
                {
                    found.push((len, vec![values.clone(), rows.clone()]));
                }
                found.push((len, vec![rows]));
            }
        }
    }
    found
}

/// Test cases that each begin with their own size, and fill the text up to a last line or none.
fn self_counting_records(tokens: &Tokens) -> Vec<List> {
    let lines = tokens.line_count();
    let mut lists = Vec::new();
    for first in 0..2 {
        let total = tokens.words_of(0).first().filter(|_| first == 1);
        for (word, height, fixed) in
            (0..3).flat_map(|word| (1..=3).flat_map(move |height| (0..=3).map(move |fixed| (word, height, fixed))))
        {
            let next = |&start: &usize| {
                Some(start + fixed + height * tokens.count(tokens.words_of(start).get(word)?)?)
                    .filter(|&end| end > start && end <= lines)
            };
            let mut bounds: Vec<usize> = std::iter::successors(Some(first), next).collect();
            let declared = total.and_then(|total| tokens.count(total));
            if declared.is_none() && bounds.len() > 2 && bounds[bounds.len() - 2..] == [lines - 1, lines] {
                bounds.pop();
            }
            let len = bounds.len() - 1;
            let list = List { count: total.cloned(), len, axes: vec![Axis::Lines(bounds.clone())] };
            if len > 1 && bounds[len] + 1 >= lines && (first == 0 || declared == Some(len)) && !lists.contains(&list) {
                lists.push(list);
            }
        }
    }
    lists
}
