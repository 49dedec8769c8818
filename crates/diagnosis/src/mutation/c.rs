//! Putting every mutant in one program of C or C++, which runs as the one that `gabarito_change` names.

use std::collections::HashSet;

use gabarito_runner::regex;
use gabarito_syntax::Edits;

use super::mutant::{Mutant, Slot};

/// Each mutant gets this many line numbers of its own, by which the compiler's errors name it.
const LINES_EACH: usize = 1000;

/// Makes each piece that a mutant rewrites a choice among its versions.
pub(crate) fn add_choices<'a>(mutants: &[Mutant<'a>], edits: &mut Edits<'a>) {
    let mut slots: Vec<(Slot<'a>, String)> = Vec::new();
    for (number, mutant) in mutants.iter().enumerate() {
        for (slot, text) in &mutant.rewrites {
            let version = version(*slot, number, text);
            match slots.iter_mut().find(|(known, _)| known == slot) {
                Some((_, versions)) => *versions += &version,
                None => slots.push((*slot, version)),
            }
        }
    }
    // What goes before a statement must not end up inside that statement's own choice.
    slots.sort_by_key(|(slot, _)| !matches!(slot, Slot::Before(_)));
    for (slot, mut versions) in slots {
        versions += "\n#line 1 \"gabarito-original\"\n";
        match slot {
            Slot::Test(node) => edits.wrap(node, format!("({versions}!!("), "))"),
            Slot::Value(node) => edits.wrap(node, format!("({versions}("), "))"),
            Slot::Clause(node) => edits.wrap(node, format!("({versions}(void)("), "))"),
            Slot::Before(node) => edits.wrap(node, versions, ""),
            Slot::Statements(first, last) => {
                edits.wrap_bytes(first.file, first.start()..last.end(), format!("{{{versions}{{"), "}}");
            }
        }
    }
}

/// Code that runs `text` for the mutant of this number, and otherwise what follows it.
fn version(slot: Slot<'_>, number: usize, text: &str) -> String {
    let is_chosen = format!("gabarito_change=={number}");
    let code = match slot {
        Slot::Test(_) => format!("{is_chosen}?!!({text}):"),
        Slot::Value(_) => format!("{is_chosen}?({text}):"),
        Slot::Clause(_) => format!("{is_chosen}?(void)({text}):"),
        Slot::Before(_) => format!("if({is_chosen}){text}"),
        Slot::Statements(..) => format!("if({is_chosen}){{{text}}}else"),
    };
    format!("\n#line {} \"gabarito-change\"\n{code}", number * LINES_EACH + 1)
}

/// The numbers of the mutants that the compiler `said` are wrong.
pub(crate) fn refused(said: &str) -> HashSet<usize> {
    let errors = regex!(r"(?m)^gabarito-change:(\d+):\d+: error").captures_iter(said);
    errors.filter_map(|error| Some(error[1].parse::<usize>().ok()? / LINES_EACH)).collect()
}
