//! POSIX extended regular expressions as glibc reads them in the C locale, where each byte is a character.

use std::iter::Peekable;

use regex::bytes::{Regex, RegexBuilder};

type Bytes<'a> = Peekable<std::str::Bytes<'a>>;

/// `flags` may have `i` for either case, and `m` for line by line. `None` for a pattern that is malformed, or that has a
/// back-reference, which the `regex` crate cannot follow.
pub(super) fn compile(pattern: &str, flags: &str) -> Option<Regex> {
    if flags.contains(|flag| !"im ".contains(flag)) {
        return None;
    }
    let by_line = flags.contains('m');
    RegexBuilder::new(&translated(pattern, by_line)?)
        .unicode(false)
        .case_insensitive(flags.contains('i'))
        .multi_line(by_line)
        .dot_matches_new_line(!by_line)
        .build()
        .ok()
}

/// The same pattern in the syntax of the `regex` crate.
fn translated(pattern: &str, by_line: bool) -> Option<String> {
    let mut bytes = pattern.bytes().peekable();
    let mut result = String::new();
    let mut open_groups = Vec::new();
    // Where the last thing that may be repeated starts in `result`.
    let mut atom: Option<usize> = None;
    while let Some(byte) = bytes.next() {
        let start = result.len();
        match byte {
            b'*' | b'+' | b'?' | b'{' => {
                let count = if byte == b'{' { interval(&mut bytes)? } else { char::from(byte).into() };
                // In POSIX `a+?` is `(a+)?`, and not a lazy `a+`.
                result.insert_str(atom?, "(?:");
                result += &format!("){count}");
                continue;
            }
            b'(' => {
                open_groups.push(start);
                result += "(?:";
            }
            b')' if !open_groups.is_empty() => {
                result.push(')');
                atom = open_groups.pop();
                continue;
            }
            b'|' | b'^' | b'$' | b'.' => result.push(byte.into()),
            b'[' => result += &bracket(&mut bytes, by_line)?,
            b'\\' => result += &escape(bytes.next()?)?,
            _ => result += &literal(byte),
        }
        atom = if b"(|^$".contains(&byte) { None } else { Some(start) };
    }
    Some(result)
}

fn literal(byte: u8) -> String {
    format!(r"\x{byte:02X}")
}

/// What follows a backslash. Only GNU's own escapes mean anything, so `\d` is a `d`.
fn escape(byte: u8) -> Option<String> {
    Some(match byte {
        b'1'..=b'9' => return None,
        b'w' | b'W' | b's' | b'S' | b'b' | b'B' | b'<' | b'>' => format!(r"\{}", char::from(byte)),
        b'`' => r"\A".into(),
        b'\'' => r"\z".into(),
        _ => literal(byte),
    })
}

/// The rest of `{2,5}`.
fn interval(bytes: &mut Bytes<'_>) -> Option<String> {
    let mut bounds = String::new();
    loop {
        match bytes.next()? {
            b'}' => break,
            byte => bounds.push(byte.into()),
        }
    }
    Some(if bounds.starts_with(',') { format!("{{0{bounds}}}") } else { format!("{{{bounds}}}") })
}

/// The rest of `[a-z]`, in which a backslash is just a backslash.
fn bracket(bytes: &mut Bytes<'_>, by_line: bool) -> Option<String> {
    let is_negated = bytes.next_if_eq(&b'^').is_some();
    let mut members = String::new();
    loop {
        match bytes.next()? {
            b']' if !members.is_empty() => break,
            b'[' if bytes.next_if_eq(&b':').is_some() => {
                let name: String = bytes.by_ref().take_while(|&byte| byte != b']').map(char::from).collect();
                members += &format!("[:{name}]");
            }
            b'[' if matches!(bytes.peek(), Some(b'.' | b'=')) => return None,
            b'-' if !members.is_empty() && !members.ends_with('-') && bytes.peek() != Some(&b']') => members.push('-'),
            byte => members += &literal(byte),
        }
    }
    Some(match (is_negated, by_line) {
        (false, _) => format!("[{members}]"),
        (true, false) => format!("[^{members}]"),
        (true, true) => format!(r"[^{members}\n]"),
    })
}

#[test]
fn patterns_mean_what_they_do_to_glibc() {
    let cases = [
        ("n[aã]+o", "i", "Não", "nxo"),
        ("^.{2}$", "", "é", "e"),
        (r"\d", "", "d", "7"),
        (r"^[\d]+$", "", r"d\", "7"),
        ("^a+?b", "", "b", "c"),
        ("^[]a-c[-]+$", "", "]b[-", "d"),
        ("^[[:digit:]]{,2}$", "", "12", "123"),
        ("a[^x]b", "m", "a b", "a\nb"),
        ("^5$", "m", "4\n5\n", "45"),
        ("^5$", "", "5", "5\n"),
        (r"\<(sim|s)\>)", "", "sim)", "assim)"),
    ];
    for (pattern, flags, right, wrong) in cases {
        let compiled = compile(pattern, flags).unwrap_or_else(|| panic!("{pattern}"));
        assert!(compiled.is_match(right.as_bytes()) && !compiled.is_match(wrong.as_bytes()), "{pattern}");
    }
    for (pattern, flags) in [(r"(a)\1", ""), ("*a", ""), ("[a", ""), ("(a", ""), ("a", "g")] {
        assert!(compile(pattern, flags).is_none(), "{pattern}");
    }
}
