//! A function whose value is used, and that ran to its closing brace: `int f(int n) { if (n) f(n - 1); }`.

use gabarito_message::msg;
use gabarito_syntax::{Family, Kind, Node, in_code};

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::MissingReturn],
    stage: Stage::Defect,
    needs: &[Need::Language(&[Family::C]), Need::Profile, Need::Absent(Code::UnsetLength)],
    check: Examine::Run(check),
};

/// How many callers that only return the value are followed.
const MAX_DEPTH: usize = 3;

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(profile) = case.profile() else { return };
    let calls = case.subject.find(Kind::Call);
    let functions = case.subject.find(Kind::Function);
    let owes_value = |function: &Node<'a>| {
        let name = function.function_name();
        // Calls are told apart only by name.
        let is_overloaded = || functions.iter().filter(|other| other.function_name() == name).count() > 1;
        function.field_text("type") != "void" && name != "main" && !is_overloaded() && is_value_used(name, &calls, 0)
    };
    let Some(function) = profile.ended_functions().find(owes_value) else { return };
    let mut recursive =
        calls.iter().copied().filter(|call| function.contains(*call) && call.callee() == function.function_name());
    let dropped = recursive.find(|call| call.is_discarded() && profile.ran(*call));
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
    let proof = match (case.has_failed(), case.is_repeated_by_profile()) {
        // Without optimisation the right value is often still in its register.
        (true, false) => Proof::Confirmed,
        (true, true) => Proof::Observed,
        (false, _) => Proof::Unrelated,
    };
    let closing_brace = function.descendants().next_back();
    let finding = Finding::defect(Code::MissingReturn, message).with("name", function.function_name());
    findings.add(proof, finding.at(dropped.or(closing_brace)));
}

/// Whether any call does more with the value than drop it, or return it to callers that do.
fn is_value_used(name: &str, calls: &[Node<'_>], depth: usize) -> bool {
    let passes_value_on =
        |up: &Node<'_>| up.is(&["parenthesized_expression", "conditional_expression", "comma_expression"]);
    let own_calls = calls.iter().filter(|call| call.callee() == name);
    own_calls.filter_map(|call| call.outwards().skip(1).find(|up| !passes_value_on(up))).any(|user| {
        if user.is(Kind::Return) {
            let caller = user.enclosing(Kind::Function).map_or("", Node::function_name);
            return caller != name && depth < MAX_DEPTH && is_value_used(caller, calls, depth + 1);
        }
        if user.is("init_declarator") || user.operator() == "=" && user.is_discarded() {
            return is_ever_read(user.children()[0]);
        }
        !user.is(Kind::ExpressionStatement)
    })
}

fn is_ever_read(keeper: Node<'_>) -> bool {
    let is_only_set = |name: Node<'_>| {
        let Some(up) = name.parent() else { return false };
        up.is(Kind::Declaration) || (up.operator() == "=" || up.is("init_declarator")) && up.children()[0] == name
    };
    !keeper.is(Kind::Name)
        || keeper.file.find(Kind::Name).any(|name| name.text() == keeper.text() && !is_only_set(name))
}
