//! Variables of `main` with the names of global ones, which other functions use.

use std::collections::HashMap;

use gabarito_message::msg;
use gabarito_syntax::{Edits, Family, Kind, Variable};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::HiddenVariable],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let variables = &case.subject.variables;
    let mut used_globals = HashMap::new();
    for name in case.subject.find(Kind::Name) {
        let Some(variable) = variables.meant_by(name).filter(|variable| variable.name != name) else { continue };
        if variable.declaration.parent() == Some(name.file.root()) {
            used_globals.insert(name.text(), variable);
        }
    }
    let is_of_main = |local: &Variable<'a>| {
        local.declaration.enclosing(Kind::Function).is_some_and(|up| up.function_name() == "main")
    };
    let locals = variables.iter().filter(|local| local.is_automatic() && local.value.is_none() && is_of_main(local));
    let pairs: Vec<_> = locals.filter_map(|local| Some((local, used_globals.get(local.name.text())?))).collect();
    let Some((local, global)) = pairs.first() else { return };
    let mut edits = Edits::default();
    pairs.iter().for_each(|(local, _)| edits.wrap(local.name, "gabarito_unused_", ""));
    let message = msg!(
        "This declares a second {0}, which hides that of line {1}. The other functions use that one, and never see what this one gets.",
        "Aqui é declarada outra {0}, que esconde a da linha {1}. As outras funções usam aquela, e nunca veem o que esta recebe.",
        local.name.shown(),
        global.name.line()
    );
    findings.propose(Code::HiddenVariable, local.name, message, edits);
}
