//! Users' text, made harmless and short enough for a sentence.

use std::path::Path;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The text with every character that a terminal would obey or hide written as an escape.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for found in text.chars() {
        match found {
            '\t' | '\r' | '\n' => shown.extend(found.escape_default()),
            '\0'..='\x1F' | '\x7F' => shown.push_str(&format!("\\x{:02x}", u32::from(found))),
            '\u{80}'..='\u{A0}'
            | '\u{AD}'
            | '\u{200B}'..='\u{200F}'
            | '\u{2028}'..='\u{202F}'
            | '\u{2060}'..='\u{2069}'
            | '\u{FEFF}' => {
                shown.extend(found.escape_unicode());
            }
            _ => shown.push(found),
        }
    }
    shown
}

/// A path, escaped.
pub fn shown_path(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

/// The start of `text`, escaped, in at most `width` columns.
pub fn clipped(text: &str, width: usize) -> String {
    let head: String = text.chars().take(4 * width + 1).collect();
    let shown = escaped(&head);
    if head.len() == text.len() && shown.width() <= width {
        return shown;
    }
    let mut used = 0;
    let fitting = shown.chars().take_while(|found| {
        used += found.width().unwrap_or(0);
        used < width
    });
    fitting.chain(['…']).collect()
}

/// A user's text, for use inside a sentence.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", clipped(text, 48))
}

/// Up to `most` lines of a program's own words, escaped and indented.
pub fn indented(text: &str, most: usize) -> String {
    let mut lines: Vec<String> =
        text.trim_end().lines().take(most + 1).map(|line| clipped(&line.replace('\t', "    "), 160)).collect();
    if let Some(extra) = lines.get_mut(most) {
        *extra = "…".into();
    }
    lines.iter().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}

/// A line of a file, in the form that editors turn into a link.
pub fn place(file: &str, line: usize) -> String {
    format!("{}:{line}", escaped(file))
}
