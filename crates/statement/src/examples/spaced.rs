//! A table whose every line is a paragraph. Its cells may have one line each, or nothing may show where they end.

use gabarito_format::infer::{Example, misfits};

use super::labels::joined;
use super::likeness::unlikeness;
use crate::stated::{Sample, contradict};

/// A real table seldom has more rows.
const MAX_USUAL_ROWS: usize = 5;
const MAX_LINES: usize = 80;

pub(super) fn read(lines: &[&str], statement: &str) -> Vec<Sample> {
    let lines = &lines[..lines.len().min(MAX_LINES)];
    let mut readings = evenly(lines);
    readings.extend([1, 2].into_iter().filter_map(|heading| by_counts(lines, heading)));
    readings.retain(|examples| !contradict(examples));
    let example = |sample: &Sample| Example { input: sample.input.clone(), answer: sample.answer.clone() };
    let sets: Vec<Vec<Example>> = readings.iter().map(|examples| examples.iter().map(example).collect()).collect();
    let cost = |(examples, misfit): (Vec<Sample>, Option<u32>)| Some((misfit? + strain(&examples), examples));
    let costed = readings.into_iter().zip(misfits(&sets, statement)).filter_map(cost);
    let Some((_, best)) = costed.min_by_key(|(cost, _)| *cost) else { return Vec::new() };
    let is_doubtful = 2 * best.len() < lines.len() || best.len() > MAX_USUAL_ROWS;
    best.into_iter().map(|example| Sample { is_doubtful, ..example }).collect()
}

fn sample(row: &[&str], cut: usize) -> Sample {
    Sample { input: joined(&row[..cut]), answer: joined(&row[cut..]), is_doubtful: true }
}

/// Each way of cutting the lines into rows of one length, and those into cells alike. The shortest rows come first.
fn evenly(lines: &[&str]) -> Vec<Vec<Sample>> {
    let lengths = (2..=lines.len()).filter(|&length| lines.len().is_multiple_of(length));
    let cuts = lengths.flat_map(|length| (1..length).rev().map(move |cut| (length, cut)));
    cuts.map(|(length, cut)| lines.chunks(length).map(|row| sample(row, cut)).collect()).collect()
}

/// Rows whose first number counts the lines that follow a `heading` of so many, and whose answers have one line.
fn by_counts(mut lines: &[&str], heading: usize) -> Option<Vec<Sample>> {
    let mut examples = Vec::new();
    while let Some(first) = lines.first() {
        let cut = heading + usize::from(first.split_whitespace().next()?.parse::<u16>().ok()?);
        let (row, rest) = lines.split_at_checked(cut + 1)?;
        examples.push(sample(row, cut));
        lines = rest;
    }
    Some(examples)
}

/// What speaks against a reading, besides the shape of its inputs.
fn strain(examples: &[Sample]) -> u32 {
    let answers: Vec<&str> = examples.iter().flat_map(|example| example.answer.lines()).collect();
    let unlike: u32 = answers.iter().map(|line| unlikeness(&[line], &answers[..1])).sum();
    let extra_rows = examples.len().saturating_sub(MAX_USUAL_ROWS);
    // A short input is simple for no good reason, so each line that no shape explains counts against it.
    let extra_answers = answers.len() / examples.len() - 1;
    unlike + 12 * extra_rows as u32 + 6 * extra_answers as u32
}
