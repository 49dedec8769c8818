//! The way that a wrong value took: the line that printed it, and the test or the assignment behind that.

use gabarito_message::msg;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, FUNCTIONS, LOOPS, Spot, in_code};
use crate::probe::{Role, Trace};

pub(crate) fn find<'a>(case: &Case<'a>) -> Vec<Clue> {
    let Some((trace, printer)) = case.faithful_trace().zip(case.last_printer()) else { return Vec::new() };
    if case.ends_early() {
        let message = msg!(
            "This line printed the end of the output, and the answer goes on.",
            "Esta linha imprimiu o fim da saída, e a resposta continua."
        );
        let looping = printer.enclosing(LOOPS).map(|looping| {
            let message = msg!(
                "The output ends when this loop does, and the answer goes on.",
                "A saída acaba junto com este laço, e a resposta continua."
            );
            Clue::new(Weight::Trail, "loop-ended", Some(looping.condition().unwrap_or(looping)), message)
        });
        return looping.into_iter().chain([Clue::new(Weight::Trail, "printed-last", Some(printer), message)]).collect();
    }
    let (mut clues, mut sources) = (Vec::new(), printer);
    if let Some(test) = printer
        .parent()
        .and_then(|up| up.enclosing(&["if_statement", "switch_statement"]))
        .and_then(Spot::condition)
        .filter(|_| names(printer).is_empty())
    {
        let message = msg!(
            "This condition led to line {}, which printed the first wrong text.",
            "Esta condição levou à linha {}, que imprimiu o primeiro texto errado.",
            printer.line()
        );
        clues.push(Clue::new(Weight::Trail, "chosen-by", Some(test), message));
        sources = test;
    }
    clues.splice(0..0, origin(case, trace, sources));
    let message = msg!(
        "This line printed the first wrong value. It may only have passed on a mistake made earlier.",
        "Esta linha imprimiu o primeiro valor errado. Ela pode só ter repassado um erro cometido antes."
    );
    clues.push(Clue::new(Weight::Trail, "printed-by", Some(printer), message));
    clues
}

/// The variables that it uses.
fn names(spot: Spot<'_>) -> Vec<Spot<'_>> {
    let is_callee = |name: Spot<'_>| {
        name.parent().is_some_and(|call| call.is(CALLS) && call.field("function").or(call.field("name")) == Some(name))
    };
    let is_variable =
        |name: &Spot<'_>| !is_callee(*name) && !["cout", "endl", "System", "out", "console"].contains(&name.text());
    let is_only_set = |name: &Spot<'_>| {
        name.parent().is_some_and(|up| {
            up.target() == Some(*name) && ["", "="].contains(&up.operator())
                || up.field("value").is_some_and(|value| value != *name)
        })
    };
    spot.find(&["identifier"]).into_iter().filter(|name| is_variable(name) && !is_only_set(name)).collect()
}

/// Where the value that `user` took was worked out, looking back through statements that only pass it on.
fn origin<'a>(case: &Case<'a>, trace: &Trace<'a>, user: Spot<'a>) -> Option<Clue> {
    let passes_on = |statement: Spot<'a>| {
        !statement.descendants().any(|part| part.kind().starts_with("binary_") || !["", "="].contains(&part.operator()))
    };
    let is_read = |statement: Spot<'a>| {
        statement
            .find(CALLS)
            .iter()
            .any(|call| gabarito_runner::regex!(r"input|\.next|read|split").is_match(&call.callee()))
    };
    let back =
        |&(statement, _): &(Spot<'a>, &str)| passes_on(statement).then(|| giver(case, trace, statement)).flatten();
    let (spot, name) = std::iter::successors(giver(case, trace, user), back)
        .take(4)
        .take_while(|(statement, _)| !is_read(*statement))
        .last()?;
    let message = msg!(
        "Line {} depends on the value that {} got here.",
        "A linha {} depende do valor que {} recebeu aqui.",
        user.line(),
        in_code(name)
    );
    Some(Clue::new(Weight::Trail, "computed-by", Some(spot), message).with("name", name))
}

/// The assignment to a variable of `user`, or the `return` of a function that it calls, which ran last before the wrong byte.
fn giver<'a>(case: &Case<'a>, trace: &Trace<'a>, user: Spot<'a>) -> Option<(Spot<'a>, &'a str)> {
    let names = names(user);
    let called: Vec<String> = user.find(CALLS).into_iter().map(Spot::callee).collect();
    let is_used = |target: Spot<'a>| {
        let declared = |name| case.subject.variables.meant_by(name).map(|variable| variable.name);
        names.iter().any(|name| name.text() == target.text() && declared(*name) == declared(target))
    };
    let given = |statement: Spot<'a>| {
        if statement.kind() == "return_statement" {
            return statement
                .enclosing(FUNCTIONS)
                .map(Spot::function_name)
                .filter(|name| called.iter().any(|called| called == name));
        }
        let parts = statement.descendants().filter(|part| part.statement() == Some(statement));
        let declared = |part: Spot<'a>| part.field("value").and(part.field("declarator").or(part.field("name")));
        parts
            .filter_map(|part| part.target().or(declared(part))?.base_name())
            .find(|target| is_used(*target))
            .map(Spot::text)
    };
    let ran = trace.counts.iter().filter(|count| {
        count.role == Role::Statement && count.latest > 0 && !count.spot.is(LOOPS) && !count.spot.contains(user)
    });
    let (count, name) =
        ran.filter_map(|count| Some((count, given(count.spot)?))).max_by_key(|(count, _)| count.latest)?;
    Some((count.spot, name))
}
