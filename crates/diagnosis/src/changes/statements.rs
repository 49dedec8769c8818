//! The changes to try in each statement that ran.

use super::change::{Change, Host, Kind};
use super::expressions::Changer;
use crate::code::{Edits, LOOPS, Spot, Variables};
use crate::probe::{Role, Trace};

pub(super) fn changes<'a>(trace: &Trace<'a>, variables: &Variables<'a>) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for statement in trace.counts.iter().filter(|count| count.role == Role::Statement).map(|count| count.spot) {
        for host in hosts(statement, variables).into_iter().filter(|host| host.spot().text().len() < 400) {
            let (spot, mut changer) = (host.spot(), Changer { variables, host, changes: &mut changes });
            changer.change_all();
            match host {
                Host::Test(_) if statement.kind() == "if_statement" => {
                    changer.add(Kind::Invert, spot, 3, &Edits::wrapping(spot, "!(", ")"))
                }
                Host::Value(_) if spot.bare().kind() == "binary_expression" => {
                    changer.add(Kind::Negate, spot, 1, &Edits::wrapping(spot, "-(", ")"))
                }
                Host::Statements(..) if spot.kind() != "return_statement" => {
                    let prints = gabarito_runner::regex!(r"^(?:printf|puts|(?:std::)?cout)\b").is_match(spot.text());
                    changer.add(Kind::Delete, spot, if prints { 0 } else { 2 }, &Edits::replacing(spot, ";"));
                }
                _ => {}
            }
        }
        changes.extend(added_else(statement));
        changes.extend(resets(statement, variables));
    }
    changes
}

fn hosts<'a>(statement: Spot<'a>, variables: &Variables<'a>) -> Vec<Host<'a>> {
    let values = |declaration: Spot<'a>| {
        let declared = variables.0.iter().filter(move |variable| {
            variable.declaration == declaration && variable.is_number() && variable.is_automatic()
        });
        declared.filter_map(|variable| {
            variable.value.filter(|value| !value.is(&["initializer_list", "argument_list"])).map(Host::Value)
        })
    };
    let test = statement.condition().filter(|test| !test.is_statement()).map(Host::Test);
    match statement.kind() {
        "expression_statement" | "return_statement" | "break_statement" | "continue_statement"
            if statement.text() != ";" =>
        {
            vec![Host::Statements(statement, statement)]
        }
        "declaration" => values(statement).collect(),
        "if_statement" | "while_statement" | "do_statement" => test.into_iter().collect(),
        "for_statement" => {
            let (declared, clauses): (Vec<_>, Vec<_>) = ["initializer", "update"]
                .into_iter()
                .filter_map(|name| statement.field(name))
                .partition(|part| part.kind() == "declaration");
            test.into_iter()
                .chain(declared.into_iter().flat_map(values))
                .chain(clauses.into_iter().map(Host::Clause))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// An `if` right after another that has no last `else`.
fn added_else(second: Spot<'_>) -> Option<Change<'_>> {
    let siblings = second.parent()?.children();
    let first = siblings.windows(2).find(|pair| pair[1] == second)?[0];
    let last = std::iter::successors(Some(first), |link| link.field("alternative")?.children().pop()).last()?;
    // The copy counts no steps, so it must have no loop.
    let fits = [second, last].iter().all(|spot| spot.kind() == "if_statement")
        && [first, second].iter().all(|spot| spot.find(LOOPS).is_empty() && spot.text().len() < 2000);
    let body = last.field("consequence").filter(|_| fits)?;
    let text = format!("{} else {}", Edits::wrapping(body, "{", "}").applied_to(first), second.text());
    Some(Change {
        kind: Kind::AddElse,
        spot: second,
        rarity: 0,
        rewrites: vec![(Host::Statements(first, second), text)],
    })
}

/// For a loop with another in it: each variable from outside that it changes, set to its first value at each turn.
fn resets<'a>(looping: Spot<'a>, variables: &Variables<'a>) -> Vec<Change<'a>> {
    let Some(body) = looping.field("body").filter(|body| looping.is(LOOPS) && body.kind() == "compound_statement")
    else {
        return Vec::new();
    };
    let Some(&first) = body.children().first() else { return Vec::new() };
    let changed: Vec<&str> = body.descendants().filter_map(Spot::target).map(Spot::text).collect();
    let outer = variables
        .visible_at(looping)
        .filter(|variable| variable.is_number() && changed.contains(&variable.name.text()));
    let reset = |variable: &crate::code::Variable<'a>| {
        let name = variable.name.text();
        let before = looping.parent()?.descendants().filter(|part| {
            part.node.end_byte() <= looping.node.start_byte()
                && part.operator() == "="
                && part.field_text("left") == name
        });
        let value = before
            .last()
            .and_then(|assignment| assignment.field("right"))
            .or(variable.value)
            .filter(|value| value.kind() == "number_literal");
        let value = value.map_or("0", Spot::text);
        Some(Change {
            kind: Kind::Reset(name.into(), value.into()),
            spot: looping,
            rarity: 0,
            rewrites: vec![(Host::Before(first), format!("{name}={value};"))],
        })
    };
    outer.filter_map(reset).collect()
}
