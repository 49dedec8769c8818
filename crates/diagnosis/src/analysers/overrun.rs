//! An index outside an array or a vector, or a text that does not fit: `int v[100]; v[100] = 0;`.

use gabarito_message::msg;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::in_code;
use crate::probe::Settings;

pub(crate) const CODE: &str = "index-outside";

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    let trace = case.trace.as_ref()?;
    let overrun = trace.overruns.first()?;
    let (spot, length) = (overrun.spot, overrun.length);
    let changes_result = || {
        let inside = case.probe?.run(&case.trial.input, Settings { stays_inside: true, ..Settings::default() })?;
        Some(!trace.looks_like(&case.trial.execution) || !trace.looks_like(&inside.execution))
    };
    let is_harmless_elsewhere = || {
        case.samples()
            .iter()
            .any(|sample| sample.passes && sample.trace.overruns.iter().any(|other| other.spot == spot))
    };
    let weight = match case.has_failed() {
        true if case.ended_badly() || changes_result() == Some(true) && !is_harmless_elsewhere() => Weight::Proven,
        true if overrun.index.is_none() && !is_harmless_elsewhere() => Weight::Proven,
        _ => Weight::Defect,
    };
    let Some(index) = overrun.index else {
        let name = spot.shown();
        let message = msg!(
            "The text does not fit in {name}, whose size is {length}, counting the \\0 that ends it. The rest is written over whatever comes next in memory.",
            "O texto não cabe em {name}, cujo tamanho é {length}, contando o \\0 que o termina. O resto é escrito por cima do que vem depois na memória."
        );
        return Some(
            Clue::defect(weight, "text-too-long", Some(spot), message).with("name", spot.text()).with("length", length),
        );
    };
    let array = spot.field("argument")?;
    let (element, name, last) = (in_code(&format!("{}[{index}]", array.text())), array.shown(), length - 1);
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
    Some(
        Clue::defect(weight, CODE, Some(spot), message)
            .with("name", array.text())
            .with("index", index)
            .with("length", length),
    )
}
