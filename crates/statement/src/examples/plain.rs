//! The examples of plain text, by the labels above them.

use gabarito_format::infer::speaks_of_blank_lines;

use super::explanation::{Vocabulary, is_prose};
use super::labels::{Kind, Label, ends_example, joined};
use super::table;
use crate::stated::Sample;

/// A label, and the lines up to the next.
struct Part<'a> {
    kind: Kind,
    lines: Vec<&'a str>,
}

fn without_leading_blanks<'a, 'b>(lines: &'a [&'b str]) -> &'a [&'b str] {
    &lines[lines.iter().take_while(|line| line.trim().is_empty()).count()..]
}

/// The first label of an example's input or table. Without a word for examples, they start where "Input" comes again.
fn first_label(lines: &[&str]) -> Option<(usize, Label)> {
    let labels: Vec<(usize, Label)> =
        lines.iter().enumerate().filter_map(|(at, line)| Some((at, Label::of(line)?))).collect();
    let is_of_data = |(_, label): &(usize, Label)| label.kind != Kind::Section;
    let starts = |(_, label): &(usize, Label)| matches!(label.kind, Kind::Input | Kind::Both);
    let describes = |(at, label): &(usize, Label)| {
        !label.is_of_example && without_leading_blanks(&lines[at + 1..]).first().is_some_and(|line| is_prose(line))
    };
    if let Some(named) = labels.iter().copied().find(|found| found.1.is_of_example && is_of_data(found)) {
        return Some(named);
    }
    let inputs: Vec<(usize, Label)> = labels.iter().copied().filter(starts).collect();
    let after_section = labels.iter().copied().skip_while(is_of_data).filter(starts);
    let mut candidates =
        after_section.filter(|found| !describes(found) || inputs.first() != Some(found) || inputs.len() == 1);
    let only = inputs.first().filter(|found| found.1.kind == Kind::Both || !describes(found));
    candidates.next().or(inputs.get(1).or(only).copied())
}

fn parts<'a>(lines: &[&'a str], first: Label) -> Vec<Part<'a>> {
    let mut parts: Vec<Part<'a>> = Vec::new();
    for (at, &line) in lines.iter().enumerate() {
        let next = without_leading_blanks(&lines[at + 1..lines.len().min(at + 4)]).first().copied().unwrap_or_default();
        let heads_prose = |label: Label| !label.has_number && !label.is_in_capitals && is_prose(next);
        let is_note = ["Nota", "Notas"].contains(&line.trim()) && next.split_whitespace().count() >= 4;
        let kind = match Label::of(line) {
            Some(label) if label.is_styled_as(first) && label.kind != Kind::Section => Some(label.kind),
            Some(label) if label.kind == Kind::Section || heads_prose(label) => Some(Kind::Section),
            _ => (ends_example(line) || is_note).then_some(Kind::Section),
        };
        match (kind, parts.last_mut()) {
            // A table's two headings, each on a line.
            (Some(Kind::Output), Some(last)) if last.kind == Kind::Input && joined(&last.lines).is_empty() => {
                last.kind = Kind::Both;
            }
            (Some(kind), _) => parts.push(Part { kind, lines: Vec::new() }),
            (None, Some(last)) => last.lines.push(line),
            (None, None) => {}
        }
    }
    parts.retain(|part| part.kind != Kind::Section);
    parts
}

/// Each output, with the input before it. A problem may have none.
fn pairs<'a, 'b>(parts: &'a [Part<'b>]) -> Vec<(&'a [&'b str], &'a [&'b str])> {
    let outputs = (0..parts.len()).filter(|&at| parts[at].kind == Kind::Output);
    let input =
        |at: usize| parts[..at].last().filter(|part| part.kind == Kind::Input).map(|part| part.lines.as_slice());
    let pair =
        |at: usize| Some((input(at).or((parts.len() == 1).then_some(&[]))?, without_leading_blanks(&parts[at].lines)));
    outputs.filter_map(pair).collect()
}

/// Without the blank line after each line, which is how a paragraph for each line copies.
fn without_spacing(text: String, statement: &str) -> String {
    let is_spaced = text.lines().enumerate().all(|(nth, line)| line.is_empty() == (nth % 2 == 1));
    if is_spaced && !speaks_of_blank_lines(statement) { text.replace("\n\n", "\n") } else { text }
}

pub(super) fn read(text: &str) -> Vec<Sample> {
    let is_button = |line: &&str| ["Copy", "Copiar"].contains(&line.trim()) || line.starts_with("```");
    let lines: Vec<&str> = text.lines().filter(|line| !is_button(line)).collect();
    let Some((start, first)) = first_label(&lines) else { return Vec::new() };
    let statement = lines[..start].join("\n");
    let parts = parts(&lines[start..], first);
    let pairs = pairs(&parts);
    let known_lines = pairs.iter().flat_map(|(input, output)| input.iter().chain(output.first()).copied());
    let vocabulary = Vocabulary::new(known_lines, &statement);
    let example = |(input, output): &(&[&str], &[&str])| {
        let (length, is_doubtful) = vocabulary.answer_length(output);
        // With no word for examples above them, these may be the descriptions of the input and the output.
        let is_description = !first.is_of_example && input.iter().any(|line| is_prose(line));
        let input = without_spacing(joined(input), &statement);
        let has_stray_gap = input.contains("\n\n") && !speaks_of_blank_lines(&statement);
        Sample { input, answer: joined(&output[..length]), is_doubtful: is_doubtful || is_description || has_stray_gap }
    };
    let tables = parts.iter().filter(|part| part.kind == Kind::Both);
    let mut examples: Vec<Sample> = pairs.iter().map(example).collect();
    examples.extend(tables.flat_map(|table| table::read(&table.lines, &statement)));
    // What follows the last example may be anything of the page's.
    if let [others @ .., last] = &mut examples[..]
        && !others.is_empty()
    {
        let lengths = || others.iter().map(|example| example.answer.lines().count());
        last.is_doubtful |= lengths().all(|length| length == 1) && last.answer.lines().count() > 1;
    }
    examples
}

/// The examples of a verbatim block that has their labels in it, and nothing else.
pub(super) fn of_exact_text(text: &str) -> Vec<Sample> {
    let lines: Vec<&str> = text.lines().collect();
    let Some(first) = lines.iter().find_map(|line| Label::of(line)) else { return Vec::new() };
    let example = |(input, output): (&[&str], &[&str])| Sample {
        input: joined(input),
        answer: joined(output),
        is_doubtful: false,
    };
    pairs(&parts(&lines, first)).into_iter().map(example).collect()
}
