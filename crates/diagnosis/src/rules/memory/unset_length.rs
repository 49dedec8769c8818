//! An array whose length is a variable that has no value yet: `int n, v[n]; scanf("%d", &n);`.

use gabarito_message::msg;
use gabarito_syntax::{Edits, Kind, Node};

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::UnsetLength],
    stage: Stage::Defect,
    needs: &[Need::RawMemory, Need::Profile],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(profile) = case.profile() else { return };
    for array in case.subject.find(&["array_declarator", "call_expression"]) {
        // In a loop, a later statement may have given it a value.
        if !profile.ran(array) || array.enclosing(Kind::Loop).is_some() {
            continue;
        }
        let Some(length) = names_in_length(array).into_iter().find(|name| is_unset_at(case, *name, array)) else {
            continue;
        };
        let message = msg!(
            "{} is made before {} has a value, so its length is arbitrary. It does not change when the variable does: make the array after that.",
            "{} é criado antes de {} ter um valor, então o tamanho dele é um número qualquer. Ele não muda junto com a variável: crie o vetor depois.",
            array.shown(),
            length.shown()
        );
        let with_room = || case.run_with(&given_room(case));
        let is_cause = case.has_failed() && with_room().is_some_and(|run| case.is_eased_by(&run));
        let proof = if is_cause { Proof::Confirmed } else { Proof::Unrelated };
        return findings.add(proof, Finding::defect(Code::UnsetLength, message).at(array));
    }
}

/// Every such array with a fixed length, since one that is left would fail in the same way.
fn given_room<'a>(case: &Case<'a>) -> Edits<'a> {
    let mut edits = Edits::default();
    for array in case.subject.find(&["array_declarator", "call_expression"]) {
        for length in names_in_length(array).into_iter().filter(|name| is_unset_at(case, *name, array)) {
            edits.replace(length, room(array).to_string());
        }
    }
    edits
}

/// A length that is ample for a small input, and that fits on the stack.
fn room(array: Node<'_>) -> usize {
    let is_table = array.parent().into_iter().chain(array.children()).any(|part| part.is("array_declarator"));
    if is_table { 300 } else { 100_000 }
}

fn names_in_length(array: Node<'_>) -> Vec<Node<'_>> {
    let length = match array.kind() {
        Kind::Call if array.callee().ends_with("alloc") => array.field("arguments"),
        _ => array.field("size"),
    };
    length.map(|length| length.find(Kind::Name)).unwrap_or_default()
}

/// Whether the variable starts with no value, and is not even mentioned between its declaration and `array`.
fn is_unset_at<'a>(case: &Case<'a>, name: Node<'a>, array: Node<'a>) -> bool {
    let Some(variable) = case.subject.variables.meant_by(name) else { return false };
    if !variable.is_automatic() || variable.value.is_some() {
        return false;
    }
    let between = variable.name.end()..array.start();
    let mut names = variable.declaration.parent().into_iter().flat_map(|block| block.find(Kind::Name));
    !names.any(|other| other.text() == name.text() && between.contains(&other.start()))
}
