//! A mutant as the student would write it: bytes of the source, and the text in their place.

use std::cmp::Reverse;
use std::ops::Range;

use gabarito_runner::Sources;
use gabarito_syntax::{Family, Kind, Node, SourceFile};

use super::mutant::{Mutant, Slot};

pub(crate) struct Splice<'a> {
    pub file: &'a SourceFile,
    pub bytes: Range<usize>,
    pub text: String,
}

pub(crate) fn of<'a>(mutant: &Mutant<'a>) -> Vec<Splice<'a>> {
    mutant.rewrites.iter().flat_map(|(slot, text)| of_slot(*slot, text)).collect()
}

fn of_slot<'a>(slot: Slot<'a>, text: &str) -> Vec<Splice<'a>> {
    let node = slot.node();
    let at = |byte: usize, text: String| Splice { file: node.file, bytes: byte..byte, text };
    let line_break = format!("\n{}", node.indentation().unwrap_or_default());
    let is_python = node.file.family() == Family::Python;
    match slot {
        Slot::Before(_) if is_python => vec![at(node.start(), text.replace('\n', &line_break) + &line_break)],
        Slot::After(_) if is_python => vec![at(node.end(), format!("\n{text}").replace('\n', &line_break))],
        Slot::Before(_) if stands_alone(node) => {
            vec![at(node.start(), format!("{{{text};")), at(node.end(), "}".into())]
        }
        Slot::After(_) if stands_alone(node) => {
            vec![at(node.start(), "{".into()), at(node.end(), format!(";{text}}}"))]
        }
        Slot::Before(_) => vec![at(node.start(), format!("{text};"))],
        Slot::After(_) => vec![at(node.end(), format!(";{text}"))],
        _ => vec![Splice { file: node.file, bytes: slot.bytes(), text: text.into() }],
    }
}

/// Whether it is a body with no braces.
fn stands_alone(statement: Node<'_>) -> bool {
    statement.parent().is_some_and(|up| !up.is(Kind::Block))
}

/// A copy of the program with all these changes, which must go with each other.
pub(crate) fn applied(sources: &Sources, mutants: &[Mutant<'_>]) -> Sources {
    let mut splices: Vec<Splice<'_>> = mutants.iter().flat_map(of).collect();
    // From the end, so that the earlier ones keep their places.
    splices.sort_by_key(|splice| (&splice.file.name, Reverse((splice.bytes.start, splice.bytes.end))));
    let mut copy = sources.clone();
    for in_file in splices.chunk_by(|a, b| a.file.name == b.file.name) {
        let mut text = in_file[0].file.text().to_owned();
        for splice in in_file {
            text.replace_range(splice.bytes.clone(), &splice.text);
        }
        copy.files.insert(in_file[0].file.name.clone(), text.into());
    }
    copy
}
