//! Splits a script into tokens.

use std::ops::Range;

use super::error::{ScriptError, ScriptErrorKind};
use super::value::leading_digits;

const KEYWORDS_AND_SYMBOLS: &str = "ISEOF MATCH UNIQUE INARRAY STRLEN SPACE NEWLINE EOF INT FLOATP FLOAT STRING REGEX \
    ASSERT SET UNSET REPI REP WHILEI WHILE IF ELSE END FIXED SCIENTIFIC && || <= >= == != < > ! = + - * / % ^ ( ) [ ] ,";

pub enum Kind {
    /// A keyword or a symbol.
    Fixed(&'static str),
    Name,
    Number,
    Text(Vec<u8>),
    End,
}

pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// The last token is always `Kind::End`.
pub fn tokens(source: &[u8]) -> Result<Vec<Token>, ScriptError> {
    // A spelling comes before its prefixes, so the first match is the longest.
    let spellings: Vec<&str> = KEYWORDS_AND_SYMBOLS.split(' ').collect();
    let mut tokens = Vec::new();
    let mut at = 0;
    while let rest @ [first, ..] = &source[at..] {
        let token = match first {
            b' ' | b'\t' | b'\r' | b'\n' => {
                at += 1;
                continue;
            }
            b'#' => {
                at += rest.iter().take_while(|&&byte| byte != b'\n').count();
                continue;
            }
            b'a'..=b'z' => {
                Some((Kind::Name, rest.iter().take_while(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9')).count()))
            }
            b'0'..=b'9' => Some((Kind::Number, number_length(rest))),
            b'"' => quoted(rest),
            _ => spellings.iter().find(|s| rest.starts_with(s.as_bytes())).map(|s| (Kind::Fixed(s), s.len())),
        };
        let (kind, length) = token.ok_or_else(|| ScriptError::at(source, at, ScriptErrorKind::Syntax))?;
        tokens.push(Token { kind, span: at..at + length });
        at += length;
    }
    let end = source.trim_ascii_end().len();
    tokens.push(Token { kind: Kind::End, span: end..end });
    Ok(tokens)
}

fn number_length(text: &[u8]) -> usize {
    let mut length = leading_digits(text).len();
    if text.get(length) == Some(&b'.') {
        length += 1 + leading_digits(&text[length + 1..]).len();
    }
    let marker = match text[length..] {
        [b'e' | b'E', b'0'..=b'9', ..] => 1,
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
        _ => return length,
    };
    length + marker + leading_digits(&text[length + marker..]).len()
}

fn quoted(text: &[u8]) -> Option<(Kind, usize)> {
    let mut bytes = Vec::new();
    let mut at = 1;
    loop {
        let (byte, length) = match text[at..] {
            [] => return None,
            [b'"', ..] => return Some((Kind::Text(bytes), at + 1)),
            [b'\\', b'\n', ..] => (None, 2),
            [b'\\', b'0'..=b'7', ..] => {
                let digits = text[at + 1..].iter().take(3).take_while(|byte| matches!(byte, b'0'..=b'7'));
                let (code, count) = digits.fold((0, 0), |(code, n), digit| (code * 8 + u32::from(digit - b'0'), n + 1));
                (Some(u8::try_from(code).ok()?), 1 + count)
            }
            [b'\\', b'n', ..] => (Some(b'\n'), 2),
            [b'\\', b't', ..] => (Some(b'\t'), 2),
            [b'\\', b'r', ..] => (Some(b'\r'), 2),
            [b'\\', b'b', ..] => (Some(8), 2),
            [b'\\', b'f', ..] => (Some(12), 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (Some(byte), 2),
            [byte, ..] => (Some(byte), 1),
        };
        bytes.extend(byte);
        at += length;
    }
}
