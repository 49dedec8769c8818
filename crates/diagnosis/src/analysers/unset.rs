//! A variable that is read before it is given a value: `int sum; sum += x;`.
//!
//! The proof is that the result changes with what that variable's memory held.

use gabarito_message::msg;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, Spot};
use crate::probe::{Fill, Role, Settings, Stop, Trace};

pub(crate) const CODE: &str = "unset-variable";
const MOST_SUSPECTS: usize = 12;

pub(crate) fn find<'a>(case: &Case<'a>) -> Option<Clue> {
    let (zero, probe, variables) = (case.trace.as_ref()?, case.probe?, &case.subject.variables);
    let is_filled = |spot: Spot<'a>| {
        variables.meant_by(spot).is_some_and(|variable| variable.name == spot)
            || spot.is(CALLS) && spot.callee() == "malloc"
    };
    let mut suspects: Vec<(usize, Spot<'a>)> = zero
        .counts
        .iter()
        .filter(|count| count.role == Role::Watched && is_filled(count.spot))
        .filter_map(|count| Some((count.site?, count.spot)))
        .collect();
    if suspects.is_empty() || zero.stop == Stop::Unknown || zero.stop == Stop::OutOfSteps && !case.ended_badly() {
        return None;
    }
    let run = |fill, fill_site| probe.run(&case.trial.input, Settings { fill, fill_site, ..Settings::default() });
    let filled: Vec<(Fill, Trace<'a>)> = [Fill::Negative, Fill::Positive, Fill::One]
        .into_iter()
        .filter_map(|fill| Some((fill, run(fill, None)?)))
        .collect();
    let use_of = |name: Spot<'a>| {
        filled
            .first()?
            .1
            .unset_uses
            .iter()
            .copied()
            .find(|used| variables.meant_by(*used).is_some_and(|variable| variable.name == name))
    };
    suspects.sort_by_key(|(_, name)| use_of(*name).is_none());

    let differs = |trace: &Trace<'a>| !trace.looks_like(&zero.execution);
    let by_result = || {
        let (fill, _) = filled.iter().find(|(_, trace)| differs(trace))?;
        // A program whose results vary anyway proves nothing.
        let repeats = if super::varying_output::source_of_chance(case).is_some() { 40 } else { 1 };
        (0..repeats).all(|_| run(Fill::Zero, None).is_some_and(|again| !differs(&again))).then_some(())?;
        suspects
            .iter()
            .take(MOST_SUSPECTS)
            .find(|(site, _)| run(*fill, Some(*site)).is_some_and(|trace| differs(&trace)))
    };
    // An unset pointer crashes whatever it held.
    let by_crash = || {
        let is_pointer = |name| variables.meant_by(name).is_some_and(|variable| variable.pointers > 0);
        suspects.iter().find(|(_, name)| {
            is_pointer(*name) && zero.stop == Stop::Crashed && use_of(*name).and_then(Spot::statement) == zero.last
        })
    };
    let &(_, name) = by_result().or_else(by_crash)?;
    // What a failed read leaves unset is that read's fault.
    let is_unread = zero
        .reads
        .iter()
        .any(|read| super::reading::is_short(read) && read.spot.is_discarded() && read.spot.mentions(name.text()));
    let any_passes =
        filled.iter().map(|(_, trace)| trace).chain([zero]).any(|trace| case.is_mended_by(trace.execution.clone()));
    let is_cause =
        case.has_failed() && (any_passes || !zero.looks_like(&case.trial.execution) || zero.stop == Stop::Crashed);
    // A loop that runs past the filled part of an array is better told by a change that mends it.
    let is_array = variables.meant_by(name).is_none_or(|variable| variable.dimensions > 0);
    let weight = if !is_cause || is_unread {
        Weight::Defect
    } else if is_array {
        Weight::Observed
    } else {
        Weight::Proven
    };
    Some(describe(case, name, use_of(name), weight))
}

fn describe<'a>(case: &Case<'a>, spot: Spot<'a>, used: Option<Spot<'a>>, weight: Weight) -> Clue {
    let (name, variable) = (spot.shown(), case.subject.variables.meant_by(spot));
    let message = match (variable, used.map(Spot::line)) {
        (None, _) => msg!(
            "Part of this memory is read before it is given a value. malloc does not clear it, so the result depends on what was there before.",
            "Parte desta memória é lida antes de receber um valor. malloc não a limpa, então o resultado depende do que havia ali antes."
        ),
        (Some(variable), Some(line)) if variable.pointers > 0 => msg!(
            "The pointer {name} is used in line {line} before it points at anything.",
            "O ponteiro {name} é usado na linha {line} antes de apontar para alguma coisa."
        ),
        (_, Some(line)) => msg!(
            "{name} is read in line {line} before it is given a value. It does not start at 0: it holds whatever was in its memory.",
            "{name} é lida na linha {line} antes de receber um valor. Ela não começa em 0: guarda o que havia na memória."
        ),
        (Some(variable), None) if variable.dimensions > 0 && variable.type_name == "char" => msg!(
            "The program reads places of {name} that were never given a value. A text needs a \\0 after its last character, and nothing past that may be read.",
            "O programa lê posições de {name} que nunca receberam valor. Um texto precisa de um \\0 após o último caractere, e nada depois dele pode ser lido."
        ),
        (Some(variable), None) if variable.dimensions > 0 => msg!(
            "The program reads places of {name} that were never given a value. They do not start at 0: they hold whatever was in memory.",
            "O programa lê posições de {name} que nunca receberam valor. Elas não começam em 0: guardam o que havia na memória."
        ),
        _ => msg!(
            "{name}, or part of it, is read before it is given a value, so the result depends on what was in its memory.",
            "{name}, ou parte dela, é lida antes de receber um valor, então o resultado depende do que havia na memória."
        ),
    };
    // Where some path does give it a value, the declaration is not what is at fault.
    let gives_value = |part: Spot<'a>| {
        part.operator() == "="
            && part.field_text("left") == spot.text()
            && !part.field("right").is_some_and(|value| value.mentions(spot.text()))
    };
    let is_set_earlier = |used: &Spot<'a>| {
        Spot::root(spot.file).descendants().any(|part| {
            gives_value(part) && (spot.node.end_byte()..used.node.start_byte()).contains(&part.node.end_byte())
        })
    };
    Clue::defect(weight, CODE, used.filter(is_set_earlier).or(Some(spot)), message)
        .with("name", spot.text())
        .with("read_in_line", used.map(Spot::line))
}
