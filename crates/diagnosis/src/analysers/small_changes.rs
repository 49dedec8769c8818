//! A mistake of logic, found by trying small changes: `<=` for `<`, `j` for `i`, one statement less.

use std::collections::HashSet;

use gabarito_message::{Message, msg};
use rayon::prelude::*;

use crate::case::Case;
use crate::changes::{Change, Changed, Kind};
use crate::clue::{Clue, Weight};
use crate::code::in_code;
use crate::probe::Stop;
use crate::samples::Sample;

/// With fewer tests than this, the failing one included, a change passes them all too easily by chance.
const LEAST_TESTS: usize = 4;
/// How many of the changes that pass the failing input are tried on the others.
const MOST_CANDIDATES: usize = 40;

/// A change that passes the failing input, and how it does on the samples.
struct Candidate<'a, 'b> {
    change: &'b Change<'a>,
    passed: usize,
    /// How many that the original passes it fails.
    broken: usize,
}

/// Puts the changed program in the cache while another core is idle, which none is when a class is graded.
pub(crate) fn build_ahead(case: &Case<'_>) {
    let is_alone = !case.subject.check.is_for_class();
    if let Some(trace) =
        case.trace.as_ref().filter(|trace| is_alone && case.subject.is_native() && trace.stop != Stop::Unknown)
    {
        Changed::build(case.subject, trace);
    }
}

pub(crate) fn find(case: &Case<'_>) -> Vec<Clue> {
    let (subject, trial) = (case.subject, case.trial);
    let Some(trace) = case.trace.as_ref().filter(|trace| {
        subject.is_native() && trace.stop != Stop::Unknown && !case.is_mended_by(trace.execution.clone())
    }) else {
        return Vec::new();
    };
    let (Some(changed), samples) = rayon::join(|| Changed::build(subject, trace), || case.samples()) else {
        return Vec::new();
    };
    let mends = |number: &usize| {
        changed
            .run(*number, &trial.input, trial.expected.text(), trace)
            .is_some_and(|execution| case.is_mended_by(execution))
    };
    let mut numbers: Vec<usize> = (0..changed.changes.len()).into_par_iter().filter(mends).collect();
    // Inverting a test is the last to be tried, and the most telling when nothing else is.
    numbers.sort_by_key(|&number| changed.changes[number].kind != Kind::Invert);
    numbers.truncate(MOST_CANDIDATES);
    let candidate = |number: usize| {
        let passes = |sample: &Sample<'_>| {
            changed
                .run(number, &sample.input, sample.expected.text(), &sample.trace)
                .is_some_and(|execution| case.passes(&sample.input, &sample.expected, sample.rules, execution))
        };
        let failed: Vec<&Sample<'_>> = samples.iter().filter(|sample| !passes(sample)).collect();
        Candidate {
            change: &changed.changes[number],
            passed: samples.len() - failed.len(),
            broken: failed.iter().filter(|sample| sample.passes).count(),
        }
    };
    let mut candidates: Vec<Candidate<'_, '_>> = numbers.into_par_iter().map(candidate).collect();
    candidates.sort_by_key(|candidate| {
        let change = candidate.change;
        (std::cmp::Reverse(candidate.passed), change.rarity, !matches!(change.kind, Kind::ReplaceAll(..)))
    });
    let (tests, failing) = (samples.len() + 1, 1 + samples.iter().filter(|sample| !sample.passes).count());
    let answers: HashSet<&[u8]> = samples
        .iter()
        .map(|sample| sample.expected.text())
        .chain([trial.expected.text()])
        .map(|answer| answer.trim_ascii())
        .collect();
    let clue = |Candidate { change, passed, broken }: &Candidate<'_, '_>| {
        let (what, passed) = (describe(change), passed + 1);
        let (weight, code, message) = if passed == tests && is_beyond_chance(change, failing, tests, answers.len() <= 3)
        {
            let message = msg!(locale => "{}, the program passes all {tests} tests tried.", "{}, o programa passa em todos os {tests} testes tentados.", what.get(locale));
            (Weight::Mended, "small-change", message)
        } else if change.kind == Kind::Invert {
            (
                Weight::Hint,
                "deciding-condition",
                msg!(
                    "This condition decides the result: had it come out the other way, the output would be right on this input.",
                    "Esta condição decide o resultado: se desse o contrário, a saída estaria certa nesta entrada."
                ),
            )
        } else if passed == tests {
            (
                Weight::Hint,
                "partial-change",
                msg!(locale =>
                    "{}, the program passes every test tried. With so few that show the fault, that may be chance, but it is worth a look.",
                "{}, o programa passa em todos os testes tentados. Como poucos deles mostram a falha, pode ser acaso, mas vale conferir.",
                    what.get(locale)
                ),
            )
        } else if *broken == 0 && (change.rarity <= 1 || passed + failing > tests + 1) {
            (
                Weight::Hint,
                "partial-change",
                msg!(locale =>
                    "{}, the program passes this input, and {passed} of the {tests} tests tried. That may be chance, but it is worth a look.",
                    "{}, o programa passa nesta entrada, e em {passed} dos {tests} testes tentados. Pode ser acaso, mas vale conferir.",
                    what.get(locale)
                ),
            )
        } else {
            return None;
        };
        Some(Clue::new(weight, code, Some(change.spot), message).with("kind", kind(&change.kind)))
    };
    let mends_all = candidates.first().is_some_and(|best| best.passed == samples.len());
    candidates.retain(|candidate| {
        candidate.passed == samples.len()
            || !mends_all && (tests >= LEAST_TESTS || candidate.change.kind == Kind::Invert)
    });
    let mut lines = HashSet::new();
    let is_new_line =
        |clue: &Clue| lines.insert(clue.finding.place.as_ref().map(|place| (place.file.clone(), place.line)));
    candidates.iter().filter_map(clue).filter(is_new_line).take(2).collect()
}

