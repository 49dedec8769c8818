//! `f(*p)` or `f(x)` where `f` takes an address.

use gabarito_message::msg;
use gabarito_runner::{Ending, regex};
use gabarito_syntax::{Family, Kind, Node, in_code};

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::compiler_warnings;

pub static RULE: Rule = Rule {
    codes: &[Code::ValueForAddress],
    stage: Stage::Defect,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let pattern =
        regex!("^passing argument .* makes pointer from integer|^incompatible integer to pointer conversion passing");
    for warning in compiler_warnings::matching(case, pattern) {
        let Some(argument) =
            warning.node.outwards().find(|up| up.parent().is_some_and(|list| list.is(Kind::Arguments)))
        else {
            continue;
        };
        let Some(call) = argument.parent().and_then(Node::parent) else { continue };
        let message = msg!(
            "{} takes an array or an address here, and {} is a single value, which it will use as an address.",
            "{} recebe aqui um vetor ou um endereço, e {} é um valor só, que será usado como endereço.",
            in_code(&call.callee()),
            argument.shown()
        );
        let has_crashed = matches!(case.trial.execution.ending, Ending::Signalled(_)) && case.may_have_run(call);
        let proof = if has_crashed { Proof::Confirmed } else { Proof::Unrelated };
        findings.add(proof, Finding::defect(Code::ValueForAddress, message).at(argument));
    }
}
