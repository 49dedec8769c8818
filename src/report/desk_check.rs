//! A recorded run as a desk check ("teste de mesa"): a column for each variable, and a row for each change.

use gabarito_engine::{Recording, Step};
use gabarito_message::{Locale, clipped, escaped, indented, snippet, tr};
use unicode_width::UnicodeWidthStr;

use crate::terminal::{BAD, BOLD, DIM, WIDTH, filled, padded};

const MOST_ROWS: usize = 150;
/// Wider values, such as lists, are written out in the last column.
const WIDEST_COLUMN: usize = 11;
const ROOM_FOR_COLUMNS: usize = 36;

pub fn desk_check(recording: &Recording, locale: Locale) -> String {
    let wrong = recording.first_wrong_step;
    let tells = |&(index, step): &(usize, &Step)| {
        !step.changes.is_empty() || !step.output.is_empty() || step.follows_gap || Some(index) == wrong
    };
    let all: Vec<(usize, &Step)> = recording.steps.iter().enumerate().filter(tells).collect();
    let end =
        all.len().min(wrong.map_or(0, |wrong| all.partition_point(|(index, _)| *index < wrong) + 10).max(MOST_ROWS));
    let (start, rows) = (end.saturating_sub(MOST_ROWS), &all[end.saturating_sub(MOST_ROWS)..end]);
    let columns = columns(rows);
    let row = |line: &str, cell: &dyn Fn(&str) -> String| {
        columns.iter().fold(format!("{line:>5}  "), |row, (name, width)| row + &padded(&cell(name), width + 2))
    };
    let heading = row(locale.pick("line", "linha"), &escaped);
    let (indent, mut text) = (
        heading.width() + 1,
        format!("{BOLD}{}{BOLD:#}\n{}\n\n", locale.pick("Input", "Entrada"), indented(&recording.input, 12)),
    );
    text += &format!("{BOLD} {heading}{}{BOLD:#}\n", locale.pick("other variables, output", "outras variáveis, saída"));
    let gap = format!("{DIM}     ⋮{DIM:#}\n");
    for (nth, &(index, step)) in rows.iter().enumerate() {
        text += if step.follows_gap || nth == 0 && start > 0 { &gap } else { "" };
        let value = |name: &str| {
            step.changes
                .iter()
                .find(|(changed, _)| changed == name)
                .map(|(_, value)| escaped(value))
                .unwrap_or_default()
        };
        let wide = step.changes.iter().filter(|(name, _)| columns.iter().all(|(column, _)| column != name));
        let wide = wide.flat_map(|(name, value)| assignments(recording, index, name, value));
        let printed = (!step.output.is_empty())
            .then(|| format!("{} {}", locale.pick("prints", "imprime"), step.output.replace('\n', "↵")));
        let room = WIDTH - indent;
        let rest: Vec<String> = wide
            .chain(printed)
            .flat_map(|part| {
                textwrap::wrap(&clipped(&part, 3 * room - 20), room).into_iter().map(String::from).collect::<Vec<_>>()
            })
            .collect();
        let mark = if Some(index) == wrong { format!("{BAD}✗{BAD:#}") } else { " ".into() };
        text += format!("{mark}{}{}", row(&step.line.to_string(), &value), rest.join(&format!("\n{:indent$}", "")))
            .trim_end();
        text.push('\n');
    }
    text += if end < all.len() { &gap } else { "" };
    if let Some((step, fault)) = wrong.map(|index| &recording.steps[index]).zip(recording.fault.as_ref()) {
        let source = recording
            .files
            .iter()
            .find(|(name, _)| *name == step.file)
            .and_then(|(_, source)| source.lines().nth(step.line.checked_sub(1)?))
            .unwrap_or_default();
        let marked = snippet(step.line, source, source.len() - source.trim_start().len()..source.len());
        text += &format!(
            "\n{BAD}✗{BAD:#} {}: {}\n{marked}\n",
            gabarito_message::place(&step.file, step.line),
            fault.get(locale)
        );
    }
    if wrong.is_some() && !recording.expected.is_empty() {
        text += &format!(
            "\n{BOLD}{}{BOLD:#}\n{}\n",
            locale.pick("Expected", "Esperado"),
            indented(&recording.expected, 12)
        );
    }
    text.push('\n');
    text.extend(recording.notes.iter().map(|note| filled(note.get(locale))));
    text + &filled(&tr!(
        locale,
        "Each row shows what a line changed; ? is a variable with no value yet. --html writes a page with every step.",
        "Cada linha da tabela mostra o que mudou; ? é uma variável ainda sem valor. --html escreve uma página com todos os passos."
    ))
}

/// The names and widths of the narrow variables that change most, in the order of their first change.
fn columns(rows: &[(usize, &Step)]) -> Vec<(String, usize)> {
    let mut seen: Vec<(&String, usize, usize)> = Vec::new();
    for (name, value) in rows.iter().flat_map(|(_, step)| &step.changes) {
        let at = seen.iter().position(|(known, ..)| *known == name).unwrap_or_else(|| {
            seen.push((name, escaped(name).width(), 0));
            seen.len() - 1
        });
        seen[at] = (name, seen[at].1.max(escaped(value).width()), seen[at].2 + 1);
    }
    seen.retain(|(_, width, _)| *width <= WIDEST_COLUMN);
    while seen.iter().map(|(_, width, _)| width + 2).sum::<usize>() > ROOM_FOR_COLUMNS {
        seen.remove((0..seen.len()).min_by_key(|&at| seen[at].2).expect("the sum is over some"));
    }
    seen.into_iter().map(|(name, width, _)| (name.clone(), width)).collect()
}

/// What a step changed: one or two elements of a long value, or else the whole variable.
fn assignments(recording: &Recording, step: usize, name: &str, after: &str) -> Vec<String> {
    let variables = recording.steps.get(step + 1).and_then(|next| next.frames.last()).map(|frame| &frame.variables);
    let value = variables.into_iter().flatten().find(|(known, _)| known == name);
    let changed = value.map(|(_, at)| changed_parts(recording, step, name, *at)).unwrap_or_default();
    if (1..=2).contains(&changed.len()) && after.len() > 30 {
        return changed;
    }
    vec![format!("{name} = {after}")]
}

/// The innermost elements that a step set, each as an assignment to its `path`.
fn changed_parts(recording: &Recording, step: usize, path: &str, at: usize) -> Vec<String> {
    let value = &recording.values[at];
    if value.set_at != Some(step) {
        return Vec::new();
    }
    let of_item = |(label, item): &(String, usize)| changed_parts(recording, step, &format!("{path}[{label}]"), *item);
    let has_indexes = matches!(value.kind.as_str(), "list" | "map");
    let inner: Vec<String> = value.items.iter().filter(|_| has_indexes).flat_map(of_item).collect();
    if inner.is_empty() { vec![format!("{path} = {}", value.text)] } else { inner }
}
