use std::borrow::Cow;

use wide::u8x16;

use super::{Direction, Input, Queue};
use crate::diagnostic::near_match;
use crate::frame::Frame;
use crate::text::{Lines, Span, Text};
use crate::{ErrorKind, ReadError, Warning};

/// Reads the queues, and says what it forgave.
///
/// Directions may be spelled out, planes may share a line, and an id is one to three letters and
/// then digits, in any case.
pub fn read(text: &Text) -> Result<(Input<'_>, Vec<Warning>), ReadError> {
    let frame = Frame::new(text, is_data)?;
    let text = frame.text;
    let mut queues: [Queue; 4] = Default::default();
    let mut current: Option<Direction> = None;
    let mut has_lower_case = false;
    let mut zero = None;
    let mut lines = frame.lines();
    'lines: loop {
        let (run, line) = match current {
            Some(_) => usual_planes(text, &mut lines),
            None => (None, lines.next()),
        };
        if let Some((direction, run)) = current.zip(run) {
            queues[direction as usize].push(run);
        }
        let Some(line) = line else { break };
        if let Some(direction) = direction(line.bytes(text)) {
            current = Some(direction);
            continue;
        }
        for word in words(line.of(text)) {
            let span = Span::within(text, word);
            match (classify(word), current) {
                (Some(Word::Direction(direction)), _) => current = Some(direction),
                (Some(Word::Plane), Some(direction)) => {
                    has_lower_case |= word.bytes().any(|byte| byte.is_ascii_lowercase());
                    queues[direction as usize].push(span);
                }
                (Some(Word::Plane), None) => return Err(plane_before_direction(&frame, span)),
                (Some(Word::Zero), _) => {
                    zero = Some(span);
                    break 'lines;
                }
                (None, _) => return Err(unknown_word(&frame, line, span)),
            }
        }
    }
    let text = if has_lower_case { Cow::Owned(text.to_ascii_uppercase()) } else { Cow::Borrowed(text) };
    Ok((Input { text, queues }, frame.finish_at_zero(zero)))
}

/// Takes the lines that hold one usual plane each. Returns them as one span, and the next line.
#[inline(always)]
fn usual_planes(text: &str, lines: &mut Lines<'_>) -> (Option<Span>, Option<Span>) {
    let first = match lines.next() {
        Some(first) if is_usual_plane(text, first) => first,
        other => return (None, other),
    };
    let mut end = first.end();
    loop {
        match lines.next() {
            Some(line) if is_usual_plane(text, line) => end = line.end(),
            other => return (Some(Span::new(first.start(), end)), other),
        }
    }
}

/// Whether the line is one capital letter and up to 15 digits, tested all at once.
#[inline(always)]
fn is_usual_plane(text: &str, line: Span) -> bool {
    let Some(&window) = line.window::<16>(text.as_bytes()) else { return false };
    let values = u8x16::from(window) - u8x16::splat(b'0');
    let digits = values.min(u8x16::splat(9)).simd_eq(values).to_bitmask();
    let id_len = (digits | 1).trailing_ones() as usize;
    window[0].is_ascii_uppercase() & (id_len == line.len()) & (id_len > 1)
}

enum Word {
    Direction(Direction),
    Plane,
    Zero,
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ',', ';', ':']).filter(|word| !word.is_empty())
}

fn classify(word: &str) -> Option<Word> {
    let letters = word.bytes().take_while(u8::is_ascii_alphabetic).count();
    let digits = &word.as_bytes()[letters..];
    match (letters, digits) {
        (0, b"0") => Some(Word::Zero),
        (1..=3, [_, ..]) if digits.iter().all(u8::is_ascii_digit) => Some(Word::Plane),
        _ => direction(word.as_bytes()).map(Word::Direction),
    }
}

#[inline]
fn direction(word: &[u8]) -> Option<Direction> {
    const NAMES: [&[u8]; 4] = [b"norte", b"sul", b"leste", b"oeste"];
    let index = match word {
        [letter] => NAMES.iter().position(|name| name[0] == letter.to_ascii_lowercase()),
        _ => NAMES.iter().position(|name| name.eq_ignore_ascii_case(word)),
    };
    index.map(|index| Direction::ALL[index])
}

/// A title may start with the article "O", so a direction is data only if data follows it.
fn is_data(line: &str) -> bool {
    words(line).next().is_some()
        && words(line)
            .map(classify)
            .find(|word| !matches!(word, Some(Word::Direction(_))))
            .is_none_or(|word| word.is_some())
}

#[cold]
fn plane_before_direction(frame: &Frame<'_>, plane: Span) -> ReadError {
    match frame.title.filter(|title| near_direction(title.of(frame.text)).is_some()) {
        Some(misspelled) => unknown_word(frame, misspelled, misspelled),
        None => frame.error(ErrorKind::PlaneBeforeDirection, plane),
    }
}

#[cold]
fn unknown_word(frame: &Frame<'_>, line: Span, word: Span) -> ReadError {
    let as_plane = |typed: Span| {
        let id = typed.of(frame.text).replace(|found: char| !found.is_alphanumeric(), "").to_uppercase();
        let id = if id.starts_with(|first: char| first.is_ascii_digit()) { format!("B{id}") } else { id };
        (id.len() < 24 && matches!(classify(&id), Some(Word::Plane))).then_some(id)
    };
    let meant =
        near_direction(word.of(frame.text)).map(String::from).or_else(|| as_plane(word).or_else(|| as_plane(line)));
    frame.error(ErrorKind::ExpectedDirectionOrPlane, word).suggesting(meant)
}

fn near_direction(word: &str) -> Option<&'static str> {
    let portuguese = [("norte", "Norte"), ("sul", "Sul"), ("leste", "Leste"), ("oeste", "Oeste")];
    let english = [("north", "N"), ("south", "S"), ("east", "L"), ("e", "L"), ("west", "O"), ("w", "O")];
    near_match(word, &[&portuguese[..], &english].concat())
}
