//! An index outside an array or a vector, or a text that does not fit: `int v[100]; v[100] = 0;`.

use gabarito_message::msg;
use gabarito_syntax::{Edits, Node, in_code};

use crate::code::Code;
use crate::evidence::{Case, Settings, Stop};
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
    let is_cause = case.has_failed() && goes_with_overrun(case, node, overrun.index);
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

/// Whether the failure goes away once the array has room, or once the index is kept inside it.
fn goes_with_overrun<'a>(case: &Case<'a>, node: Node<'a>, index: Option<i64>) -> bool {
    let crashed_in = case.profile().filter(|profile| profile.stop == Stop::Crashed).and_then(|profile| profile.last);
    // A crash in the very statement is its own proof.
    if case.is_repeated_by_profile() && crashed_in.is_some() && crashed_in == node.statement() {
        return true;
    }
    let kept_inside =
        || case.subject.profile(&case.trial.input, Settings { stays_inside: true, ..Settings::default() });
    if index.is_some() && kept_inside().is_some_and(|inside| case.is_eased_by(&inside.execution)) {
        return true;
    }
    let with_room = enlarged(case, node, index.unwrap_or(case.trial.input.len() as i64));
    with_room.and_then(|edits| case.run_with(&edits)).is_some_and(|run| case.is_eased_by(&run))
}

/// The array of `node`, with room past this index, and zeros in it.
fn enlarged<'a>(case: &Case<'a>, node: Node<'a>, index: i64) -> Option<Edits<'a>> {
    /// More than the rest of a small input can ask for.
    const MARGIN: i64 = 200;
    let (array, _) = case.subject.variables.indexed_by(node).filter(|_| (0..1 << 24).contains(&index))?;
    let mut edits = Edits::default();
    let declarators = array.name.outwards().skip(1).take_while(|up| up.is("array_declarator"));
    for size in declarators.filter_map(|declarator| declarator.field("size")) {
        let room = if array.dimensions == 1 { 4 * index + MARGIN } else { index.min(MARGIN) + 2 };
        edits.wrap(size, "(", format!(")+{room}"));
    }
    if edits.is_empty() {
        return None;
    }
    if gabarito_syntax::c::starts_unset(array) {
        edits.wrap(array.declaration, "", format!("__builtin_memset(&{0},0,sizeof {0});", array.name.text()));
    }
    Some(edits)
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
