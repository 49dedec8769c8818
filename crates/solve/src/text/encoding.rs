//! From bytes to characters.

use std::fmt;

use oem_cp::code_table::DECODING_TABLE_CP850;

use super::lines::Span;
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

/// The text, and its encoding if that had to be assumed.
pub(super) fn decode(mut bytes: Vec<u8>, chosen: Option<Encoding>) -> Result<(String, Option<Encoding>), ReadError> {
    // A byte order mark is proof, so it outranks the user's choice.
    if let Some((codec, mark_len)) = encoding_rs::Encoding::for_bom(&bytes) {
        bytes.drain(..mark_len);
        return Ok((decode_as(bytes, Encoding::of_mark(codec))?, None));
    }
    if let Some(encoding) = chosen {
        return Ok((decode_as(bytes, encoding)?, None));
    }
    match String::from_utf8(bytes) {
        Ok(text) => Ok((text, None)),
        Err(error) => Ok((decode_as(error.into_bytes(), Encoding::Windows1252)?, Some(Encoding::Windows1252))),
    }
}

impl Encoding {
    fn of_mark(codec: &'static encoding_rs::Encoding) -> Self {
        match codec.name() {
            "UTF-16LE" => Self::Utf16Le,
            "UTF-16BE" => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }
}

fn decode_as(mut bytes: Vec<u8>, encoding: Encoding) -> Result<String, ReadError> {
    let codec = match encoding {
        Encoding::Cp850 => return Ok(oem_cp::decode_string_complete_table(&bytes, &DECODING_TABLE_CP850)),
        Encoding::Windows1252 => encoding_rs::WINDOWS_1252,
        Encoding::Utf16Le => encoding_rs::UTF_16LE,
        Encoding::Utf16Be => encoding_rs::UTF_16BE,
        // Valid UTF-8 needs no copy, which matters for inputs of many megabytes.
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
