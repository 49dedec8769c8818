//! What only C and C++ are asked.

use crate::kind::Kind;
use crate::tree::{Node, SourceFile};
use crate::variables::Variable;

/// Whether it is an expression that runs, unlike one that only gives a size, a type or a constant.
pub fn is_evaluated(node: Node<'_>) -> bool {
    for around in node.outwards() {
        if is_fixed(around) {
            return false;
        }
        if around.is_statement() || around.is(Kind::Block) {
            break;
        }
    }
    node.is_rewritable()
}

/// Whether the compiler works it out.
fn is_fixed(node: Node<'_>) -> bool {
    let symbols = [
        "sizeof_expression",
        "decltype",
        "array_declarator",
        "template_argument_list",
        "lambda_capture_specifier",
        "enumerator",
        "macro_type_specifier",
    ];
    let is_static = || node.children().iter().any(|part| ["static", "constexpr"].contains(&part.text()));
    let is_case = node.field_name() == Some("value") && node.parent().is_some_and(|up| up.is("case_statement"));
    node.is(&symbols) || is_case || node.is(Kind::Declaration) && is_static()
}

/// Whether it starts with whatever was in its memory, and may be filled with other bytes.
pub fn starts_unset(variable: &Variable<'_>) -> bool {
    let declaration = variable.declaration;
    // In C++ any other type may have a constructor.
    let is_plain = variable.holds_numbers() || variable.pointers > 0 || !declaration.file.is_cpp();
    let is_in_heading = declaration.parent().is_some_and(|up| up.is(Kind::Loop) || up.is("init_statement"));
    is_plain
        && declaration.is(Kind::Declaration)
        && !is_in_heading
        && variable.value.is_none()
        && !variable.type_name.is_empty()
        && variable.is_automatic()
        && declaration.is_rewritable()
}

/// The `#include <...>` lines that a file starts with, comments aside.
pub fn leading_includes(file: &SourceFile) -> Vec<Node<'_>> {
    let is_of_library = |node: &Node<'_>| {
        node.is("preproc_include") && node.field_text("path").starts_with('<') && node.text().ends_with('\n')
    };
    file.root().children().into_iter().take_while(is_of_library).collect()
}

/// `x` for `&x`, and anything else as it is.
pub fn without_address(node: Node<'_>) -> Node<'_> {
    if node.operator() == "&" { node.field("argument").unwrap_or(node) } else { node }
}
