//! Finding a statement's examples.

mod credits;
mod explanation;
mod labels;
mod likeness;
mod marked;
mod plain;
mod spaced;
mod table;

use gabarito_format::infer::is_shortened;
use gabarito_runner::regex;

pub(crate) use marked::of_markup;

use crate::blocks::Block;
use crate::stated::{Sample, contradict};

/// `text` is the blocks' own.
pub(crate) fn read(blocks: &[Block], text: &str) -> Vec<Sample> {
    let mut examples = of_markup(blocks);
    if examples.is_empty() {
        examples = plain::read(text);
    }
    examples.retain(|example| !example.answer.trim().is_empty());
    examples.dedup();
    for example in &mut examples {
        if says_no_input(&example.input) {
            example.input.clear();
        }
    }
    let is_contradicted = contradict(&examples);
    for example in &mut examples {
        example.is_doubtful |=
            is_contradicted || is_shortened(&example.input, text) || is_shortened(&example.answer, text);
    }
    examples
}

fn says_no_input(input: &str) -> bool {
    regex!(r"(?i)^\W*(?:(?:sem|nenhuma|não (?:há|tem|possui)(?: nenhuma)?) entrada|no input|\((?:none|nenhuma|vazi[ao])\))\W*$").is_match(input.trim())
}

/// Whether a line could be a problem's title, unlike "Example 2".
pub(crate) fn is_title(line: &str) -> bool {
    labels::Label::of(line).is_none()
}
