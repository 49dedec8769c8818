//! From bytes to characters.

use std::fmt;

use oem_cp::code_table::DECODING_TABLE_CP850;

use super::Span;
use crate::{ErrorKind, ReadError};

/// A character encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8.
    Utf8,
    /// Little-endian UTF-16, which PowerShell's `>` writes.
    Utf16Le,
    /// Big-endian UTF-16.
    Utf16Be,
    /// Notepad's "ANSI" in the Americas and Western Europe; a superset of Latin-1.
    Windows1252,
    /// The code page of `cmd.exe` in Brazil.
    Cp850,
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16Le => "UTF-16LE",
            Self::Utf16Be => "UTF-16BE",
            Self::Windows1252 => "Windows-1252",
            Self::Cp850 => "CP850",
        })
    }
}

/// The text, and its encoding if that had to be guessed.
pub(super) fn decode(mut bytes: Vec<u8>, chosen: Option<Encoding>) -> Result<(String, Option<Encoding>), ReadError> {
    let (marked, mark_len) = match bytes[..] {
        [0xEF, 0xBB, 0xBF, ..] => (Some(Encoding::Utf8), 3),
        [0xFF, 0xFE, ..] => (Some(Encoding::Utf16Le), 2),
        [0xFE, 0xFF, ..] => (Some(Encoding::Utf16Be), 2),
        [1..=255, 0, 1..=255, 0, ..] => (Some(Encoding::Utf16Le), 0),
        [0, 1..=255, 0, 1..=255, ..] => (Some(Encoding::Utf16Be), 0),
        _ => (None, 0),
    };
    bytes.drain(..mark_len);
    // A byte order mark is proof, so it outranks the user's choice.
    let known = if mark_len > 0 { marked } else { chosen.or(marked) };
    if let Some(encoding) = known {
        return Ok((decode_as(bytes, encoding)?, None));
    }
    match String::from_utf8(bytes) {
        Ok(text) => Ok((text, None)),
        Err(error) => {
            let bytes = error.into_bytes();
            let guess = guess_legacy(&bytes);
            Ok((decode_as(bytes, guess)?, Some(guess)))
        }
    }
}

fn decode_as(mut bytes: Vec<u8>, encoding: Encoding) -> Result<String, ReadError> {
    let codec = match encoding {
        Encoding::Cp850 => return Ok(oem_cp::decode_string_complete_table(&bytes, &DECODING_TABLE_CP850)),
        Encoding::Windows1252 => encoding_rs::WINDOWS_1252,
        Encoding::Utf16Le => encoding_rs::UTF_16LE,
        Encoding::Utf16Be => encoding_rs::UTF_16BE,
        Encoding::Utf8 => match String::from_utf8(bytes) {
            Ok(text) => return Ok(text),
            Err(error) => {
                bytes = error.into_bytes();
                encoding_rs::UTF_8
            }
        },
    };
    // `copy` appends its Ctrl-Z as one byte, even to UTF-16.
    if bytes.len() % 2 == 1 && bytes.ends_with(&[0x1A]) {
        bytes.pop();
    }
    let (text, malformed) = codec.decode_without_bom_handling(&bytes);
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        Some(at) => {
            let span = Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8());
            Err(ReadError::new(ErrorKind::Malformed(encoding), span.place(&text)))
        }
        None => Ok(text.into_owned()),
    }
}

/// The legacy encoding in which the non-ASCII bytes read most like names.
fn guess_legacy(bytes: &[u8]) -> Encoding {
    const SAMPLE: usize = 4096;
    let upper_half: Vec<u8> = (0x80..=0xFF).collect();
    let windows: Vec<char> = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&upper_half).0.chars().collect();
    let score = |table: &[char]| -> i32 {
        let char_at = |at: usize| match bytes.get(at) {
            Some(&byte @ 0x80..) => table[usize::from(byte - 0x80)],
            Some(&byte) => char::from(byte),
            None => '\n',
        };
        let unusual = (0..bytes.len()).filter(|&at| !bytes[at].is_ascii()).take(SAMPLE);
        unusual
            .map(|at| match char_at(at) {
                '\u{A0}' if borders_keyword(bytes, at) => 6,
                found => plausibility(char_at(at.wrapping_sub(1)), found, char_at(at + 1)),
            })
            .sum()
    };
    if score(&DECODING_TABLE_CP850) > score(&windows) { Encoding::Cp850 } else { Encoding::Windows1252 }
}

/// Whether the byte is on a line that starts with a colour, where no accent can be.
fn borders_keyword(bytes: &[u8], at: usize) -> bool {
    let near = &bytes[at.saturating_sub(12)..bytes.len().min(at + 9)].to_ascii_lowercase();
    let here = at.min(12);
    let start = memchr::memrchr2(b'\n', b'\r', &near[..here]).map_or(0, |end| end + 1);
    let line = near[start..].strip_prefix(&[0xA0]).unwrap_or(&near[start..]);
    line.starts_with(b"branco") || line.starts_with(b"vermelho")
}

fn plausibility(before: char, found: char, after: char) -> i32 {
    if !found.is_alphabetic() {
        return match found {
            '\u{A0}' | '’' | '–' | '—' => 1,
            _ => -3,
        };
    }
    let lower = found.to_lowercase().next().unwrap_or(found);
    let breaks_case = (before.is_lowercase() && found.is_uppercase()) || (found.is_lowercase() && after.is_uppercase());
    if breaks_case || before.is_ascii_digit() || after.is_ascii_digit() || before == found {
        -3
    } else if !before.is_alphabetic() && !after.is_alphabetic() {
        0
    } else if "áâãçéêíóôõú".contains(lower) {
        3
    } else {
        i32::from("àäèëïñöüß".contains(lower))
    }
}
