//! An index outside an array or a vector, or a text that does not fit: `int v[100]; v[100] = 0;`.

use gabarito_message::msg;
use gabarito_syntax::{Node, in_code};

use crate::code::Code;
use crate::evidence::{Case, Sample, Settings};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

// All that follows an array of unset length depends on the length that it happened to get.
pub static RULE: Rule = Rule {
    codes: &[Code::TextTooLong, Code::IndexOutside],
    stage: Stage::Defect,
    needs: &[Need::RawMemory, Need::Profile, Need::Absent(Code::UnsetLength)],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(profile) = case.profile() else { return };
    let Some(overrun) = profile.overruns.first() else { return };
    let node = overrun.node;
    let changes_result = || {
        let inside = case.subject.profile(&case.trial.input, Settings { stays_inside: true, ..Settings::default() });
        inside.is_some_and(|inside| !case.is_repeated_by_profile() || !profile.looks_like(&inside.execution))
    };
    let happens_too = |sample: &Sample<'a>| sample.profile.overruns.iter().any(|other| other.node == node);
    let is_harmless = || case.samples().iter().any(|sample| sample.passes && happens_too(sample));
    let is_text = overrun.index.is_none();
    let is_cause = case.has_failed() && (case.ended_badly() || (is_text || changes_result()) && !is_harmless());
    let finding = match (overrun.index, node.field("argument")) {
        (None, _) => too_long(node, overrun.length),
        (Some(index), Some(array)) => outside(array, index, overrun.length),
        (Some(_), None) => return,
    };
    findings.add(
        if is_cause { Proof::Confirmed } else { Proof::Unrelated },
        finding.with("length", overrun.length).at(node),
    );
}

fn too_long(array: Node<'_>, length: i64) -> Finding {
    let name = array.shown();
    let message = msg!(
        "The text does not fit in {name}, whose size is {length}, counting the \\0 that ends it. The rest is written over whatever comes next in memory.",
        "O texto não cabe em {name}, cujo tamanho é {length}, contando o \\0 que o termina. O resto é escrito por cima do que vem depois na memória."
    );
    Finding::defect(Code::TextTooLong, message).with("name", array.text())
}

fn outside(array: Node<'_>, index: i64, length: i64) -> Finding {
    let element = in_code(&format!("{}[{index}]", array.text()));
    let name = array.shown();
    let last = length - 1;
    let message = match length {
        0 => msg!("{element} does not exist: {name} is empty.", "{element} não existe: {name} está vazio."),
        1 => msg!(
            "{element} does not exist: {name} has only the place 0.",
            "{element} não existe: {name} só tem a posição 0."
        ),
        _ => msg!(
            "{element} does not exist: {name} has {length} places, 0 to {last}.",
            "{element} não existe: {name} tem {length} posições, de 0 a {last}."
        ),
    };
    Finding::defect(Code::IndexOutside, message).with("name", array.text()).with("index", index)
}
