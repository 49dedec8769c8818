//! Finding the calls of a library's functions.

use crate::kind::Kind;
use crate::tree::{Node, SourceFile};

/// The calls of `name`, unless that is a function of the program's own.
///
/// `.name` is a method of any object. `a::name` and `A.name` are always the library's.
pub fn library_calls<'a>(files: &'a [SourceFile], name: &str) -> Vec<Node<'a>> {
    let bare = name.rsplit(['.', ':']).next().unwrap_or(name);
    let is_qualified = name.trim_start_matches('.').contains(['.', ':']);
    let mentioning = || files.iter().filter(|file| file.text().contains(bare));
    if !is_qualified && mentioning().any(|file| defines(file, bare)) {
        return Vec::new();
    }
    let is_it = |call: &Node<'_>| match call.callee().strip_suffix(name) {
        Some(before) => before.is_empty() || name.starts_with('.') || is_qualified && before.ends_with(['.', ':']),
        None => false,
    };
    mentioning().flat_map(|file| file.find(Kind::Call)).filter(is_it).collect()
}

fn defines(file: &SourceFile, name: &str) -> bool {
    let named = ["function_item", "method_definition", "preproc_function_def", "preproc_def", "variable_declarator"];
    file.root().descendants().any(|node| {
        if node.is(&["function_declarator", "init_declarator"]) {
            return node.field_text("declarator").rsplit(':').next() == Some(name);
        }
        (node.is(Kind::Function) || node.is(&named)) && node.field_text("name") == name
    })
}
