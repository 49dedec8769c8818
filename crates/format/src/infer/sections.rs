//! The parts of a statement that speak of its input.

use std::sync::LazyLock;

use regex::Regex;

use super::wording::pattern;

#[derive(Default)]
pub(super) struct Sections {
    /// What comes before any heading. In a statement with no section on the input, that is in `input` instead.
    pub story: String,
    pub input: String,
    pub constraints: String,
}

#[derive(Clone, Copy)]
enum Section {
    Story,
    Input,
    Constraints,
    /// The output, the subtasks or the examples, whose numbers bound nothing.
    Other,
}

static HEADINGS: LazyLock<[(Regex, Section); 4]> = LazyLock::new(|| {
    let headings = [
        (r"^(?:formato d[ae] )?(?:entrada|input)(?: format| specification)?$", Section::Input),
        (r"^(?:restri[cç][oõ]es|constraints?|limites|limits)$", Section::Constraints),
        (
            r"^(?:(?:formato d[ae] )?(?:sa[ií]da|output)(?: format| specification)?|notes?|scoring|partial scores?|subta\w+|\w+ sobre a pontuação)$",
            Section::Other,
        ),
        (r"^(?:(?:exemplos?|examples?|samples?)(?:\s.{0,50})?|(?:input|output) samples?\b.*)$", Section::Other),
    ];
    headings.map(|(source, section)| (pattern(source), section))
});

impl Sections {
    pub fn of(statement: &str) -> Self {
        let mut sections = Self::default();
        let mut section = Section::Story;
        let mut has_examples_begun = false;
        for line in statement.lines() {
            let title = line.trim().trim_matches(['#', '*', ':', ' ']).to_lowercase();
            if let Some(nth) = HEADINGS.iter().position(|(heading, _)| heading.is_match(&title)) {
                has_examples_begun |= nth == HEADINGS.len() - 1 && !sections.input.is_empty();
                section = match HEADINGS[nth].1 {
                    // It heads an example's input.
                    Section::Input if has_examples_begun || !sections.input.is_empty() => Section::Other,
                    section => section,
                };
                continue;
            }
            let text = match section {
                Section::Story => &mut sections.story,
                Section::Input => &mut sections.input,
                Section::Constraints => &mut sections.constraints,
                Section::Other => continue,
            };
            *text += line;
            text.push('\n');
        }
        if !sections.input.contains(char::is_alphabetic) {
            sections.input = std::mem::take(&mut sections.story);
        }
        sections
    }

    /// All that is said of the input, outside the story.
    pub fn promises(&self) -> String {
        format!("{}\n{}", self.input, self.constraints)
    }
}

pub(super) fn sentences(text: &str) -> Vec<&str> {
    static END: LazyLock<Regex> = LazyLock::new(|| pattern(r"[^.]\.\s|\n"));
    let mut sentences = Vec::new();
    let mut start = 0;
    for end in END.find_iter(text).map(|found| found.end()).chain([text.len()]) {
        sentences.push(&text[start..end]);
        start = end;
    }
    sentences
}
