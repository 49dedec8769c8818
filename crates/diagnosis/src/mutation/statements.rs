//! The mutants of one statement.

use std::collections::HashSet;

use gabarito_runner::regex;
use gabarito_syntax::{Edits, Kind, Node, Variable, Variables};

use super::expressions::Mutator;
use super::mutant::{Genre, Mutant, Prior, Slot};

pub(super) fn mutants<'a>(statement: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let mut mutants = Vec::new();
    for slot in slots(statement, variables).into_iter().filter(|slot| slot.node().text().len() < Slot::MAX_BYTES) {
        let node = slot.node();
        let mut mutator = Mutator { variables, slot, mutants: &mut mutants };
        mutator.mutate_parts();
        match slot {
            Slot::Test(_) if statement.is(Kind::If) => {
                mutator.add(Genre::Invert, node, Prior::Remote, &Edits::wrapping(node, "!(", ")"));
            }
            Slot::Value(_) if node.bare().is(Kind::Binary) => {
                mutator.add(Genre::Negate, node, Prior::Likely, &Edits::wrapping(node, "-(", ")"));
            }
            Slot::Statements(..) if !node.is(Kind::Return) => {
                let prints = regex!(r"^(?:printf|puts|(?:std::)?cout)\b").is_match(node.text());
                let prior = if prints { Prior::Common } else { Prior::Rare };
                mutator.add(Genre::Delete, node, prior, &Edits::replacing(node, ";"));
            }
            _ => {}
        }
    }
    mutants.extend(added_else(statement));
    mutants.extend(resets(statement, variables));
    mutants
}

fn slots<'a>(statement: Node<'a>, variables: &Variables<'a>) -> Vec<Slot<'a>> {
    match statement.kind() {
        Kind::ExpressionStatement | Kind::Return | Kind::Break | Kind::Continue if statement.text() != ";" => {
            vec![Slot::Statements(statement, statement)]
        }
        Kind::Declaration => start_values(statement, variables),
        Kind::If | Kind::Loop => {
            let mut slots = Vec::from_iter(statement.condition().filter(|test| !test.is_statement()).map(Slot::Test));
            for clause in ["initializer", "update"].into_iter().filter_map(|name| statement.field(name)) {
                if clause.is(Kind::Declaration) {
                    slots.extend(start_values(clause, variables));
                } else {
                    slots.push(Slot::Clause(clause));
                }
            }
            slots
        }
        _ => Vec::new(),
    }
}

/// What the numbers of a declaration start with.
fn start_values<'a>(declaration: Node<'a>, variables: &Variables<'a>) -> Vec<Slot<'a>> {
    let names = declaration.fields("declarator").into_iter().filter_map(Node::base_name);
    let declared = names.filter_map(|name| variables.meant_by(name));
    let values = declared
        .filter(|variable| variable.is_number() && variable.is_automatic())
        .filter_map(|variable| variable.value);
    values.filter(|value| !value.is(&["initializer_list", "argument_list"])).map(Slot::Value).collect()
}

/// For an `if` that has no last `else`, and another `if` right after it.
fn added_else(first: Node<'_>) -> Option<Mutant<'_>> {
    if !first.is(Kind::If) || !first.parent()?.is(Kind::Block) {
        return None;
    }
    let second = first.later_siblings().next()?;
    let last = std::iter::successors(Some(first), |link| link.otherwise()).last()?;
    // The copy counts no steps, so it must have no loop.
    let is_copyable = |node: Node<'_>| node.text().len() < 2000 && node.find(Kind::Loop).is_empty();
    if !second.is(Kind::If) || !last.is(Kind::If) || !is_copyable(first) || !is_copyable(second) {
        return None;
    }
    let text = format!("{} else {}", Edits::wrapping(last.body()?, "{", "}").applied_to(first), second.text());
    let rewrites = vec![(Slot::Statements(first, second), text)];
    Some(Mutant { genre: Genre::AddElse, node: second, prior: Prior::Common, rewrites })
}

/// For a loop: each variable from outside that it changes, set to its first value at each turn.
fn resets<'a>(looping: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let Some(body) = looping.body().filter(|body| looping.is(Kind::Loop) && body.is(Kind::Block)) else {
        return Vec::new();
    };
    let Some(&first) = body.children().first() else { return Vec::new() };
    let changed: HashSet<&str> = body.descendants().filter_map(Node::target).map(Node::text).collect();
    let reset = |variable: &Variable<'a>| {
        let name = variable.name.text();
        let value = first_value(variable, looping).map_or("0", Node::text);
        Mutant {
            genre: Genre::Reset(name.into(), value.into()),
            node: looping,
            prior: Prior::Common,
            rewrites: vec![(Slot::Before(first), format!("{name}={value};"))],
        }
    };
    let outer = variables.visible_at(looping).filter(|variable| variable.is_number());
    outer.filter(|variable| changed.contains(variable.name.text())).map(reset).collect()
}

/// The number that a variable was last given before a loop.
fn first_value<'a>(variable: &Variable<'a>, looping: Node<'a>) -> Option<Node<'a>> {
    let gives_it = |part: &Node<'a>| {
        part.is(Kind::Assignment)
            && part.end() <= looping.start()
            && part.operator() == "="
            && part.field_text("left") == variable.name.text()
    };
    let assigned = looping.parent()?.descendants().rfind(gives_it).and_then(|assignment| assignment.field("right"));
    assigned.or(variable.value).filter(|value| value.is(Kind::Number))
}
