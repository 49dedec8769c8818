//! Watching the indexes and the unset variables of C and C++.

use gabarito_syntax::c::{is_evaluated, starts_unset};
use gabarito_syntax::{Edits, Kind, Node, SourceFile, Variables, library_calls, nodes};

use super::sites::{Role, Sites};

pub(super) fn fill_unset<'a>(
    files: &'a [SourceFile],
    variables: &Variables<'a>,
    sites: &mut Sites<'a>,
    edits: &mut Edits<'a>,
) {
    for variable in variables.iter().filter(|variable| starts_unset(variable)) {
        let site = sites.add(variable.name, Role::Watched);
        let name = variable.name.text();
        edits.wrap(variable.declaration, "", format!("gabarito_fill({site},(void*)&{name},sizeof {name});"));
    }
    for call in library_calls(files, "malloc").into_iter().filter(|call| is_evaluated(*call)) {
        if let (Some(function), [size]) = (call.field("function"), &call.arguments()[..]) {
            edits.replace(function, "gabarito_malloc");
            edits.wrap(*size, format!("{},", sites.add(call, Role::Watched)), "");
        }
    }
}

pub(super) fn watch<'a>(
    files: &'a [SourceFile],
    variables: &Variables<'a>,
    sites: &mut Sites<'a>,
    edits: &mut Edits<'a>,
) {
    for element in nodes(files, Kind::Index).into_iter().filter(|element| is_evaluated(*element)) {
        if let Some((index, length)) = index_and_length(element, variables) {
            let site = sites.add(element, Role::Watched);
            edits.wrap(index, format!("gabarito_index({site},("), format!("),{length})"));
        }
    }
    for element in nodes(files, Kind::Index).into_iter().filter(|element| is_evaluated(*element)) {
        let is_unset =
            variables.indexed_by(element).is_some_and(|(array, _)| array.dimensions > 0 && starts_unset(array));
        if let Some(reading) = reading_of(element)
            && is_unset
            && variables.shape(element).is_number()
            && !element.has_effects()
        {
            let site = sites.add(element, Role::Watched);
            let text = element.text().replace('\n', " ");
            edits.wrap(reading, format!("(gabarito_use({site},&{text},sizeof {text}),"), ")");
        }
    }
    for name in nodes(files, Kind::Name) {
        let Some(variable) = variables.meant_by(name).filter(|variable| variable.name != name) else { continue };
        let is_scalar = variable.dimensions == 0 && (variable.pointers > 0 || variable.is_number());
        if !is_scalar || !starts_unset(variable) || !is_evaluated(name) {
            continue;
        }
        if let Some(reading) = reading_of(name) {
            let site = sites.add(name, Role::Watched);
            edits.wrap(reading, format!("(gabarito_use({site},&{0},sizeof {0}),", name.text()), ")");
        }
    }
}

/// An element's index, and code for the length of its array or vector.
fn index_and_length<'a>(element: Node<'a>, variables: &Variables<'a>) -> Option<(Node<'a>, String)> {
    let whole = element.field("argument").filter(|whole| !whole.has_effects())?;
    let index = element.field("index").or_else(|| element.field("indices")?.children().pop())?;
    // The address just past an array is a fair one, unless something is read into it.
    if let Some(address) = element.parent().filter(|up| up.is("pointer_expression") && up.operator() == "&") {
        let user = address.outwards().find(|up| up.is(Kind::Call) || up.is_statement())?;
        if !user.is(Kind::Call) || !user.callee().ends_with("scanf") {
            return None;
        }
    }
    let text = whole.text().replace('\n', " ");
    if variables.is_array(whole) {
        return Some((index, format!("sizeof({text})/sizeof(({text})[0])")));
    }
    let (variable, depth) = variables.indexed_by(whole)?;
    let layers: String = variable.type_name.replace("std::", "").split_whitespace().collect();
    let wanted_layers = "vector<".repeat(1 + depth.checked_sub(variable.dimensions)?);
    (variable.pointers == 0 && layers.starts_with(&wanted_layers)).then(|| (index, format!("({text}).size()")))
}

/// The expression that uses this variable's value, unless it is only given one here.
pub(super) fn reading_of(name: Node<'_>) -> Option<Node<'_>> {
    let is_user = |up: &Node<'_>| !up.is(Kind::Parentheses) || up.parent().is_some_and(Node::is_statement);
    let user = name.outwards().skip(1).find(is_user)?;
    if user.target().is_some_and(|target| target.bare() == name) {
        return (user.operator() != "=").then_some(user);
    }
    let may_give_value = match user.symbol() {
        "pointer_expression" => user.operator() == "&",
        // C++ can give a value through a reference.
        "binary_expression" => user.operator() == ">>",
        "argument_list" => name.file.is_cpp() && !user.parent()?.callee().ends_with("printf"),
        "init_declarator" => user.field("declarator")?.is("reference_declarator"),
        _ => false,
    };
    if may_give_value { None } else { Some(name) }
}
