//! A function that changes only its own copies of its arguments: `void swap(int a, int b)`.

use gabarito_message::msg;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, Spot, in_code};
use crate::probe::Role;

pub(crate) fn find<'a>(case: &Case<'a>) -> Option<Clue> {
    let ran = case.trace.as_ref()?.counts.iter().filter(|count| count.role == Role::End).map(|count| count.spot);
    let is_useless = |function: &Spot<'a>| {
        let own = |target: Spot<'a>| {
            case.subject.variables.meant_by(target).filter(|variable| {
                variable.is_number()
                    && function.contains(variable.name)
                    && !variable.declaration.text().contains("static")
            })
        };
        let targets: Option<Vec<_>> = function.descendants().filter_map(Spot::target).map(own).collect();
        let acts = function.descendants().any(|part| part.is(CALLS) || ["<<", ">>"].contains(&part.operator()));
        function.field_text("type") == "void"
            && !acts
            && targets.is_some_and(|targets| targets.iter().any(|target| target.is_parameter()))
    };
    let function = ran.into_iter().find(is_useless)?;
    let message = msg!(
        "{} changes only its own copies of the values that it is given, so calling it does nothing. To change the caller's variables it needs their addresses.",
        "{} altera só as próprias cópias dos valores que recebe, então chamá-la não faz nada. Para alterar as variáveis de quem chama, ela precisa dos endereços delas.",
        in_code(function.function_name())
    );
    Some(Clue::defect(Weight::Defect, "changes-only-copies", function.field("declarator"), message))
}
