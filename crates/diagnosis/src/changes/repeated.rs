//! One change made in several tests at once, for a mistake that was copied from line to line.

use super::change::{Change, Host, Kind};
use crate::code::{Edits, FUNCTIONS, Spot, Variables};
use crate::probe::Trace;

const MOST_TESTS: usize = 16;

/// Old texts, and what stands in place of each.
type Replacements<'a> = &'a [(&'a str, &'a str)];

const OPERATORS: &[Replacements<'_>] = &[
    &[("<", "<="), (">", ">=")],
    &[("<=", "<"), (">=", ">")],
    &[("<", ">"), (">", "<")],
    &[("&&", "||")],
    &[("||", "&&")],
];

pub(super) fn changes<'a>(trace: &Trace<'a>, variables: &Variables<'a>) -> Vec<Change<'a>> {
    let mut functions: Vec<Spot<'a>> = Vec::new();
    for function in trace.counts.iter().filter_map(|count| count.spot.enclosing(FUNCTIONS)) {
        if !functions.contains(&function) {
            functions.push(function);
        }
    }
    let mut changes = Vec::new();
    for (function, kind) in
        functions.into_iter().flat_map(|function| [(function, "if_statement"), (function, "for_statement")])
    {
        let mut tests: Vec<Spot<'a>> = function.find(&[kind]).into_iter().filter_map(Spot::condition).collect();
        tests.retain(|test| !test.is_statement() && test.text().len() < 400);
        changes.extend(OPERATORS.iter().filter_map(|pairs| in_tests(&tests, pairs, 1)));
        let Some(&first) = tests.first().filter(|_| kind == "if_statement") else { continue };
        let numbers: Vec<_> = variables.visible_at(first).filter(|variable| variable.is_number()).take(12).collect();
        for (old, new) in numbers.iter().flat_map(|old| numbers.iter().map(move |new| (old, new))) {
            if old.name != new.name && old.type_name == new.type_name {
                changes.extend(in_tests(&tests, &[(old.name.text(), new.name.text())], 2));
            }
        }
    }
    changes
}

/// Nothing, if that is a change that one test's own changes include.
fn in_tests<'a>(tests: &[Spot<'a>], pairs: Replacements<'_>, rarity: u8) -> Option<Change<'a>> {
    let (mut rewrites, mut used) = (Vec::new(), Vec::new());
    for &test in tests {
        let mut edits = Edits::default();
        let parts = test.find(&["identifier", "binary_expression"]).into_iter();
        for part in parts.map(|part| part.field("operator").unwrap_or(part)) {
            if let Some(pair) = pairs.iter().find(|(old, _)| *old == part.text()) {
                edits.replace(part, format!(" {} ", pair.1));
                used.push(*pair);
            }
        }
        if !edits.is_empty() {
            rewrites.push((Host::Test(test), edits.applied_to(test)));
        }
    }
    used.sort_unstable();
    used.dedup();
    let (old, new) = used.iter().map(|&(old, new)| (old.to_owned(), new.to_owned())).unzip();
    let mut lines: Vec<usize> = rewrites.iter().map(|(host, _)| host.spot().line()).collect();
    lines.dedup();
    let spot = rewrites
        .first()
        .filter(|_| (2..=MOST_TESTS).contains(&rewrites.len()) || rewrites.len() == 1 && used.len() > 1)?
        .0
        .spot();
    Some(Change { kind: Kind::ReplaceInTests(old, new, lines), spot, rarity, rewrites })
}
