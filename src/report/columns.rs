//! The input, the answer and the output side by side, cut around their first difference.

use gabarito_engine::{AnswerSource, Run, Verdict};
use gabarito_message::{Locale, clipped, escaped, tr};
use unicode_width::UnicodeWidthStr;

use crate::terminal::{BAD, BOLD, DIM, WIDTH, padded};

const MOST_ROWS: usize = 20;
const GAP: usize = 3;

/// A line of a column.
enum Cell {
    Text(String),
    /// Not part of the text, but about it.
    Remark(String),
    /// A line with the first difference, at this byte.
    Marked(String, usize),
}

pub fn side_by_side(run: &Run, locale: Locale) -> String {
    if run.is_dialogue {
        return dialogue(run, locale);
    }
    let texts = [&run.input, &run.expected, &run.actual];
    let marks =
        run.first_difference.filter(|_| matches!(run.verdict, Verdict::WrongAnswer | Verdict::PresentationError));
    let cut_at = run.first_difference.filter(|_| !run.expected.is_empty() || marks.is_some()).unwrap_or_default();
    let columns = [
        cells(locale, texts[0], 0, false),
        match texts[1].is_empty() && marks.is_none() {
            true => vec![Cell::Remark(tr!(locale, "(not known)", "(não se sabe)"))],
            false => cells(locale, texts[1], cut_at.0, marks.is_some()),
        },
        cells(locale, texts[2], cut_at.1, marks.is_some()),
    ];
    let answer_heading = match run.answer_from {
        Some(AnswerSource::Opinion) => tr!(locale, "the opinion", "a opinião"),
        Some(AnswerSource::Student) => tr!(locale, "your answer", "sua resposta"),
        _ => tr!(locale, "expected", "esperado"),
    };
    let headings = match run.is_call() {
        true => [tr!(locale, "call", "chamada"), answer_heading, tr!(locale, "your result", "seu resultado")],
        false => [tr!(locale, "input", "entrada"), answer_heading, tr!(locale, "your output", "sua saída")],
    };
    let mut widths: [usize; 3] =
        std::array::from_fn(|at| columns[at].iter().map(Cell::width).fold(headings[at].width().max(12), usize::max));
    let room = WIDTH - 2 - 2 * GAP;
    widths = widths.map(|width| width.min(room));
    while widths.iter().sum::<usize>() > room {
        *widths.iter_mut().max().expect("there are three") -= 1;
    }

    let row = |cells: [String; 3]| format!("  {}\n", cells.join(&" ".repeat(GAP)).trim_end());
    let mut table = row(std::array::from_fn(|at| {
        format!("{BOLD}{}{BOLD:#}{}", headings[at], " ".repeat(widths[at].saturating_sub(headings[at].width())))
    }));
    let rendered: [Vec<String>; 3] =
        std::array::from_fn(|at| columns[at].iter().flat_map(|cell| cell.render(widths[at])).collect());
    for line in 0..rendered.iter().map(Vec::len).max().unwrap_or(0) {
        table +=
            &row(std::array::from_fn(|at| rendered[at].get(line).cloned().unwrap_or_else(|| " ".repeat(widths[at]))));
    }
    table
}

/// The end of an interactive run, which is where its fault is.
fn dialogue(run: &Run, locale: Locale) -> String {
    let lines: Vec<&str> = run.actual.lines().collect();
    let start = lines.len().saturating_sub(MOST_ROWS);
    let shown = ["…"]
        .iter()
        .filter(|_| start > 0)
        .chain(&lines[start..])
        .map(|line| format!("  {}\n", clipped(line, WIDTH - 2)));
    let said = if lines.is_empty() { tr!(locale, "  (nothing)\n", "  (nada)\n") } else { shown.collect() };
    let [given, heading] = locale.pick(
        ["the judge's own input", "the dialogue (< the judge, > your program)"],
        ["a entrada do próprio juiz", "o diálogo (< o juiz, > o seu programa)"],
    );
    format!("  {BOLD}{given}{BOLD:#}\n{}\n  {BOLD}{heading}{BOLD:#}\n{said}", gabarito_message::indented(&run.input, 5))
}

