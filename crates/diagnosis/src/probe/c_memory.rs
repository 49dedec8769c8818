//! Watching the indexes and the unset variables of C and C++.

use gabarito_runner::SourceFile;

use super::c::is_evaluated;
use super::sites::{Role, Sites, is_rewritable};
use crate::code::{Edits, LOOPS, Spot, Variable, Variables, library_calls, spots};

/// Whether it starts with whatever was in its memory, and may be filled with other bytes.
pub(crate) fn starts_unset(variable: &Variable<'_>, is_cpp: bool) -> bool {
    let is_plain = variable.holds_numbers() || variable.pointers > 0 || !is_cpp;
    let is_in_block = variable.declaration.kind() == "declaration"
        && !variable.declaration.parent().is_some_and(|up| up.is(LOOPS) || up.kind() == "init_statement");
    is_plain
        && is_in_block
        && variable.value.is_none()
        && !variable.type_name.is_empty()
        && variable.is_automatic()
        && is_rewritable(variable.declaration)
}

pub(crate) fn is_cpp(spot: Spot<'_>) -> bool {
    spot.node.language().id_for_node_kind("template_type", true) != 0
}

pub(super) fn fill_unset<'a>(files: &'a [SourceFile], sites: &mut Sites<'a>, edits: &mut Edits<'a>) {
    for variable in Variables::of(files).0.iter().filter(|variable| starts_unset(variable, is_cpp(variable.name))) {
        let (site, name) = (sites.add(variable.name, Role::Watched), variable.name.text());
        edits.wrap(variable.declaration, "", format!("gabarito_fill({site},(void*)&{name},sizeof {name});"));
    }
    for call in library_calls(files, "malloc")
        .into_iter()
        .map(|(file, node)| Spot::new(file, node))
        .filter(|call| is_evaluated(*call))
    {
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
    for element in spots(files, &["subscript_expression"]).into_iter().filter(|element| is_evaluated(*element)) {
        if let Some((index, length)) = index_and_length(element, variables) {
            edits.wrap(
                index,
                format!("gabarito_index({},(", sites.add(element, Role::Watched)),
                format!("),{length})"),
            );
        }
    }
    for name in spots(files, &["identifier"]) {
        let is_watched = variables.meant_by(name).is_some_and(|variable| {
            variable.name != name
                && variable.dimensions == 0
                && (variable.pointers > 0 || variable.is_number())
                && starts_unset(variable, is_cpp(name))
        });
        if let Some(reading) = is_watched.then(|| reading_of(name)).flatten().filter(|_| is_evaluated(name)) {
            let (site, name) = (sites.add(name, Role::Watched), name.text());
            edits.wrap(reading, format!("(gabarito_use({site},&{name},sizeof {name}),"), ")");
        }
    }
}

/// An element's index, and code for the length of its array or vector.
fn index_and_length<'a>(element: Spot<'a>, variables: &Variables<'a>) -> Option<(Spot<'a>, String)> {
    let whole = element.field("argument").filter(|whole| !whole.has_effects())?;
    let index = element.field("index").or_else(|| element.field("indices")?.children().pop())?;
    // The address just past an array is a fair one, unless something is read into it.
    let address = element.parent().filter(|up| up.kind() == "pointer_expression" && up.operator() == "&");
    if address.is_some_and(|address| {
        !address.enclosing(&["call_expression"]).is_some_and(|call| call.callee().ends_with("scanf"))
    }) {
        return None;
    }
    let text = whole.text().replace('\n', " ");
    if variables.is_array(whole) {
        return Some((index, format!("sizeof({text})/sizeof(({text})[0])")));
    }
    let (variable, depth) = variables.indexed_by(whole)?;
    let layers: String = variable.type_name.replace("std::", "").split_whitespace().collect();
    let is_vector =
        variable.pointers == 0 && layers.starts_with(&"vector<".repeat(1 + depth.checked_sub(variable.dimensions)?));
    is_vector.then(|| (index, format!("({text}).size()")))
}

/// The expression that uses this variable's value, unless it is only given one here.
fn reading_of(name: Spot<'_>) -> Option<Spot<'_>> {
    let user = name
        .outwards()
        .skip(1)
        .find(|up| up.kind() != "parenthesized_expression" || up.parent().is_some_and(Spot::is_statement))?;
    match user.kind() {
        _ if user.target().is_some_and(|target| target.bare() == name) => (user.operator() != "=").then_some(user),
        "pointer_expression" if user.operator() == "&" => None,
        // C++ can give a value through a reference.
        "binary_expression" if user.operator() == ">>" => None,
        "argument_list" if is_cpp(name) && !user.parent()?.callee().ends_with("printf") => None,
        "init_declarator" if user.field("declarator")?.kind() == "reference_declarator" => None,
        _ => Some(name),
    }
}