/// The rarer the mistake, the more failures its change must mend. "Yes" or "no" is easy to hit by chance.
fn is_beyond_chance(change: &Change<'_>, failing: usize, tests: usize, has_few_answers: bool) -> bool {
    tests >= LEAST_TESTS
        && match change.rarity {
            0 => true,
            1 => {
                matches!(change.kind, Kind::ReplaceAll(..)) && (!has_few_answers || tests >= LEAST_TESTS + 3)
                    || matches!(change.kind, Kind::ReplaceInTests(..)) && failing >= 2
                    || failing >= 3 && !has_few_answers
            }
            _ => failing >= 4 && !has_few_answers,
        }
}

/// The same for students who made the same kind of mistake.
fn kind(kind: &Kind) -> String {
    match kind {
        Kind::ReplaceInTests(old, new, _) if !old.concat().contains(char::is_alphanumeric) => {
            format!("{} to {}", old.join(" "), new.join(" "))
        }
        Kind::Replace(old, new) | Kind::ReplaceAll(old, new) if !old.contains(char::is_alphanumeric) => {
            format!("{old} to {new}")
        }
        Kind::Replace(old, new) if new.ends_with(" 1") || old.parse::<i64>().is_ok() && new.parse::<i64>().is_ok() => {
            "off-by-one".into()
        }
        Kind::Replace(..) | Kind::ReplaceAll(..) | Kind::ReplaceInTests(..) => "other-variable".into(),
        Kind::RealDivision => "integer-division".into(),
        Kind::Negate => "sign".into(),
        Kind::Regroup(_) => "parentheses".into(),
        Kind::Swap(..) | Kind::Move(..) => "swapped".into(),
        Kind::Delete => "extra-statement".into(),
        Kind::Reset(..) => "not-reset".into(),
        Kind::AddElse => "missing-else".into(),
        Kind::Invert => "inverted-test".into(),
    }
}

/// The start of a sentence.
fn describe(change: &Change<'_>) -> Message {
    let spot = change.spot;
    match &change.kind {
        Kind::Replace(old, new) => {
            let (old, new, around) = (
                in_code(old),
                in_code(new),
                spot.outwards().skip(1).find(|up| up.kind() != "argument_list").unwrap_or(spot).shown(),
            );
            msg!("Look at {around}: with {new} in place of {old}", "Veja {around}: com {new} no lugar de {old}")
        }
        Kind::ReplaceAll(old, new) => {
            msg!("With `{new}` in place of each `{old}` here", "Com `{new}` no lugar de cada `{old}` aqui")
        }
        Kind::ReplaceInTests(old, new, lines) => {
            let listed =
                |texts: &[String], and: &str| texts.iter().map(|text| in_code(text)).collect::<Vec<_>>().join(and);
            let numbers = lines.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
            let place = match lines.len() {
                1 => msg!("here", "aqui"),
                _ => msg!("in the conditions of lines {numbers}", "nas condições das linhas {numbers}"),
            };
            msg!(locale =>
                "With {} in place of each {} {}",
                "Com {} no lugar de cada {} {}",
                listed(new, locale.pick(" and ", " e ")),
                listed(old, locale.pick(" and ", " e ")),
                place.get(locale)
            )
        }
        Kind::Move(moved, past, goes_after) => msg!(locale =>
            "Look at the order of these arguments: with {} {} {}",
            "Veja a ordem destes argumentos: com {} {} {}",
            in_code(moved),
            if *goes_after { locale.pick("after", "depois de") } else { locale.pick("before", "antes de") },
            in_code(past)
        ),
        Kind::RealDivision => {
            msg!(locale => "{} With real division", "{} Com divisão real", super::slips::integer_division(&spot.shown()).get(locale))
        }
        Kind::Negate => msg!(
            "Look at the sign of this value: with the opposite one",
            "Veja o sinal deste valor: com o sinal oposto"
        ),
        Kind::Swap(a, b) => {
            msg!("With {} and {} in each other's place", "Com {} e {} um no lugar do outro", in_code(a), in_code(b))
        }
        Kind::Regroup(part) => msg!(
            "`*` and `/` go before `+` and `-`, and from left to right. With parentheses around {}",
            "`*` e `/` vêm antes de `+` e `-`, e da esquerda para a direita. Com parênteses em volta de {}",
            in_code(part)
        ),
        Kind::Delete => msg!("Without this statement", "Sem este comando"),
        Kind::Reset(name, value) => msg!(
            "{} keeps its value from one turn of this loop to the next. If each turn starts by setting it to {value}",
            "{} guarda o valor de uma volta deste laço para a outra. Se cada volta começa dando a ela o valor {value}",
            in_code(name)
        ),
        Kind::AddElse => msg!(
            "This `if` runs even when the one before it was taken. With `else` before it",
            "Este `if` roda mesmo quando o anterior já valeu. Com `else` antes dele"
        ),
        Kind::Invert => msg!("With the opposite of this condition", "Com o contrário desta condição"),
    }
}
