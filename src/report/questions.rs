//! Questions as a table: each input, what the program prints, and why it is asked.

use gabarito_engine::Question;
use gabarito_message::{Locale, escaped};
use unicode_width::UnicodeWidthStr;

use crate::terminal::{BOLD, DIM, WIDTH, padded};

const GAP: usize = 3;
/// A longer line goes on in the next row. None is cut, since the student must see all of it to answer.
const MAX_COLUMN_WIDTH: usize = 26;

pub fn questions(questions: &[Question], locale: Locale) -> String {
    let nothing = locale.pick("(nothing)", "(nada)");
    let cells: Vec<[Vec<String>; 2]> =
        questions.iter().map(|question| [&question.input, &question.output].map(|text| rows(text, nothing))).collect();
    let headings = locale.pick(["input", "you print"], ["entrada", "você imprime"]);
    let width = |column: usize| {
        cells.iter().flat_map(|cell| &cell[column]).map(|row| row.width()).fold(headings[column].width(), usize::max)
            + GAP
    };
    let (left, middle) = (width(0), width(1));
    let mut table = format!("  {BOLD}{}{}{BOLD:#}\n", padded(headings[0], left), headings[1]);
    let has_tall_cell = cells.iter().flatten().any(|rows| rows.len() > 1);
    for (nth, (question, [input, output])) in questions.iter().zip(&cells).enumerate() {
        let why = textwrap::wrap(question.why.get(locale), WIDTH - 2 - left - middle);
        if nth > 0 && has_tall_cell {
            table.push('\n');
        }
        for row in 0..input.len().max(output.len()).max(why.len()) {
            let [input, output] = [input, output].map(|rows| rows.get(row).map_or("", String::as_str));
            let why = why.get(row).map(|why| format!("{DIM}{why}{DIM:#}")).unwrap_or_default();
            table += format!("  {}{}{why}", padded(input, left), padded(output, middle)).trim_end();
            table.push('\n');
        }
    }
    table
}

fn rows(text: &str, nothing: &str) -> Vec<String> {
    if text.trim().is_empty() {
        return vec![nothing.into()];
    }
    let options = textwrap::Options::new(MAX_COLUMN_WIDTH).subsequent_indent("↪ ");
    text.trim_end()
        .lines()
        .flat_map(|line| Vec::from_iter(textwrap::wrap(&escaped(line), &options).into_iter().map(String::from)))
        .collect()
}
