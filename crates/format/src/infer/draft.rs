//! From examples to a format that they all fit.

use gabarito_message::{Locale, Message};

use super::cases::Cases;
use super::ranges::Stretch;
use super::reading::{Lines, Notes, split};
use super::search::simplest;
use super::shape::{Part, Rounds};
use super::stated::Stated;
use super::texts::Written;
use super::values::{Boldness, Values};
use super::writer::Writer;
use crate::{Format, InputId};

/// The shape is sought in the smallest examples, up to about this many words.
const MAX_WORDS: usize = 3000;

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
    /// The same shape with zero, negative or larger values, wherever the statement does not rule them out.
    pub stretched: Vec<Stretched>,
    /// The same, with values past 2^31.
    pub far: Option<Format>,
    /// Whether any bound came from the examples alone.
    pub has_guessed_bounds: bool,
    /// If the input looks like a list of cases, each answered by a line: an example with both in the opposite order.
    pub reversed: Option<Example>,
    /// If the statement or the examples suggest cases that each stand alone.
    pub cases: Option<Cases>,
    /// If only some examples go on past a certain line, what one of them has there.
    pub optional_end: Option<String>,
    lines: Vec<Written>,
}

/// A format that goes past the examples.
pub struct Stretched {
    /// The format.
    pub format: Format,
    /// What decides whether its inputs are legal, such as "Can X be negative?".
    pub question: Message,
}

impl Draft {
    /// The lines of an `input.format`, each with a comment that says what it means.
    pub fn source(&self, locale: Locale) -> String {
        let width = self.lines.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0).min(40);
        self.lines.iter().map(|(line, meaning)| format!("{line:width$}  # {}\n", meaning.get(locale))).collect()
    }

    /// What each line says, indented as it is.
    pub fn meanings(&self) -> Vec<Message> {
        let indented = |(line, meaning): &Written| {
            let indent = &line[..line.len() - line.trim_start().len()];
            Message::new(|locale| format!("{indent}{}", meaning.get(locale)))
        };
        self.lines.iter().map(indented).collect()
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

/// How badly each set of examples fits the statement. `None` for one that has no shape.
pub fn misfits(sets: &[Vec<Example>], statement: &str) -> Vec<Option<u32>> {
    let stated = Stated::read(statement);
    let misfit = |examples: &Vec<Example>| {
        let inputs: Vec<Lines<'_>> = examples.iter().map(|example| split(&example.input)).collect();
        let answer_lines: Vec<usize> = examples.iter().map(|example| split(&example.answer).len()).collect();
        Some(simplest(&inputs, &answer_lines, &stated)?.cost)
    };
    sets.iter().map(misfit).collect()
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
        words <= MAX_WORDS
    });
    let stated = Stated::read(statement).knowing_words(|word| all.iter().flatten().any(|line| line.contains(&word)));
    let parts = simplest(&all[..small.count().max(1).min(all.len())], &answer_lines, &stated)?.parts;
    if parts.is_empty() {
        return None;
    }
    let notes = Notes::of(&parts, &all)?;
    let attempt = |stated: &Stated, boldness| {
        let write = |stretch| Writer::write(&parts, Values::new(&parts, &notes, stated, boldness, stretch));
        let Writer { values, lines, .. } = write(None);
        let format = working_format(&lines, &examples)?;
        let stretched = |stretch: Stretch| {
            let Writer { values, lines, .. } = write(Some(stretch));
            let question = stretch.question(&values.stretched?);
            Some(Stretched { format: working_format(&lines, &examples)?, question })
        };
        let cases = Cases::of(&parts);
        let reversed = cases.as_ref().and_then(|cases| examples.iter().find_map(|example| reversed(cases, example)));
        Some(Draft {
            format,
            stretched: Stretch::LIKELY.into_iter().filter_map(stretched).collect(),
            far: stretched(Stretch::Far).map(|far| far.format),
            has_guessed_bounds: values.has_guessed_bounds,
            cases: cases.filter(|_| reversed.is_some() || stated.says_several_cases),
            reversed,
            optional_end: optional_end(&parts, &notes, &all),
            lines,
        })
    };
    let boldest_first = [Boldness::ConnectedGraphs, Boldness::Graphs, Boldness::Properties, Boldness::Plain];
    let with = |stated: &Stated| boldest_first.into_iter().find_map(|boldness| attempt(stated, boldness));
    with(&stated).or_else(|| with(&Stated::default()))
}

/// The format of these lines, if every example fits it and it makes inputs.
fn working_format(lines: &[Written], examples: &[&Example]) -> Option<Format> {
    let format = Format::parse(&lines.iter().map(|(line, _)| format!("{line}\n")).collect::<String>()).ok()?;
    // A list of none is a blank line, which normalising drops.
    let fits = |example: &&Example| {
        format.validate(normalised(&example.input).as_bytes()).is_ok()
            || format.validate(example.input.as_bytes()).is_ok()
    };
    let generates = |index| format.generate(InputId { seed: 0, index, count: 100 }).is_ok();
    (examples.iter().all(fits) && [0, 30, 60].into_iter().all(generates)).then_some(format)
}

fn optional_end(parts: &[Part], notes: &Notes<'_>, all: &[Lines<'_>]) -> Option<String> {
    let Part::Repeat(field, Rounds::Optional, _) = parts.last()? else { return None };
    let (starts, lines) = notes.rounds.get(field)?.iter().zip(all).find(|(starts, _)| starts.len() > 1)?;
    Some(lines[starts[0]..].iter().map(|words| words.join(" ") + "\n").collect())
}

/// The example with its cases and their answers in the opposite order, if each has one line that does not number it.
fn reversed(shape: &Cases, example: &Example) -> Option<Example> {
    let cases = shape.split(&example.input)?;
    let answers = split(&example.answer);
    let has_own_number = |(number, words): (usize, &Vec<&str>)| {
        words.iter().any(|word| word.trim_matches(|found: char| !found.is_ascii_digit()) == number.to_string())
    };
    if cases.len() < 2 || answers.len() != cases.len() || (1..).zip(&answers).all(has_own_number) {
        return None;
    }
    let input = shape.join(&Vec::from_iter(cases.iter().rev().map(String::as_str)));
    Some(Example { input, answer: answers.iter().rev().map(|words| words.join(" ") + "\n").collect() })
}
