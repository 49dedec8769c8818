//! From examples to a format that they all fit.

use gabarito_message::{Locale, Message};

use super::bounds::{self, Stated};
use super::reading::{Lines, Notes};
use super::search::simplest;
use super::shape::{Part, Rounds};
use super::writer::{Boldness, Writer};
use crate::{Format, InputId};

/// The shape is sought in the smallest examples, up to about this many words.
const MOST_WORDS: usize = 3000;

/// An input and its answer.
pub struct Example {
    /// The input.
    pub input: String,
    /// The answer.
    pub answer: String,
}

/// A guess at a problem's input.
pub struct Draft {
    /// The guess.
    pub format: Format,
    /// The same, but where nothing bounds a value it may pass 2^31.
    pub wide: Option<Format>,
    /// Whether any bound came from the examples alone.
    pub has_guessed_bounds: bool,
    /// If the input looks like a list of cases, each answered by a line: an example with both in the opposite order.
    pub reversed: Option<Example>,
    lines: Vec<(String, Message)>,
}

impl Draft {
    /// The lines of an `input.format`, each with a comment that says what it means.
    pub fn source(&self, locale: Locale) -> String {
        let width = self.lines.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0).min(40);
        self.lines.iter().map(|(line, meaning)| format!("{line:width$}  # {}\n", meaning.get(locale))).collect()
    }

    /// What it says, in one sentence.
    pub fn meaning(&self) -> Message {
        Message::new(|locale| {
            self.lines.iter().map(|(_, meaning)| meaning.get(locale)).collect::<Vec<_>>().join("; ").replace(":;", ":")
        })
    }
}

/// The text with single spaces, no blank lines, and a final newline.
pub fn normalised(text: &str) -> String {
    split(text).iter().map(|words| words.join(" ") + "\n").collect()
}

fn split(text: &str) -> Lines<'_> {
    text.lines()
        .map(|line| line.split_ascii_whitespace().collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
        .collect()
}

/// The simplest format that every example fits once [`normalised`], with the bounds that `statement` gives.
pub fn infer(examples: &[Example], statement: &str) -> Option<Draft> {
    let mut examples: Vec<&Example> = examples.iter().collect();
    examples.sort_by_key(|example| example.input.len());
    let all: Vec<Lines<'_>> = examples.iter().map(|example| split(&example.input)).collect();
    let answer_lines: Vec<usize> = examples.iter().map(|example| split(&example.answer).len()).collect();
    let mut words = 0;
    let small = all.iter().take_while(|lines| {
        words += lines.iter().map(Vec::len).sum::<usize>();
        words <= MOST_WORDS
    });
    let parts = simplest(&all[..small.count().max(1).min(all.len())], &answer_lines, statement)
        .filter(|parts| !parts.is_empty())?;
    let notes = Notes::of(&parts, &all)?;
    let written = |stated: &Stated, boldness, is_wide| {
        let writer = Writer::write(&parts, &notes, stated, boldness, is_wide);
        let format =
            Format::parse(&writer.lines.iter().map(|(line, _)| format!("{line}\n")).collect::<String>()).ok()?;
        // A list of none is a blank line, which normalising drops.
        let fits = examples.iter().all(|example| {
            format
                .validate(normalised(&example.input).as_bytes())
                .or_else(|_| format.validate(example.input.as_bytes()))
                .is_ok()
        });
        let generates =
            [0, 30, 60].into_iter().all(|index| format.generate(InputId { seed: 0, index, count: 100 }).is_ok());
        (fits && generates).then_some((format, writer.lines, writer.has_guessed_bounds))
    };
    let readings = [bounds::read(statement), Stated::default()];
    let mut tries = readings.iter().flat_map(|stated| {
        [Boldness::ConnectedGraphs, Boldness::Graphs, Boldness::Properties, Boldness::Plain]
            .map(|boldness| (stated, boldness))
    });
    tries.find_map(|(stated, boldness)| {
        let (format, lines, has_guessed_bounds) = written(stated, boldness, false)?;
        let wide = written(stated, boldness, true).filter(|(_, wide, _)| *wide != lines).map(|(wide, ..)| wide);
        Some(Draft { format, wide, has_guessed_bounds, reversed: reversed(&parts, &notes, &all, &examples), lines })
    })
}

fn reversed(parts: &[Part], notes: &Notes<'_>, all: &[Lines<'_>], examples: &[&Example]) -> Option<Example> {
    let field = match parts {
        [Part::Repeat(field, Rounds::ToEnd | Rounds::Sentinel(_), _)] => field,
        [Part::Line(count, None), Part::Repeat(field, Rounds::Counted(_), body)]
            if count.len() == 1 && !matches!(body[..], [Part::Menu(_)]) =>
        {
            field
        }
        _ => return None,
    };
    notes.rounds.get(field)?.iter().zip(all).zip(examples).find_map(|((starts, lines), example)| {
        let answers =
            Some(split(&example.answer)).filter(|answers| answers.len() > 1 && answers.len() == starts.len() - 1)?;
        let is_numbered = (1..).zip(&answers).all(|(number, words): (usize, _)| {
            words.iter().any(|word| word.trim_matches(|found: char| !found.is_ascii_digit()) == number.to_string())
        });
        let cases = starts.windows(2).rev().flat_map(|case| &lines[case[0]..case[1]]);
        let input = lines[..starts[0]]
            .iter()
            .chain(cases)
            .chain(&lines[starts[starts.len() - 1]..])
            .map(|words| words.join(" ") + "\n")
            .collect();
        (!is_numbered)
            .then(|| Example { input, answer: answers.iter().rev().map(|words| words.join(" ") + "\n").collect() })
    })
}
