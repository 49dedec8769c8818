//! A function whose value is used, and that ran to its closing brace: `int f(int n) { if (n) f(n - 1); }`.

use gabarito_message::msg;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, FUNCTIONS, Spot, in_code, spots};
use crate::probe::Role;

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    let (trace, calls) = (case.trace.as_ref()?, spots(case.subject.files, CALLS));
    let is_unique = |name: &str| {
        spots(case.subject.files, FUNCTIONS).iter().filter(|other| other.function_name() == name).count() == 1
    };
    let ended = trace.counts.iter().filter(|count| count.role == Role::End).map(|count| count.spot);
    let mut valued =
        ended.filter(|function| function.field_text("type") != "void" && function.function_name() != "main");
    let function = valued
        .find(|function| is_unique(function.function_name()) && is_value_used(function.function_name(), &calls, 0))?;
    let dropped = calls.iter().copied().find(|call| {
        function.contains(*call) && call.callee() == function.function_name() && call.is_discarded() && trace.ran(*call)
    });
    let name = in_code(function.function_name());
    let message = match dropped {
        Some(_) => msg!(
            "The result of this call is dropped, and {name} then ends with no `return`. Whoever called it gets an arbitrary value.",
            "O resultado desta chamada é descartado, e {name} termina sem `return`. Quem a chamou recebe um valor qualquer."
        ),
        None => msg!(
            "{name} reaches its end with no `return`, so whoever called it gets an arbitrary value.",
            "{name} chega ao fim sem `return`, então quem a chamou recebe um valor qualquer."
        ),
    };
    // Without optimisation the right value is often still in its register.
    let weight = if case.has_failed() && !trace.looks_like(&case.trial.execution) {
        Weight::Proven
    } else if case.has_failed() {
        Weight::Observed
    } else {
        Weight::Defect
    };
    let end = function.field("body").and_then(|body| body.descendants().last());
    Some(Clue::defect(weight, "missing-return", dropped.or(end), message).with("name", function.function_name()))
}

/// Whether any call does more with the value than drop it, or return it to callers that do.
fn is_value_used(name: &str, calls: &[Spot<'_>], depth: usize) -> bool {
    calls.iter().filter(|call| call.callee() == name).any(|call| {
        match call
            .outwards()
            .skip(1)
            .find(|up| !up.is(&["parenthesized_expression", "conditional_expression", "comma_expression"]))
        {
            Some(user) if user.kind() == "return_statement" => {
                let caller = call.enclosing(FUNCTIONS).map_or("", Spot::function_name);
                caller != name && depth < 3 && is_value_used(caller, calls, depth + 1)
            }
            Some(user) if user.kind() == "init_declarator" || user.operator() == "=" && user.is_discarded() => {
                is_ever_read(user.children()[0])
            }
            Some(user) => user.kind() != "expression_statement",
            None => false,
        }
    })
}

fn is_ever_read(keeper: Spot<'_>) -> bool {
    let is_only_set = |name: Spot<'_>| {
        name.parent().is_some_and(|up| {
            up.kind() == "declaration"
                || (up.operator() == "=" || up.kind() == "init_declarator") && up.children()[0] == name
        })
    };
    keeper.kind() != "identifier"
        || Spot::root(keeper.file)
            .find(&["identifier"])
            .into_iter()
            .any(|name| name.text() == keeper.text() && !is_only_set(name))
}
