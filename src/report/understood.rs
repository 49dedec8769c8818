//! What was understood of a statement, for a terminal.

use gabarito_engine::pasted::{Pasted, Sample};
use gabarito_message::{Locale, Message, clipped, escaped, tr};
use unicode_width::UnicodeWidthStr;

use crate::terminal::{BOLD, NOTICE, WIDTH, filled, padded};

/// Of a longer example, the lines in the middle are left out: a wrong cut shows at the ends.
const MAX_ROWS: usize = 12;
const COLUMN_WIDTH: usize = 35;

pub fn understood(problem: &Pasted, locale: Locale) -> String {
    let marked = |mark: char, message: &Message| filled(&format!("{mark} {}", message.get(locale)));
    let mut text = marked('-', &problem.count_of_examples());
    for (number, example) in (1..).zip(&problem.examples) {
        text += &format!("\n{}", table(number, example, locale));
    }
    text.push('\n');
    if !problem.input.is_empty() {
        text += locale.pick("- The input seems to be:\n", "- A entrada parece ser:\n");
        text.extend(problem.input.iter().map(|line| hanging(line.get(locale))));
    }
    text.extend(problem.findings.iter().map(|finding| marked('-', finding)));
    text.extend(problem.doubts.iter().map(|doubt| marked('?', doubt)));
    text
}

/// A line of the input's description, filled under its own indent.
fn hanging(line: &str) -> String {
    let words = line.trim_start();
    let first = " ".repeat(4 + line.len() - words.len());
    let later = format!("{first}    ");
    textwrap::fill(&escaped(words), textwrap::Options::new(WIDTH).initial_indent(&first).subsequent_indent(&later))
        + "\n"
}

fn table(number: usize, example: &Sample, locale: Locale) -> String {
    let [input, answer] = [&example.input, &example.answer].map(|text| rows(text));
    let heading = tr!(locale, "input {number}", "entrada {number}");
    let width = input.iter().map(|row| row.width()).fold(12, usize::max) + 3;
    let doubt = if example.is_doubtful { locale.pick("   (in doubt)", "   (em dúvida)") } else { "" };
    let mut table = format!(
        "  {BOLD}{}{}{BOLD:#}{NOTICE}{doubt}{NOTICE:#}\n",
        padded(&heading, width),
        locale.pick("output", "saída")
    );
    for row in 0..input.len().max(answer.len()) {
        let [left, right] = [&input, &answer].map(|rows| rows.get(row).map_or("", String::as_str));
        table += format!("  {}{right}", padded(left, width)).trim_end();
        table.push('\n');
    }
    table
}

fn rows(text: &str) -> Vec<String> {
    let mut rows: Vec<String> = text.lines().map(|line| escaped(&clipped(line, COLUMN_WIDTH))).collect();
    if rows.len() > MAX_ROWS {
        rows.splice(MAX_ROWS / 2..rows.len() - MAX_ROWS / 2 + 1, ["⋮".to_owned()]);
    }
    rows
}
