//! Following a value back through the statements that made it. Each step must have given that very value, so the trail
//! ends wherever something was changed unseen.

use gabarito_syntax::{Kind, Node};

use crate::evidence::{Case, History, Role, Value};
use crate::rules::values::giver;

const MAX_STEPS: usize = 3;

/// An assignment or a `return`.
pub struct Step<'h, 'a> {
    pub index: usize,
    pub value: &'h Value<'a>,
    /// Whether it took the value as it was, and worked nothing out.
    pub only_passes_on: bool,
}

impl<'a> Step<'_, 'a> {
    /// The code that worked the value out.
    pub fn maker(&self) -> Node<'a> {
        if self.value.role == Role::Write { giver(self.value.node) } else { self.value.node }
    }
}

/// The steps behind the value at `index`, the latest first.
pub fn back_from<'h, 'a>(case: &Case<'a>, history: &'h History<'a>, index: usize) -> Vec<Step<'h, 'a>> {
    let values = history.values();
    let mut steps = Vec::new();
    let mut next = if values[index].role == Role::Read { source_of(case, values, index) } else { Some(index) };
    while let Some(index) = next.filter(|_| steps.len() < MAX_STEPS) {
        let mut step = Step { index, value: &values[index], only_passes_on: false };
        let reads = history.reads_before(index, step.maker());
        let whole_value =
            step.maker().children().pop().map(Node::bare).filter(|_| ["", "="].contains(&step.maker().operator()));
        let passed = reads.iter().find(|(_, read)| Some(read.node) == whole_value);
        step.only_passes_on = passed.is_some();
        let builds_on_itself = step.value.role == Role::Write && !is_fresh(step.value.node);
        next = match passed {
            Some((read, _)) => source_of(case, values, *read),
            None if builds_on_itself => last_write(case, values, index, step.value.node),
            // Which of its operands is the wrong one is not known.
            None => None,
        };
        // What was read from the input is not wrong.
        if next.is_none() && step.maker().reads_input() {
            break;
        }
        steps.push(step);
    }
    steps
}

/// Whether a place gets a value that does not come from its old one.
fn is_fresh(place: Node<'_>) -> bool {
    let giver = giver(place);
    let value = giver.field("right").or(giver.field("value")).filter(|_| ["", "="].contains(&giver.operator()));
    value.is_some_and(|value| !value.descendants().any(|part| part.text() == place.text()))
}

/// The step that gave the value which was read at `index`.
fn source_of<'a>(case: &Case<'a>, values: &[Value<'a>], index: usize) -> Option<usize> {
    let read = &values[index];
    let source = match read.node.kind() {
        Kind::Call => index.checked_sub(1).filter(|&before| values[before].role == Role::Return)?,
        Kind::Name => last_write(case, values, index, read.node)?,
        // Elements are told apart only by their values, so two that are equal end the trail.
        _ => {
            let is_it = |&at: &usize| is_write_to(case, &values[at], read.node) && values[at].text == read.text;
            let mut writes = (0..index).rev().filter(is_it);
            let last = writes.next()?;
            writes.all(|other| values[other].node == values[last].node).then_some(last)?
        }
    };
    (values[source].text == read.text).then_some(source)
}

fn last_write<'a>(case: &Case<'a>, values: &[Value<'a>], end: usize, name: Node<'a>) -> Option<usize> {
    // `scanf` and `cin` change a variable unseen.
    let is_handed_over = |other: Node<'a>| other.parent().is_some_and(|up| ["&", ">>"].contains(&up.operator()));
    if !name.is(Kind::Name)
        || name.file.find(Kind::Name).any(|other| other.text() == name.text() && is_handed_over(other))
    {
        return None;
    }
    let last = values[..end].iter().rposition(|value| is_write_to(case, value, name))?;
    (values[last].role == Role::Write && values[last].node.is(Kind::Name)).then_some(last)
}

fn is_write_to<'a>(case: &Case<'a>, value: &Value<'a>, place: Node<'a>) -> bool {
    let variable = |node: Node<'a>| case.subject.variables.origin(node.base_name()?);
    [Role::Write, Role::Item].contains(&value.role)
        && variable(place).is_some()
        && variable(value.node) == variable(place)
}

/// For a step that gives a variable a fixed first value: the test that kept a later statement from changing it, and
/// that statement.
pub fn blocked_change<'a>(history: &History<'a>, step: &Step<'_, 'a>) -> Option<(Node<'a>, Node<'a>)> {
    let name = step.value.node;
    if step.value.role != Role::Write || !is_fresh(name) || step.maker().find(Kind::Name).len() > 1 {
        return None;
    }
    let changes = |part: &Node<'a>| {
        let changed = part.target().or((part.is(Kind::Call) && part.is_discarded()).then_some(*part));
        changed.and_then(Node::base_name).is_some_and(|changed| changed.text() == name.text())
    };
    let tests = history.values()[step.index..].iter().filter(|value| value.role == Role::Test);
    let blocked = tests.filter_map(|test| Some((test.node, test.node.statement()?.descendants().find(changes)?)));
    // The innermost test that ran is the one that stood in the way.
    blocked
        .filter(|(test, _)| test.enclosing(Kind::Function) == name.enclosing(Kind::Function))
        .max_by_key(|(test, _)| test.start())
}
