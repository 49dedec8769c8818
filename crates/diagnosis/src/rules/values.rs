//! Putting a run's own values into words.

use gabarito_message::{Message, clipped, msg};
use gabarito_syntax::{Family, Kind, Node};

use crate::evidence::{History, Value};

const MAX_LISTED: usize = 3;
const MAX_WIDTH: usize = 32;

/// A value as the student would write it. `None` if it cannot be shown.
pub fn shown(value: &Value<'_>) -> Option<String> {
    let beside_character =
        |up: Node<'_>| up.is_comparison() && up.children().iter().any(|side| side.is(Kind::Character));
    let is_character = value.node.file.family() == Family::C && value.node.parent().is_some_and(beside_character);
    match value.text.parse::<u8>() {
        Ok(code @ b' '..=b'~') if is_character => Some(format!("'{}'", char::from(code))),
        _ => (!value.text.is_empty()).then(|| clipped(&value.text, MAX_WIDTH)),
    }
}

/// "a, b and c".
pub fn listed(items: &[String]) -> Option<Message> {
    let (last, others) = items.split_last()?;
    Some(match others {
        [] => Message::new(|_| last.clone()),
        _ => msg!("{} and {last}", "{} e {last}", others.join(", ")),
    })
}

/// What `part` read on its way to the value at `end`: "`a` = 3 and `v[i]` = 4".
pub fn operands<'f>(history: &History<'f>, end: usize, part: Node<'f>) -> Option<Message> {
    let reads = history.reads_before(end, part);
    // Of `v[i]` and `len(v)`, the result says more than `v` does.
    let is_inner_list = |read: &Value<'f>| {
        read.text.starts_with(['[', '(', '{'])
            && reads.iter().any(|(_, it)| it.node != read.node && it.node.contains(read.node))
    };
    let is_short = |read: &Value<'f>| read.node.text().len() <= MAX_WIDTH;
    let telling = reads
        .iter()
        .map(|(_, read)| *read)
        .filter(|read| is_short(read) && !is_inner_list(read) && !read.node.reads_input());
    let items = telling.filter_map(|read| Some(format!("{} = {}", read.node.shown(), shown(read)?)));
    listed(&items.take(MAX_LISTED).collect::<Vec<_>>())
}

/// The same, to go inside a sentence: ", with `a` = 3", or nothing.
pub fn with_operands<'f>(history: &History<'f>, end: usize, part: Node<'f>) -> Message {
    match operands(history, end, part) {
        Some(operands) => msg!(locale => ", with {}", ", com {}", operands.get(locale)),
        None => Message::default(),
    }
}

/// The assignment or the declarator that gives a place its value.
pub fn giver(place: Node<'_>) -> Node<'_> {
    let givers = ["init_declarator", "variable_declarator", "expression_statement"];
    let mut around = place.outwards().skip(1);
    around.find(|up| up.is(&[Kind::Assignment, Kind::Update]) || up.is(&givers)).unwrap_or(place)
}

pub fn truth(value: &Value<'_>) -> bool {
    value.text.eq_ignore_ascii_case("true")
}

pub fn true_or_false(holds: bool) -> Message {
    if holds { msg!("true", "verdadeira") } else { msg!("false", "falsa") }
}
