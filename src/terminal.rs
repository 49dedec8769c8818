//! Printing: colour on a terminal only, and users' text kept harmless.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub const WIDTH: usize = 80;
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTICE: Style = AnsiColor::Yellow.on_default().bold();

/// Writes a result. Styles are stripped unless standard output is a terminal that wants them.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub fn tell(text: &str) {
    writeln!(anstream::stderr().lock(), "{text}").ok();
}

pub fn error(message: &str) {
    tell(&format!("{BAD}{}:{BAD:#} {message}", tr!("error", "erro")));
}

pub fn warn(message: &str) {
    tell(&format!("{NOTICE}{}:{NOTICE:#} {message}", tr!("warning", "aviso")));
}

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

pub fn path(path: &Path) -> String {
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

/// A numbered line with carets under the bytes of `span`, cut to fit.
pub fn snippet(number: usize, line: &str, span: Range<usize>) -> String {
    const LEAD: usize = 30;
    let start = line.floor_char_boundary(span.start);
    let end = line.floor_char_boundary(span.end).max(start);
    let from = line[..start].char_indices().rev().nth(LEAD).map_or(0, |(at, _)| at);
    let before = format!("{}{}", if from > 0 { "…" } else { "" }, escaped(&line[from..start]));
    let room = (WIDTH - 12).saturating_sub(before.width()).max(20);
    let carets = "^".repeat(clipped(&line[start..end], room).width().max(1));
    let (gutter, indent) = (" ".repeat(number.to_string().len()), " ".repeat(before.width()));
    format!("  {number} | {before}{}\n  {gutter} | {indent}{BAD}{carets}{BAD:#}", clipped(&line[start..], room))
}

/// `text` and enough spaces to fill `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Up to `most` lines of a program's own words, escaped and indented.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut lines: Vec<String> =
        text.trim_end().lines().take(most + 1).map(|line| clipped(&line.replace('\t', "    "), 160)).collect();
    if let Some(extra) = lines.get_mut(most) {
        *extra = "…".into();
    }
    lines.iter().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}

/// Sentences filled to the terminal's width. Lines that are indented are left as they are.
pub fn filled(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines =
        text.lines().map(|line| if line.starts_with(' ') { line.to_owned() } else { textwrap::fill(line, &options) });
    lines.map(|line| line + "\n").collect()
}

/// A path or argument as one word of a shell command.
pub fn shell_word(word: impl AsRef<Path>) -> String {
    let word = path(word.as_ref());
    let is_safe = !word.is_empty() && word.chars().all(|found| found.is_alphanumeric() || "_-./+=:,@".contains(found));
    if is_safe { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
