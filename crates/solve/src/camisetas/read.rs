use super::lists::{Entry, Input, Lists};
use crate::diagnostic::near_match;
use crate::frame::{self, Frame};
use crate::text::{Lines, Span, Text};
use crate::{ErrorKind, ReadError, Warning};

/// Reads the classes, and says what it forgave.
///
/// Colours and sizes may be in any case, with a space, comma or semicolon between them.
pub fn read(text: &Text) -> Result<(Input<'_>, Vec<Warning>), ReadError> {
    let frame = Frame::new(text, |line| frame::is_numeric(line) || group(line).is_some())?;
    let (is_plain, text) = (text.is_plain, frame.text);
    let entries = Vec::with_capacity(text.len() / "A\nbranco P\n".len());
    let mut lists = Lists { text, is_plain, entries, bounds: vec![0] };
    let mut lines = frame.lines();
    let mut previous = None;
    let zero = loop {
        let Some(count_line) = lines.next() else { break None };
        let declared =
            frame.count(count_line).map_err(|error| extra_shirts(&frame, previous, count_line).unwrap_or(error))?;
        if declared == 0 {
            break Some(count_line);
        }
        for found in 0..declared {
            let (name, kind) = (lines.next(), lines.next());
            let group = kind.and_then(|kind| usual_group(text, kind).or_else(|| group(kind.of(text))));
            let Some((name, group)) = name.filter(|&name| has_letters(text, name)).zip(group) else {
                let too_few = |at| frame.count_mismatch(count_line, declared, found as usize, at);
                return Err(name.map_or_else(
                    || too_few(count_line),
                    |name| bad_shirt(&frame, name, kind).unwrap_or_else(|| too_few(name)),
                ));
            };
            if !is_plain {
                frame.check_printable(name)?;
            }
            lists.entries.push(Entry { name, group });
        }
        lists.bounds.push(lists.entries.len());
        previous = Some((count_line, declared));
    };
    Ok((Input(lists), frame.finish_at_zero(zero)))
}

#[inline(always)]
fn has_letters(text: &str, name: Span) -> bool {
    text.as_bytes()[name.start()].is_ascii_alphabetic() || name.of(text).contains(char::is_alphabetic)
}

/// The group of a line written just as the statement has it. Colours and sizes come in no order
/// that a processor could predict, so this looks them up without branching on them.
#[inline(always)]
fn usual_group(text: &str, line: Span) -> Option<u8> {
    const NO_SIZE: u8 = 6;
    const SIZES: [u8; 256] = {
        let mut sizes = [NO_SIZE; 256];
        (sizes[b'P' as usize], sizes[b'M' as usize], sizes[b'G' as usize]) = (0, 1, 2);
        sizes
    };
    const COLOURS: [(u64, u64, usize); 2] = [
        (u64::from_le_bytes(*b"branco \0"), u64::MAX >> 8, "branco P".len()),
        (u64::from_le_bytes(*b"vermelho"), u64::MAX, "vermelho P".len()),
    ];
    let head = u64::from_le_bytes(*line.window(text.as_bytes())?);
    let &[space, size] = line.bytes(text).last_chunk()?;
    let colour = u8::from(line.len() > 8);
    let (word, mask, len) = COLOURS[usize::from(colour)];
    let group = 3 * colour + SIZES[usize::from(size)];
    ((head & mask == word) & (line.len() == len) & (space == b' ') & (group < NO_SIZE)).then_some(group)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ',', ';']).filter(|word| !word.is_empty())
}

fn colour(word: &str) -> Option<usize> {
    ["branco", "vermelho"].iter().position(|colour| colour.eq_ignore_ascii_case(word))
}

fn group(line: &str) -> Option<u8> {
    let mut words = words(line);
    let colour = colour(words.next()?)?;
    let size = words.next().and_then(|word| ["P", "M", "G"].iter().position(|size| size.eq_ignore_ascii_case(word)))?;
    words.next().is_none().then_some((3 * colour + size) as u8)
}

/// The error when shirts stand where a count belongs: the previous count was too small.
#[cold]
fn extra_shirts(frame: &Frame<'_>, previous: Option<(Span, u64)>, at: Span) -> Option<ReadError> {
    let (count_line, declared) = previous?;
    let mut lines = Lines::new(frame.text, at.start());
    let extra = std::iter::from_fn(|| group(lines.nth(1)?.of(frame.text))).count();
    (extra > 0).then(|| frame.count_mismatch(count_line, declared, declared as usize + extra, at))
}

/// What is wrong with a shirt's two lines, or `None` if they start the next class.
#[cold]
fn bad_shirt(frame: &Frame<'_>, name: Span, kind: Option<Span>) -> Option<ReadError> {
    let text = frame.text;
    let is_count = |line: Span| frame::parse_count(line.of(text)).is_some();
    if is_count(name) && kind.is_none_or(|kind| group(kind.of(text)).is_none()) {
        return None;
    }
    Some(if !has_letters(text, name) {
        frame.error(ErrorKind::NameWithoutLetters, name)
    } else if group(name.of(text)).is_some() {
        frame.error(ErrorKind::ExpectedName, name)
    } else if let Some(kind) = kind.filter(|&kind| !is_count(kind)) {
        bad_group(frame, kind)
    } else {
        frame.error(ErrorKind::MissingColourAndSize, name)
    })
}

fn bad_group(frame: &Frame<'_>, line: Span) -> ReadError {
    const COLOURS: &[(&str, &str)] =
        &[("branco", "branco"), ("white", "branco"), ("vermelho", "vermelho"), ("red", "vermelho")];
    const SIZES: &[(&str, &str)] = &[
        ("pp", "P"),
        ("pequeno", "P"),
        ("s", "P"),
        ("small", "P"),
        ("mm", "M"),
        ("medio", "M"),
        ("média", "M"),
        ("medium", "M"),
        ("gg", "G"),
        ("xg", "G"),
        ("grande", "G"),
        ("l", "G"),
        ("xl", "G"),
        ("large", "G"),
    ];
    let typed = line.of(frame.text);
    let first = words(typed).next().unwrap_or(typed);
    let first_span = Span::within(frame.text, first);
    if colour(first).is_none() {
        return frame.error(ErrorKind::UnknownColour, first_span).suggesting(near_match(first, COLOURS));
    }
    let size = Span::new(first_span.end(), line.end()).of(frame.text).trim_start_matches([' ', ',', ';']);
    frame.error(ErrorKind::UnknownSize, Span::within(frame.text, size)).suggesting(near_match(size, SIZES))
}
