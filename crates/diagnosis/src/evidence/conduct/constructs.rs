//! Where a source uses a function or a construct that a rule names.

use gabarito_syntax::{Kind, Node, SourceFile, library_calls, nodes};

use super::trial_code::trial_code;
use crate::evidence::subject::Subject;

/// The constructs that are one keyword.
const KEYWORDS: [&str; 12] =
    ["goto", "break", "continue", "switch", "if", "global", "lambda", "class", "try", "import", "new", "match"];

/// In the order of the text.
pub(crate) fn uses<'a>(subject: &Subject<'a>, name: &str) -> Vec<Node<'a>> {
    let files = subject.files;
    let loops = || nodes(files, Kind::Loop).into_iter();
    let mut found = match name {
        "loop" | "loops" => loops().collect(),
        "for" | "while" | "do" => loops().filter(|looping| looping.keyword() == name).collect(),
        "comprehension" => nodes(files, &["list_comprehension", "set_comprehension", "dictionary_comprehension"]),
        _ if KEYWORDS.contains(&name) => files
            .iter()
            .flat_map(SourceFile::tokens)
            .filter(|token| !token.is_named() && token.text() == name)
            .collect(),
        _ => calls(files, name),
    };
    found.retain(|node| !node.outwards().any(may_be_dropped));
    let aside = trial_code(subject);
    found.retain(|node| !aside.iter().any(|part| part.contains(*node)));
    found
}

fn calls<'a>(files: &'a [SourceFile], name: &str) -> Vec<Node<'a>> {
    // A parameter or a variable of that name is not the library's function.
    let is_shadowed = |call: &Node<'a>| {
        let scope = call.enclosing(Kind::Function).unwrap_or(call.file.root());
        scope.find(Kind::Name).iter().any(|other| other.text() == name && other.is_bound())
    };
    library_calls(files, name).into_iter().filter(|call| !is_shadowed(call)).collect()
}

/// Whether the preprocessor may drop this code.
fn may_be_dropped(node: Node<'_>) -> bool {
    let is_include_guard = node.text().starts_with("#ifndef") && node.file.name.contains(".h");
    node.is(&["preproc_if", "preproc_ifdef"]) && !is_include_guard
}
