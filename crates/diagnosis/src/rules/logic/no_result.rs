//! A function of Python or JavaScript that gives nothing, where the output shows that its result was wanted.

use gabarito_judge::compare::words;
use gabarito_message::{Message, msg};
use gabarito_syntax::{Family, Kind, Node, in_code};

use crate::code::Code;
use crate::evidence::{Case, Profile, Role};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::MissingReturn],
    stage: Stage::Logic,
    needs: &[Need::Language(&[Family::Python, Family::JavaScript]), Need::Profile, Need::Absent(Code::SmallChange)],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let nothing = if case.subject.family() == Family::Python { "None" } else { "undefined" };
    let has_it = |text: &[u8]| words(text).any(|word| word == nothing.as_bytes());
    if !has_it(&case.trial.execution.stdout)
        || has_it(case.trial.expected.text())
        || case.trial.expected.known().is_none()
    {
        return;
    }
    let Some(profile) = case.profile().filter(|_| case.is_repeated_by_profile()) else { return };
    let mut empty_handed = case.subject.find(Kind::Function);
    empty_handed.retain(|&function| gave_nothing(profile, function) && is_result_printed(case, function));
    let [function] = empty_handed[..] else { return };
    let ran = |node: &Node<'a>| profile.ran(*node);
    let bare_return = function.find(Kind::Return).into_iter().find(ran);
    let print = function.find(Kind::Call).into_iter().filter(|call| call.is_print()).rfind(ran);
    let message = describe(&in_code(function.function_name()), nothing, bare_return.is_some(), print.is_some());
    let place = bare_return.or(print).or(function.body_statements().pop());
    findings.add(Proof::Observed, Finding::note(Code::MissingReturn, message).at(place));
}

/// Whether it ran, and none of its `return`s with a value did.
fn gave_nothing<'a>(profile: &Profile<'a>, function: Node<'a>) -> bool {
    let statements = profile.counts.iter().filter(|count| count.role == Role::Statement).map(|count| count.node);
    let own: Vec<Node<'a>> = statements.filter(|node| node.enclosing(Kind::Function) == Some(function)).collect();
    // Of `if x: return y` on one line, only that the line ran is known.
    let may_give = |statement: &Node<'a>| {
        let mut results = statement.find(Kind::Return).into_iter().filter(|result| !result.children().is_empty());
        results.any(|result| result.line() == statement.line())
    };
    !own.is_empty() && !own.iter().any(may_give) && function.find(&["yield", "yield_expression"]).is_empty()
}

/// Whether a print has its call as an argument, or only a driver calls it.
fn is_result_printed<'a>(case: &Case<'a>, function: Node<'a>) -> bool {
    let mut calls = case.subject.find(Kind::Call);
    calls.retain(|call| {
        call.callee() == function.function_name() && !function.contains(*call) && case.may_have_run(*call)
    });
    let is_printed = |call: &Node<'a>| call.outwards().nth(2).is_some_and(Node::is_print);
    let is_outermost = function.parent().is_some_and(|up| up.enclosing(Kind::Function).is_none());
    calls.iter().any(is_printed) || calls.is_empty() && case.subject.is_driven() && is_outermost
}

fn describe(name: &str, nothing: &str, has_bare_return: bool, prints: bool) -> Message {
    match (has_bare_return, prints) {
        (true, _) => msg!(
            "This `return` has no value, so {name} gives `{nothing}`.",
            "Este `return` não tem valor, então {name} dá `{nothing}`."
        ),
        (false, true) => msg!(
            "{name} prints here and returns nothing, so whoever called it gets `{nothing}`. Return the result.",
            "{name} imprime aqui e não retorna nada, então quem a chamou recebe `{nothing}`. Retorne o resultado."
        ),
        (false, false) => msg!(
            "On this input {name} reaches its end with no `return`, so it gives `{nothing}`. It needs one for this case too.",
            "Nesta entrada {name} chega ao fim sem `return`, então dá `{nothing}`. Ela precisa de um para este caso também."
        ),
    }
}
