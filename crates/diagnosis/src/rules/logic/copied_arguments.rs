//! A function that changes only its own copies of its arguments: `void swap(int a, int b)`.

use gabarito_message::msg;
use gabarito_syntax::{Family, Kind, Node, Variable, Variables, in_code};

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::ChangesOnlyCopies],
    stage: Stage::Defect,
    needs: &[Need::Language(&[Family::C]), Need::Profile, Need::Absent(Code::UnsetLength)],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(profile) = case.profile() else { return };
    if let Some(function) = profile.ended_functions().find(|function| is_useless(*function, &case.subject.variables)) {
        let message = msg!(
            "{} changes only its own copies of the values that it is given, so calling it does nothing. To change the caller's variables it needs their addresses.",
            "{} altera só as próprias cópias dos valores que recebe, então chamá-la não faz nada. Para alterar as variáveis de quem chama, ela precisa dos endereços delas.",
            in_code(function.function_name())
        );
        findings
            .add(Proof::Unrelated, Finding::defect(Code::ChangesOnlyCopies, message).at(function.field("declarator")));
    }
}

fn is_useless<'a>(function: Node<'a>, variables: &Variables<'a>) -> bool {
    let acts = |part: Node<'a>| part.is(Kind::Call) || ["<<", ">>"].contains(&part.operator());
    if function.field_text("type") != "void" || function.descendants().any(acts) {
        return false;
    }
    let is_own = |variable: &&Variable<'a>| {
        variable.is_number() && function.contains(variable.name) && !variable.declaration.text().contains("static")
    };
    let targets = function.descendants().filter_map(Node::target);
    let changed: Option<Vec<_>> = targets.map(|target| variables.meant_by(target).filter(is_own)).collect();
    changed.is_some_and(|changed| changed.iter().any(|variable| variable.is_parameter()))
}
