//! The spelling trick: stack a pile so that spelling each card's name turns that card up.
//!
//! ```
//! use gabarito_solve::baralho::{self, Options};
//! use gabarito_solve::text::Text;
//!
//! let text = Text::read("3\nás\ndois\ntrês\n".as_bytes(), None)?;
//! let (input, _warnings) = baralho::read(&text)?;
//! assert!(baralho::solve(&input, &Options::default()).pile().eq(["dois", "ás", "três"]));
//! # Ok::<(), gabarito_solve::ReadError>(())
//! ```

use std::io;

use unicode_segmentation::UnicodeSegmentation;

use crate::frame::{self, Frame};
use crate::output::write_whole;
use crate::pile::Ring;
use crate::text::{Span, Text};
use crate::{ErrorKind, ReadError, Warning, spelling};

/// When the spelled card is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reveal {
    /// On the last letter: every letter before it moves a card.
    #[default]
    On,
    /// After the last letter: every letter moves a card. The usual magicians' rule.
    After,
}

impl Reveal {
    /// How many cards go to the bottom for a name of this many [`letters`].
    #[inline]
    pub fn moves(self, letters: usize) -> usize {
        letters.saturating_sub(usize::from(self == Self::On))
    }
}

/// Variations on the rules. The default is what a judge expects.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// When the spelled card is shown.
    pub reveal: Reveal,
}

/// The cards, in the order in which they must appear.
#[derive(Clone, Debug)]
pub struct Input<'a> {
    text: &'a str,
    cards: Vec<Span>,
    /// Every name is ASCII letters and digits alone, so its length is its letter count.
    plain: bool,
}

impl<'a> Input<'a> {
    /// The names, first to appear first.
    pub fn cards(&self) -> impl ExactSizeIterator<Item = &'a str> {
        self.cards.iter().map(|card| card.of(self.text))
    }
}

/// The starting pile.
#[derive(Clone, Debug)]
pub struct Answer<'a> {
    text: &'a str,
    pile: Ring<Span>,
}

impl<'a> Answer<'a> {
    /// The names, top first.
    pub fn pile(&self) -> impl ExactSizeIterator<Item = &'a str> {
        let [upper, lower] = self.pile.pieces();
        (0..upper.len() + lower.len()).map(|at| upper.get(at).unwrap_or_else(|| &lower[at - upper.len()]).of(self.text))
    }
}

/// What is spelled aloud: each grapheme cluster that is a letter or a digit.
///
/// ```
/// use gabarito_solve::baralho::letters;
///
/// assert_eq!(letters("a\u{301}s").count(), 2);
/// assert_eq!(letters("o louco").count(), 6);
/// ```
pub fn letters(name: &str) -> impl Iterator<Item = &str> {
    name.graphemes(true).filter(|cluster| cluster.starts_with(is_letter))
}

fn is_letter(found: char) -> bool {
    // Unicode classes these apostrophes as letters.
    found.is_alphanumeric() && !matches!(found, '\u{2B9}'..='\u{2BF}')
}

fn letter_count(name: &str) -> usize {
    // Below U+0300, whose first byte is 0xCC, no character joins its neighbour.
    if name.bytes().all(|byte| byte < 0xCC) {
        name.chars().filter(|&found| is_letter(found)).count()
    } else {
        letters(name).count()
    }
}

/// Reads the count and the names, and says what it forgave.
pub fn read(text: &Text) -> Result<(Input<'_>, Vec<Warning>), ReadError> {
    let frame = Frame::new(text, frame::is_numeric)?;
    let text = frame.text;
    let mut lines = frame.lines();
    let count_line = lines.next().ok_or_else(|| ReadError::new(ErrorKind::Empty, None))?;
    let declared = frame.count(count_line)?;
    let names = &text.as_bytes()[count_line.end()..];
    // A name and its line end take two bytes, which bounds what a false count can reserve.
    let mut cards = Vec::with_capacity(declared.min(names.len() as u64 / 2) as usize);
    cards.extend(lines);

    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'\n') | (byte == b'\r');
    let plain = names.iter().fold(true, |plain, &byte| plain & is_plain(byte));
    if !plain {
        for &card in &cards {
            frame.check_printable(card)?;
            if letter_count(card.of(text)) == 0 {
                return Err(frame.error(ErrorKind::NameWithoutLetters, card));
            }
        }
    }
    if declared != cards.len() as u64 {
        let first_extra = usize::try_from(declared).ok().and_then(|declared| cards.get(declared));
        return Err(frame.count_mismatch(count_line, declared, cards.len(), *first_extra.unwrap_or(&count_line)));
    }
    Ok((Input { text, cards, plain }, frame.finish()))
}

/// Stacks the pile, in time linear in the size of the input.
pub fn solve<'a>(input: &Input<'a>, options: &Options) -> Answer<'a> {
    let pile = spelling::stack_copies(input.cards.iter().map(|&card| {
        let letters = if input.plain { card.len() } else { letter_count(card.of(input.text)) };
        (card, options.reveal.moves(letters))
    }));
    Answer { text: input.text, pile }
}

/// Writes one name a line, as a judge expects. `sink` needs no buffer.
pub fn write(answer: &Answer<'_>, sink: impl io::Write) -> io::Result<()> {
    write_whole(sink, |output| {
        for piece in answer.pile.pieces() {
            piece.iter().try_for_each(|&card| output.push_span::<32>(answer.text, card, b'\n'))?;
        }
        Ok(())
    })
}
