//! Making spacing uniform, so that readers need not think about it.

use crate::{ErrorKind, ReadError};

/// Tidies the spacing. Text that is already tidy is not copied.
/// Also tells whether the text is surely just printable ASCII and line ends.
pub(super) fn tidy(text: String) -> Result<(String, bool), ReadError> {
    if let Some(highest) = highest_byte_if_surely_tidy(text.as_bytes()) {
        return Ok((text, highest <= b'~'));
    }
    if looks_binary(text.as_bytes()) {
        return Err(ReadError::new(ErrorKind::Binary, None));
    }
    let mut tidied = String::with_capacity(text.len());
    let (mut in_line, mut space_due) = (false, false);
    for found in text.chars() {
        match found {
            '\n' | '\r' => {
                tidied.push(found);
                (in_line, space_due) = (false, false);
            }
            // Invisible marks that come along when text is pasted or files are joined.
            '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}' => {}
            _ if found.is_whitespace() => space_due = in_line,
            _ => {
                if space_due {
                    tidied.push(' ');
                }
                tidied.push(found);
                (in_line, space_due) = (true, false);
            }
        }
    }
    Ok((tidied, false))
}

/// A test without branches, which the compiler turns into vector code.
fn highest_byte_if_surely_tidy(bytes: &[u8]) -> Option<u8> {
    let is_odd = |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\r') | (byte == 0xC2);
    let is_loose = |a: u8, b: u8| a.max(b) == b' ';
    let (&first, &last) = bytes.first().zip(bytes.last())?;
    let (mut untidy, mut highest) = (false, last);
    // Two simple loops over a block that stays in the cache; one loop for both is not vectorised.
    for (block, next) in bytes.chunks(1 << 14).zip(bytes[1..].chunks(1 << 14)) {
        untidy |= block.iter().zip(next).fold(false, |untidy, (&a, &b)| untidy | is_odd(a) | is_loose(a, b));
        highest = block.iter().fold(highest, |highest, &byte| highest.max(byte));
    }
    // Every Unicode space and invisible mark starts with 0xC2 or with a byte above 0xE0.
    (!untidy && highest <= 0xE0 && !is_odd(last) && first != b' ' && last != b' ').then_some(highest)
}

fn looks_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(1024)];
    let controls = head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=26 | 28..=31)).count();
    memchr::memchr(0, bytes).is_some() || controls > 3 + head.len() / 32 || bytes.starts_with(b"%PDF-")
}
