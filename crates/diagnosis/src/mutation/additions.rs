//! The mutants that add a statement: a reset, a `break`, a step, a `return`, or a guard for the empty case.

use std::collections::HashSet;

use gabarito_syntax::{Family, Kind, Node, Shape, Variables};

use super::mutant::Prior::{Common, Likely, Rare};
use super::mutant::{Genre, Mutant, Place, Slot, as_statement};
use super::mutator::length_of;

pub(super) fn to_statement<'a>(statement: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    match statement.kind() {
        Kind::Loop => [resets(statement, variables), steps(statement, variables)].concat(),
        Kind::If => jumps(statement),
        _ => Vec::new(),
    }
}

pub(super) fn to_function<'a>(function: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    if !function.is(Kind::Function) || function.function_name() == "main" {
        return Vec::new();
    }
    [last_returns(function, variables), guards(function, variables)].concat()
}

/// Java takes it that nothing follows a `while (true)` with no `break`.
pub(super) fn must_not_end(looping: Node<'_>) -> bool {
    let is_endless = looping.iterated().is_none() && looping.condition().is_none_or(|test| test.is("true"));
    looping.file.family() == Family::Java && is_endless
}

/// Each variable from outside that a loop changes, set to its first value at each turn.
fn resets<'a>(looping: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let (Some(body), Some(&first)) = (looping.body(), looping.body_statements().first()) else { return Vec::new() };
    let changed_by = |part: Node<'a>| part.target().or((part.is(Kind::Call) && part.is_discarded()).then_some(part));
    let changed: HashSet<&str> =
        body.descendants().filter_map(changed_by).filter_map(Node::base_name).map(Node::text).collect();
    let reset = |variable: Node<'a>| {
        let name = variable.text();
        let is_number = variables.shape(variable).is_number();
        if looping.contains(variable) || variable.file.family() == Family::C && !is_number {
            return None;
        }
        let value = first_value(name, looping).map(Node::text).or(is_number.then_some("0"))?;
        let text = as_statement(&format!("{name} = {value}"), looping);
        Some(Mutant::new(
            Genre::Reset(name.into(), value.into(), looping.line()),
            first,
            Common,
            Slot::Before(first),
            text,
        ))
    };
    variables.names_at(looping).into_iter().filter(|name| changed.contains(name.text())).filter_map(reset).collect()
}

/// The fixed value that a variable was last given before a loop.
fn first_value<'a>(name: &str, looping: Node<'a>) -> Option<Node<'a>> {
    let given = |part: Node<'a>| {
        let target = ["left", "name", "declarator"].into_iter().find_map(|field| part.field(field))?;
        let gives_it = target.text() == name && ["", "="].contains(&part.operator()) && part.end() <= looping.start();
        part.field("right").or(part.field("value")).filter(|_| gives_it)
    };
    let function = looping.enclosing(Kind::Function).unwrap_or(looping.file.root());
    let value = function.descendants().rev().filter(|part| part.start() < looping.start()).find_map(given)?;
    (value.find(Kind::Name).is_empty() && !value.is(&["initializer_list", "array_initializer"])).then_some(value)
}

/// A `while` whose counter is not moved on.
fn steps<'a>(looping: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let test = looping.condition().filter(|_| looping.keyword() == "while");
    let (Some(test), Some(last)) = (test, looping.body_statements().pop()) else { return Vec::new() };
    let mut mutants = Vec::new();
    for name in test.find(Kind::Name).into_iter().filter(|name| variables.shape(*name) == Shape::Integer) {
        for operator in ["+=", "-="] {
            let step = format!("{} {operator} 1", name.text());
            let text = as_statement(&step, looping);
            mutants.push(Mutant::new(
                Genre::Add(step, Place::EndOfLoop(looping.line())),
                test,
                Likely,
                Slot::After(last),
                text,
            ));
        }
    }
    mutants
}

/// A loop or a function that goes on after it has found what it sought.
fn jumps(branch: Node<'_>) -> Vec<Mutant<'_>> {
    let Some(last) = branch.body_statements().pop() else { return Vec::new() };
    let mut jumps = Vec::new();
    if branch.outer_loop().is_some_and(|looping| !must_not_end(looping)) {
        jumps.extend([("break", Likely), ("continue", Rare)]);
    }
    let has_answered = last.children().into_iter().any(Node::is_print) || last.mentions("cout");
    match branch.enclosing(Kind::Function).filter(|_| has_answered).map(|function| function.field_text("type")) {
        Some("int") => jumps.push(("return 0", Likely)),
        Some("void" | "") => jumps.push(("return", Likely)),
        _ => {}
    }
    let added = |(jump, prior): (&str, _)| {
        let genre = Genre::Add(jump.into(), Place::EndOfIf(branch.line()));
        Mutant::new(genre, last, prior, Slot::After(last), as_statement(jump, branch))
    };
    jumps.into_iter().map(added).collect()
}

/// What a function may have been meant to give where it has nothing else to go by.
fn plain_results(function: Node<'_>) -> &'static [&'static str] {
    match (function.file.family(), function.field_text("type")) {
        (Family::Python, _) => &["0", "1", "False", "True", "-1", "[]"],
        (Family::JavaScript, _) => &["0", "1", "false", "true", "-1", "[]"],
        (_, "int" | "long" | "long long") if !function.field_text("declarator").starts_with('*') => &["0", "1"],
        (_, "bool" | "boolean") => &["false", "true"],
        _ => &[],
    }
}

/// A function that may reach its end, and so give nothing.
fn last_returns<'a>(function: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let Some(last) = function.body_statements().pop().filter(|_| !function.file.family().is_typed()) else {
        return Vec::new();
    };
    let own: Vec<Node<'a>> = variables.names_at(last).into_iter().filter(|name| function.contains(*name)).collect();
    let mut values: Vec<String> = own.iter().map(|name| name.text().to_owned()).collect();
    values.extend(own.iter().filter_map(|name| length_of(*name, variables)));
    values.extend(plain_results(function).iter().map(|value| (*value).to_owned()));
    let added = |value: String| {
        let statement = format!("return {value}");
        let text = as_statement(&statement, function);
        Mutant::new(Genre::Add(statement, Place::EndOfFunction), last, Likely, Slot::After(last), text)
    };
    values.into_iter().map(added).collect()
}

/// A function that does not foresee an empty list, or a zero.
fn guards<'a>(function: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let (Some(body), Some(&first)) = (function.body(), function.body_statements().first()) else { return Vec::new() };
    let parameters =
        variables.names_at(first).into_iter().filter(|name| function.contains(*name) && !body.contains(*name));
    let mut mutants = Vec::new();
    for parameter in parameters {
        let name = parameter.text();
        let count = (variables.shape(parameter) == Shape::Integer).then(|| name.to_owned());
        let Some(size) = length_of(parameter, variables).or(count) else { continue };
        let itself = (!function.file.family().is_typed()).then_some(name);
        for value in plain_results(function).iter().copied().chain(itself) {
            let text = match function.file.family() {
                Family::Python => format!("if {size} == 0: return {value}"),
                _ => format!("if ({size} == 0) return {value};"),
            };
            mutants.push(Mutant::new(Genre::Guard(size.clone()), first, Likely, Slot::Before(first), text));
        }
    }
    mutants
}
