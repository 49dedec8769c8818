//! Giving the variables of C and C++ a wider type.

use gabarito_syntax::{Edits, Kind, Node};

use crate::evidence::Case;

/// Every use of a type but `main`'s own, written as another. Also the use to point at: that of a variable which is printed.
pub fn retyped<'a>(case: &Case<'a>, old: &str, new: &str) -> Option<(Edits<'a>, Node<'a>)> {
    let is_of_main = |name: Node<'a>| {
        let function = name.enclosing(Kind::Function);
        function.is_some_and(|function| function.function_name() == "main") && name.enclosing(Kind::Block).is_none()
    };
    let is_alone = |name: Node<'a>| name.parent().is_some_and(|up| !up.is("sized_type_specifier"));
    let mut uses = case.subject.find("primitive_type");
    uses.retain(|&name| name.text() == old && is_alone(name) && !is_of_main(name));
    let mut edits = Edits::default();
    uses.iter().for_each(|name| edits.replace(*name, new));
    let printed_names = case.printer().map(|printer| printer.find(Kind::Name)).unwrap_or_default();
    let printed = printed_names.into_iter().filter_map(|name| case.subject.variables.meant_by(name));
    let of_printed =
        printed.filter(|variable| variable.type_name == old).find_map(|variable| variable.declaration.field("type"));
    Some((edits, of_printed.or(uses.first().copied())?))
}
