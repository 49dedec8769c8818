//! One change made in several tests at once, for a mistake that was copied from line to line.

use std::collections::HashSet;

use gabarito_syntax::{Edits, Kind, Node, Variables};

use super::mutant::{Genre, Mutant, Prior, Slot};

const MAX_TESTS: usize = 16;
const MAX_VARIABLES: usize = 12;

/// Old texts, and what stands in place of each.
type Replacements<'a> = &'a [(&'a str, &'a str)];

const OPERATORS: &[Replacements<'_>] = &[
    &[("<", "<="), (">", ">=")],
    &[("<=", "<"), (">=", ">")],
    &[("<", ">"), (">", "<")],
    &[("&&", "||")],
    &[("||", "&&")],
];

/// In the functions that these statements are in.
pub(super) fn mutants<'a>(statements: &[Node<'a>], variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let mut seen = HashSet::new();
    let functions = statements.iter().filter_map(|statement| statement.enclosing(Kind::Function));
    let mut mutants = Vec::new();
    for function in functions.filter(|function| seen.insert(*function)) {
        let of_ifs = tests(function, "if");
        mutants.extend(OPERATORS.iter().filter_map(|pairs| in_tests(&of_ifs, pairs, Prior::Likely)));
        mutants.extend(other_variables(&of_ifs, variables));
        let of_loops = tests(function, "for");
        mutants.extend(OPERATORS.iter().filter_map(|pairs| in_tests(&of_loops, pairs, Prior::Likely)));
    }
    mutants
}

fn tests<'a>(function: Node<'a>, keyword: &str) -> Vec<Node<'a>> {
    let statements = function.find(&[Kind::If, Kind::Loop]).into_iter().filter(|node| node.keyword() == keyword);
    let tests = statements.filter_map(Node::condition);
    tests.filter(|test| !test.is_statement() && test.text().len() < Slot::MAX_BYTES).collect()
}

fn other_variables<'a>(tests: &[Node<'a>], variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let Some(&first) = tests.first() else { return Vec::new() };
    let numbers: Vec<_> =
        variables.visible_at(first).filter(|variable| variable.is_number()).take(MAX_VARIABLES).collect();
    let mut mutants = Vec::new();
    for old in &numbers {
        for new in numbers.iter().filter(|new| new.name != old.name && new.type_name == old.type_name) {
            mutants.extend(in_tests(tests, &[(old.name.text(), new.name.text())], Prior::Rare));
        }
    }
    mutants
}

/// Nothing, if that is a change that one test's own mutants include.
fn in_tests<'a>(tests: &[Node<'a>], pairs: Replacements<'_>, prior: Prior) -> Option<Mutant<'a>> {
    let mut rewrites = Vec::new();
    let mut used = Vec::new();
    for &test in tests {
        let mut edits = Edits::default();
        for token in
            test.find(&[Kind::Name, Kind::Binary]).into_iter().map(|part| part.field("operator").unwrap_or(part))
        {
            if let Some(pair) = pairs.iter().find(|(old, _)| *old == token.text()) {
                edits.replace(token, format!(" {} ", pair.1));
                used.push(*pair);
            }
        }
        if !edits.is_empty() {
            rewrites.push((Slot::Test(test), edits.applied_to(test)));
        }
        if rewrites.len() > MAX_TESTS {
            return None;
        }
    }
    used.sort_unstable();
    used.dedup();
    if rewrites.len() < 2 && used.len() < 2 {
        return None;
    }
    let (old, new) = used.iter().map(|&(old, new)| (old.to_owned(), new.to_owned())).unzip();
    let mut lines: Vec<usize> = rewrites.iter().map(|(slot, _)| slot.node().line()).collect();
    lines.dedup();
    Some(Mutant { genre: Genre::ReplaceInTests(old, new, lines), node: rewrites[0].0.node(), prior, rewrites })
}
