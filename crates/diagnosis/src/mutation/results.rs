//! The mutants of what becomes of a result: printed for returned, or thrown away.

use gabarito_syntax::{Family, Kind, Node, Variables};

use super::mutant::{Genre, Mutant, Prior, Slot, as_statement};

/// Python's methods that change a list and give `None`.
const IN_PLACE: &[&str] = &[".append", ".extend", ".sort", ".reverse", ".remove", ".insert"];

pub(super) fn mutants<'a>(statement: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let [expression] = statement.children()[..] else { return Vec::new() };
    if !statement.is(Kind::ExpressionStatement) || statement.text().len() >= Slot::MAX_BYTES {
        return Vec::new();
    }
    let mut mutants = Vec::new();
    let mut add = |genre, text: String| {
        let text = as_statement(&text, statement);
        mutants.push(Mutant::new(genre, statement, Prior::Common, Slot::of_statement(statement), text));
    };
    let is_in_function = statement.enclosing(Kind::Function).is_some();
    let is_typed = statement.file.family().is_typed();
    let text = expression.text();
    if expression.is_print() {
        if let ([printed], true) = (&expression.arguments()[..], is_in_function && !is_typed) {
            add(Genre::ReturnPrinted, format!("return {}", printed.text()));
        }
    } else if let Some(value) = expression.field("right").filter(|value| is_in_place(*value)) {
        add(Genre::DropResult, value.text().into());
    } else if expression.is(&[Kind::Call, Kind::Binary]) && !expression.reads_input() && !is_in_place(expression) {
        let is_number = variables.shape(expression).is_number();
        let is_c = statement.file.family() == Family::C;
        let first = expression
            .find(Kind::Name)
            .into_iter()
            .find(|name| name.is_variable() && variables.origin(*name).is_some());
        if let Some(name) = first.filter(|name| !is_c || is_number && variables.shape(*name).is_number()) {
            add(Genre::KeepResult(Some(name.text().into())), format!("{} = {text}", name.text()));
        }
        let own_name = statement.enclosing(Kind::Function).map(Node::function_name);
        let is_recursive = expression.is(Kind::Call) && own_name == Some(&expression.callee());
        if is_in_function && (!is_typed || is_recursive && is_number) {
            add(Genre::KeepResult(None), format!("return {text}"));
        }
    }
    mutants
}

fn is_in_place(call: Node<'_>) -> bool {
    let is_python_call = call.file.family() == Family::Python && call.is(Kind::Call);
    is_python_call && IN_PLACE.iter().any(|method| call.callee().ends_with(method))
}