/// The lines of `text` around the byte `focus`.
fn cells(locale: Locale, text: &str, focus: usize, is_marked: bool) -> Vec<Cell> {
    let focus = text.floor_char_boundary(focus);
    let (focus_line, line_start) =
        (text[..focus].matches('\n').count(), text[..focus].rfind('\n').map_or(0, |end| end + 1));
    let count = text.split_inclusive('\n').count();
    let first = if count > MOST_ROWS && focus_line > MOST_ROWS / 2 { focus_line - 4 } else { 0 };
    let more = |lines: usize| Cell::Remark(tr!(locale, "… {} lines", "… {} linhas", locale.grouped(lines)));
    let mut cells: Vec<Cell> = (first > 0).then(|| more(first)).into_iter().collect();
    let shown = if count - first.min(count) == MOST_ROWS + 1 { MOST_ROWS + 1 } else { MOST_ROWS };
    for (number, line) in text.split_inclusive('\n').enumerate().skip(first).take(shown) {
        let line = line.strip_suffix('\n').unwrap_or(line).to_owned();
        cells.push(if is_marked && number == focus_line {
            Cell::Marked(line, focus - line_start)
        } else {
            Cell::Text(line)
        });
    }
    if count > first + shown {
        cells.push(more(count - first - shown));
    } else if text.is_empty() {
        cells.push(Cell::Remark(tr!(locale, "(nothing)", "(nada)")));
    } else if !text.ends_with('\n') {
        cells.push(Cell::Remark(tr!(locale, "(no newline)", "(sem quebra)")));
    } else if is_marked && focus_line == count {
        cells.push(Cell::Remark(tr!(locale, "(ends here)", "(acaba aqui)")));
    }
    cells
}

/// The line with spaces that would not show as dots, and an empty line as the key that types it.
fn visible(line: &str) -> String {
    let bytes = line.as_bytes();
    let is_hidden =
        |at: usize| at == 0 || bytes[at - 1] == b' ' || bytes.get(at + 1).is_none_or(|next| b" \r".contains(next));
    let dotted: String =
        line.char_indices().map(|(at, found)| if found == ' ' && is_hidden(at) { '·' } else { found }).collect();
    if line.is_empty() { "↵".into() } else { dotted }
}

/// Enough of a line to fill any column.
fn head(line: &str) -> &str {
    &line[..line.floor_char_boundary(8 * WIDTH)]
}

impl Cell {
    fn width(&self) -> usize {
        match self {
            Self::Text(line) | Self::Remark(line) => escaped(head(line)).width(),
            Self::Marked(line, _) => escaped(head(line)).width() + 1,
        }
    }

    /// One row, or two when a caret goes below.
    fn render(&self, width: usize) -> Vec<String> {
        match self {
            Self::Text(line) => vec![padded(&clipped(&visible(head(line)), width), width)],
            Self::Remark(remark) => vec![format!("{DIM}{}{DIM:#}", padded(&clipped(remark, width), width))],
            Self::Marked(line, at) => {
                let fits = escaped(head(&line[..*at])).width() + 2 < width || self.width() <= width;
                let from =
                    if fits { 0 } else { line[..*at].char_indices().rev().nth(width / 3).map_or(0, |(from, _)| from) };
                let shown = visible(head(&line[from..]));
                let before: String = shown.chars().take(line[from..*at].chars().count()).collect();
                let lead = if from > 0 { "…" } else { "" };
                let indent = format!("{lead}{}", escaped(&before)).width().min(width - 1);
                let caret = format!("{}{BAD}^{BAD:#}{}", " ".repeat(indent), " ".repeat(width - indent - 1));
                vec![padded(&clipped(&format!("{lead}{shown}"), width), width), caret]
            }
        }
    }
}
