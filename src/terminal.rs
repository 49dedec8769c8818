//! Printing: colour on a terminal only.

use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use gabarito_message::{Locale, shown_path, tr};
use unicode_width::UnicodeWidthStr;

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

pub fn error(locale: Locale, message: &str) {
    tell(&format!("{BAD}{}:{BAD:#} {message}", tr!(locale, "error", "erro")));
}

pub fn warn(locale: Locale, message: &str) {
    tell(&format!("{NOTICE}{}:{NOTICE:#} {message}", tr!(locale, "warning", "aviso")));
}

/// `text` and enough spaces to fill `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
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
    let word = shown_path(word.as_ref());
    // No name on Windows holds a double quote, and its shells take that one alike.
    if cfg!(windows) {
        let is_plain = word.chars().all(|found| found.is_alphanumeric() || r"_-./\:".contains(found));
        return if is_plain { word } else { format!("\"{word}\"") };
    }
    // shlex would quote every name with an accent.
    if !word.is_ascii() && word.chars().all(|found| found.is_alphanumeric() || "_-./".contains(found)) {
        return word;
    }
    shlex::try_quote(&word).expect("a NUL was escaped").into_owned()
}
