//! An array whose length is a variable that has no value yet: `int n, v[n]; scanf("%d", &n);`.

use gabarito_message::msg;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{LOOPS, spots};

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    let trace = case.trace.as_ref()?;
    spots(case.subject.files, &["array_declarator", "call_expression"]).into_iter().filter(|array| trace.ran(*array) && array.enclosing(LOOPS).is_none()).find_map(|array| {
        let length = array.field("size").or_else(|| array.field("arguments").filter(|_| array.callee().ends_with("alloc")))?.find(&["identifier"]).into_iter().find(|name| {
            case.subject.variables.meant_by(*name).is_some_and(|variable| {
                let between = variable.name.node.end_byte()..array.node.start_byte();
                let mut around = variable.declaration.parent().into_iter().flat_map(|block| block.find(&["identifier"]));
                variable.is_automatic() && variable.value.is_none() && !around.any(|other| other.text() == name.text() && between.contains(&other.node.start_byte()))
            })
        })?;
        let message = msg!(
            "{} is made before {} has a value, so its length is arbitrary. It does not change when the variable does: make the array after that.",
            "{} é criado antes de {} ter um valor, então o tamanho dele é um número qualquer. Ele não muda junto com a variável: crie o vetor depois.",
            array.shown(), length.shown()
        );
        let is_cause = case.has_failed() && (case.ended_badly() || !trace.looks_like(&case.trial.execution));
        Some(Clue::defect(if is_cause { Weight::Proven } else { Weight::Defect }, "unset-length", Some(array), message))
    })
}
