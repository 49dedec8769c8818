use std::borrow::Cow;

use super::landing::{Direction, Input};
use super::queue::Queue;
use crate::diagnostic::near_match;
use crate::frame::Frame;
use crate::text::{Lines, Span, Text, block};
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
    let mut at = frame.start;
    'lines: loop {
        if let Some(direction) = current {
            let (end, planes) = pass_usual_planes(text.as_bytes(), at);
            if planes > 0 {
                let ids = Span::new(at, at + text.as_bytes()[at..end].trim_ascii_end().len());
                queues[direction as usize].push(ids, planes);
            }
            at = end;
        }
        let Some(line) = Lines::new(text, at).next() else { break };
        at = text.len().min(line.end() + 1);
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
                    queues[direction as usize].push(span, 1);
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

/// Passes the lines from `from` on that are blank or hold one usual plane, a capital letter and digits.
/// Returns where it stopped, which is the start of a line, and how many planes it passed.
#[inline(always)]
fn pass_usual_planes(bytes: &[u8], from: usize) -> (usize, usize) {
    /// Short runs let a queue be entered anywhere at little cost.
    const LONGEST_RUN: usize = 1 << 14;
    let (mut at, mut planes, mut passed) = (from, 0, (from, 0));
    let (mut after_end, mut after_capital) = (1, 0);
    while let Some(block) = bytes[at..].first_chunk() {
        let ends = block::line_ends(block);
        let (capitals, digits) = (block::within(block, b'A'..=b'Z'), block::within(block, b'0'..=b'9'));
        let (first_bytes, second_bytes) = (ends << 1 | after_end, capitals << 1 | after_capital);
        let usual = capitals & first_bytes | digits & !first_bytes | ends & !second_bytes;
        let up_to_the_first_unusual = usual ^ usual.wrapping_add(1);
        if let Some(last_line) = (first_bytes & up_to_the_first_unusual).checked_ilog2() {
            passed = (at + last_line as usize, planes + (capitals & ((1 << last_line) - 1)).count_ones() as usize);
        }
        if usual != u64::MAX || at - from >= LONGEST_RUN {
            break;
        }
        planes += capitals.count_ones() as usize;
        (at, after_end, after_capital) = (at + block::LEN, ends >> 63, capitals >> 63);
    }
    passed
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
