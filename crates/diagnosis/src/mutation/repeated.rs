//! One change made in several tests at once, for a mistake that was copied from line to line.

use gabarito_syntax::{Edits, Kind, Node, Variables};

use super::mutant::{Genre, Mutant, Prior, Slot};
use super::statements::is_plain_test;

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
    &[("and", "or")],
    &[("or", "and")],
];

/// In one function.
pub(super) fn mutants<'a>(function: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let of_ifs = tests(function, Kind::If);
    let of_loops = tests(function, Kind::Loop);
    let mut mutants = Vec::new();
    for tests in [&of_ifs, &of_loops] {
        mutants.extend(OPERATORS.iter().filter_map(|pairs| in_tests(tests, pairs, Prior::Likely)));
    }
    mutants.extend(other_variables(&of_ifs, variables));
    mutants.extend(of_loops.windows(2).take(MAX_TESTS).filter_map(|pair| swapped_bounds(pair[0], pair[1])));
    mutants
}

fn tests(function: Node<'_>, kind: Kind) -> Vec<Node<'_>> {
    let tests = function.find(kind).into_iter().filter_map(Node::condition);
    tests.filter(|test| is_plain_test(*test) && test.text().len() < Slot::MAX_BYTES && test.is_rewritable()).collect()
}

fn other_variables<'a>(tests: &[Node<'a>], variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let Some(&first) = tests.first() else { return Vec::new() };
    let mut numbers = variables.names_at(first);
    numbers.retain(|name| variables.shape(*name).is_number());
    numbers.truncate(MAX_VARIABLES);
    let mut mutants = Vec::new();
    for &old in &numbers {
        for new in numbers.iter().filter(|&&new| new != old && variables.shape(new) == variables.shape(old)) {
            mutants.extend(in_tests(tests, &[(old.text(), new.text())], Prior::Rare));
        }
    }
    mutants
}

/// Rows counted as far as the columns go, and the columns as far as the rows.
fn swapped_bounds<'a>(outer: Node<'a>, inner: Node<'a>) -> Option<Mutant<'a>> {
    let bound = |test: Node<'a>| test.field("right").filter(|_| test.is_comparison());
    let (first, second) = bound(outer).zip(bound(inner))?;
    let looping = outer.statement()?;
    let counter = outer.field_text("left");
    if !looping.contains(inner) || first.text() == second.text() || second.mentions(counter) {
        return None;
    }
    let rewrites = vec![
        (Slot::Test(outer), Edits::replacing(first, second.text()).applied_to(outer)),
        (Slot::Test(inner), Edits::replacing(second, first.text()).applied_to(inner)),
    ];
    let genre = Genre::Swap(first.text().into(), second.text().into());
    Some(Mutant { genre, node: inner, prior: Prior::Likely, rewrites })
}

/// Nothing, if that is a change that one test's own mutants include.
fn in_tests<'a>(tests: &[Node<'a>], pairs: Replacements<'_>, prior: Prior) -> Option<Mutant<'a>> {
    let mut rewrites = Vec::new();
    let mut used = Vec::new();
    for &test in tests {
        let mut edits = Edits::default();
        for token in test.find(&[Kind::Name, Kind::Binary]).into_iter().map(|part| part.sign().unwrap_or(part)) {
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
