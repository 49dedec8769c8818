//! The way that a wrong value took: the line that printed it, and the test or the assignment behind that.

use gabarito_message::msg;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, FUNCTIONS, LOOPS, Spot, in_code};
use crate::probe::{Role, Trace};

pub(crate) fn find<'a>(case: &Case<'a>) -> Vec<Clue> {
    let Some((trace, printer)) = case.faithful_trace().zip(case.printer()) else { return Vec::new() };
    let names = |spot: Spot<'a>| {
        spot.find(&["identifier"])
            .into_iter()
            .filter(|name| !is_callee(*name) && !["cout", "endl", "System", "out", "console"].contains(&name.text()))
            .collect::<Vec<_>>()
    };
    let (mut clues, mut sources) = (Vec::new(), printer);
    if let Some(test) = printer
        .parent()
        .and_then(|up| up.enclosing(&["if_statement", "switch_statement"]))
        .and_then(Spot::condition)
        .filter(|_| names(printer).is_empty())
    {
        let message = msg!(
            "This test led to line {}, which printed the first wrong text.",
            "Este teste levou à linha {}, que imprimiu o primeiro texto errado.",
            printer.line()
        );
        clues.push(Clue::new(Weight::Trail, "chosen-by", Some(test), message));
        sources = test;
    }
    clues.splice(0..0, origin(case, trace, sources, &names(sources)));
    let message = msg!(
        "This line printed the first wrong value. It may only have passed on a mistake made earlier.",
        "Esta linha imprimiu o primeiro valor errado. Ela pode só ter repassado um erro cometido antes."
    );
    clues.push(Clue::new(Weight::Trail, "printed-by", Some(printer), message));
    clues
}

fn is_callee(name: Spot<'_>) -> bool {
    name.parent().is_some_and(|call| call.is(CALLS) && call.field("function").or(call.field("name")) == Some(name))
}

/// The assignment to one of `names`, or the `return` of a function that `user` calls, which ran last before the wrong byte.
fn origin<'a>(case: &Case<'a>, trace: &Trace<'a>, user: Spot<'a>, names: &[Spot<'a>]) -> Option<Clue> {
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
    let message = msg!(
        "Line {} used the value that {} got here.",
        "A linha {} usou o valor que {} recebeu aqui.",
        user.line(),
        in_code(name)
    );
    Some(Clue::new(Weight::Trail, "computed-by", Some(count.spot), message).with("name", name))
}
