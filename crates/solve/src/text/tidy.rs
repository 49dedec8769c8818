//! Making spacing uniform, so that readers need not think about it.

use crate::{ErrorKind, ReadError};

/// Tidies the spacing and drops a final Ctrl-Z. Text that is already tidy is not copied.
pub(super) fn tidy(mut text: String) -> Result<String, ReadError> {
    if let Some(data) = text.trim_end().strip_suffix('\x1A') {
        text.truncate(data.trim_end_matches('\x1A').len());
    }
    if is_surely_tidy(text.as_bytes()) {
        return Ok(text);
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
    Ok(tidied)
}

/// A test without branches, which the compiler turns into vector code.
fn is_surely_tidy(bytes: &[u8]) -> bool {
    let is_odd = |byte: u8| {
        let control = (byte < b' ') & (byte != b'\n') & (byte != b'\r');
        // The first bytes of all Unicode spaces and invisible marks.
        control | (byte == 0xC2) | (byte > 0xE0)
    };
    let is_loose = |a: u8, b: u8| a.max(b) == b' ';
    let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return true };
    let pairs = bytes.iter().zip(&bytes[1..]);
    let untidy = pairs.fold(false, |untidy, (&a, &b)| untidy | is_odd(a) | is_loose(a, b));
    !untidy && !is_odd(last) && first != b' ' && last != b' '
}

fn looks_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(1024)];
    let controls = head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=26 | 28..=31)).count();
    memchr::memchr(0, bytes).is_some() || controls > 3 + head.len() / 32 || bytes.starts_with(b"%PDF-")
}
