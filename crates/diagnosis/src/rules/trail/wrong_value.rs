//! The way that a wrong value took: the line that printed it, and the test or the assignment behind that.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Kind, Node, in_code};

use crate::code::Code;
use crate::evidence::{Case, Profile, Role};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::ChosenBy, Code::PrintedBy, Code::LoopEnded, Code::PrintedLast, Code::ComputedBy],
    stage: Stage::LastResort,
    needs: &[Need::Profile],
    check: Examine::Run(check),
};

/// How many statements that only pass a value on are looked through.
const MAX_STEPS_BACK: usize = 4;

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some((profile, printer)) = case.faithful_profile().zip(case.last_printer()) else { return };
    if case.ends_early() {
        return add_end_of_output(printer, findings);
    }
    let test = choosing_test(printer);
    if let Some(finding) = origin(case, profile, test.unwrap_or(printer)) {
        findings.add(Proof::Trail, finding);
    }
    if let Some(test) = test {
        let message = msg!(
            "This condition led to line {}, which printed the first wrong text.",
            "Esta condição levou à linha {}, que imprimiu o primeiro texto errado.",
            printer.line()
        );
        findings.add(Proof::Trail, Finding::note(Code::ChosenBy, message).at(test));
    }
    let message = msg!(
        "This line printed the first wrong value. It may only have passed on a mistake made earlier.",
        "Esta linha imprimiu o primeiro valor errado. Ela pode só ter repassado um erro cometido antes."
    );
    findings.add(Proof::Trail, Finding::note(Code::PrintedBy, message).at(printer));
}

fn add_end_of_output(printer: Node<'_>, findings: &mut Findings<'_>) {
    if let Some(looping) = printer.enclosing(Kind::Loop) {
        let message = msg!(
            "The output ends when this loop does, and the answer goes on.",
            "A saída acaba junto com este laço, e a resposta continua."
        );
        findings.add(Proof::Trail, Finding::note(Code::LoopEnded, message).at(looping.condition().unwrap_or(looping)));
    }
    let message = msg!(
        "This line printed the end of the output, and the answer goes on.",
        "Esta linha imprimiu o fim da saída, e a resposta continua."
    );
    findings.add(Proof::Trail, Finding::note(Code::PrintedLast, message).at(printer));
}

/// The test that led to a line which prints a fixed text.
fn choosing_test(printer: Node<'_>) -> Option<Node<'_>> {
    if !used_names(printer).is_empty() {
        return None;
    }
    printer.parent()?.enclosing(&[Kind::If, Kind::Switch])?.condition()
}

/// The variables whose values it takes.
fn used_names(node: Node<'_>) -> Vec<Node<'_>> {
    let is_used = |name: &Node<'_>| {
        let Some(up) = name.parent() else { return false };
        let is_callee = up.is(Kind::Call) && matches!(name.field_name(), Some("function" | "name"));
        let is_stream = ["cout", "endl", "System", "out", "console"].contains(&name.text());
        let is_assigned = up.target() == Some(*name) && ["", "="].contains(&up.operator());
        let is_declared = up.field("value").is_some_and(|value| value != *name);
        !(is_callee || is_stream || is_assigned || is_declared)
    };
    node.find(Kind::Name).into_iter().filter(is_used).collect()
}

/// Where the value that `user` took was worked out, looking back through statements that only pass it on.
fn origin<'a>(case: &Case<'a>, profile: &Profile<'a>, user: Node<'a>) -> Option<Finding> {
    let computes = |part: Node<'a>| part.is(Kind::Binary) || !["", "="].contains(&part.operator());
    let reads = |call: &Node<'a>| regex!(r"input|\.next|read|split").is_match(&call.callee());
    let mut found = None;
    let mut taker = user;
    for _ in 0..MAX_STEPS_BACK {
        let Some((statement, name)) = giver(case, profile, taker) else { break };
        if statement.find(Kind::Call).iter().any(reads) {
            break;
        }
        found = Some((statement, name));
        if statement.descendants().any(computes) {
            break;
        }
        taker = statement;
    }
    let (statement, name) = found?;
    let message = msg!(
        "Line {} depends on the value that {} got here.",
        "A linha {} depende do valor que {} recebeu aqui.",
        user.line(),
        in_code(name)
    );
    Some(Finding::note(Code::ComputedBy, message).with("name", name).at(statement))
}

/// The assignment to a variable of `user`, or the `return` of a function that it calls, which ran last before the wrong byte.
fn giver<'a>(case: &Case<'a>, profile: &Profile<'a>, user: Node<'a>) -> Option<(Node<'a>, &'a str)> {
    let names = used_names(user);
    let called: Vec<String> = user.find(Kind::Call).into_iter().map(Node::callee).collect();
    let declaration = |name| case.subject.variables.meant_by(name).map(|variable| variable.name);
    let is_used = |target: &Node<'a>| {
        names.iter().any(|name| name.text() == target.text() && declaration(*name) == declaration(*target))
    };
    let given_by = |statement: Node<'a>| {
        if statement.is(Kind::Return) {
            let function = statement.enclosing(Kind::Function)?.function_name();
            return called.iter().any(|callee| callee == function).then_some(function);
        }
        let declared = |part: Node<'a>| part.field("value").and(part.field("declarator").or(part.field("name")));
        let mut targets =
            statement.own_parts().into_iter().filter_map(|part| part.target().or(declared(part))?.base_name());
        targets.find(is_used).map(Node::text)
    };
    let earlier = profile.counts.iter().filter(|count| count.role == Role::Statement && count.latest > 0);
    let simple = earlier.filter(|count| !count.node.is(Kind::Loop) && !count.node.contains(user));
    let givers = simple.filter_map(|count| Some((count.latest, count.node, given_by(count.node)?)));
    givers.max_by_key(|(latest, ..)| *latest).map(|(_, statement, name)| (statement, name))
}
