//! Finding calls.

use gabarito_runner::SourceFile;
use gabarito_runner::syntax::{Node, SyntaxTree, children};

/// What the grammars call a call.
pub(crate) const CALLS: &[&str] = &["call_expression", "call", "method_invocation"];

/// What is called, as written and without spaces: `sort`, `std::sort`, `list.sort`.
pub(crate) fn callee(tree: &SyntaxTree, call: Node<'_>) -> String {
    let end = call.child_by_field_name("arguments").map_or(call.end_byte(), |arguments| arguments.start_byte());
    // The start of a long chain of calls says nothing about the last one.
    let start = tree.source().ceil_char_boundary(call.start_byte().max(end.saturating_sub(200)));
    tree.source()[start..end].split_whitespace().collect()
}

pub(crate) fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    call.child_by_field_name("arguments").map(children).unwrap_or_default()
}

/// The calls of `name`, unless that is a function of the program's own.
///
/// `.name` is a method of any object. `a::name` and `A.name` are always the library's.
pub(crate) fn library_calls<'a>(files: &'a [SourceFile], name: &str) -> Vec<(&'a SourceFile, Node<'a>)> {
    let bare = name.rsplit(['.', ':']).next().unwrap_or(name);
    let is_qualified = name.trim_start_matches('.').contains(['.', ':']);
    let mentioning = || files.iter().filter(|file| file.tree.source().contains(bare));
    if !is_qualified && mentioning().any(|file| defines(&file.tree, bare)) {
        return Vec::new();
    }
    let is_it = |called: String| match called.strip_suffix(name) {
        Some(before) => before.is_empty() || name.starts_with('.') || is_qualified && before.ends_with(['.', ':']),
        None => false,
    };
    let calls = mentioning().flat_map(|file| file.tree.find(CALLS).map(move |call| (file, call)));
    calls.filter(|&(file, call)| is_it(callee(&file.tree, call))).collect()
}

fn defines(tree: &SyntaxTree, name: &str) -> bool {
    let named = [
        "function_definition",
        "function_declaration",
        "function_item",
        "method_declaration",
        "method_definition",
        "preproc_function_def",
        "preproc_def",
        "variable_declarator",
    ];
    tree.find(&named).any(|definition| tree.field(definition, "name") == name)
        || tree
            .find(&["function_declarator", "init_declarator"])
            .any(|declarator| tree.field(declarator, "declarator").rsplit(':').next() == Some(name))
}
