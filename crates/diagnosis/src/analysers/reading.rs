//! Where the input went: a read that failed, or input that nothing read.

use gabarito_judge::compare::{readable, words};
use gabarito_message::{msg, quoted};

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, LOOPS, Spot, conversions, in_code};
use crate::probe::{Read, Stop, Trace};

/// Whether it got fewer values than it asked for.
pub(crate) fn is_short(read: &Read<'_>) -> bool {
    let wanted =
        if read.spot.is(CALLS) && read.spot.callee().ends_with("scanf") { conversions(read.spot).len() } else { 1 };
    read.values.is_none_or(|values| values < wanted) && wanted > 0
}

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    let trace = case.trace.as_ref()?;
    endless(case, trace).or_else(|| failed(case, trace)).or_else(|| unread(case, trace))
}

fn leaves_early(looping: Spot<'_>) -> bool {
    !looping.find(&["break_statement", "return_statement"]).is_empty()
}

fn next_word(input: &[u8], at: usize) -> Option<String> {
    words(input.get(at..)?).next().map(|word| quoted(&readable(word)))
}

fn endless(case: &Case<'_>, trace: &Trace<'_>) -> Option<Clue> {
    let latest = trace
        .reads
        .last_chunk::<100>()
        .filter(|reads| reads.iter().all(|read| is_short(read) && read.bytes.is_empty()))?;
    let read = trace.reads.iter().find(|read| is_short(read) && latest.iter().any(|again| again.spot == read.spot))?;
    let message = match next_word(&case.trial.input, latest[0].bytes.end) {
        None => msg!(
            "The input has ended, and this read fails again and again, so the loop never stops. Test what the read returns: at the end it is EOF, which is not 0.",
            "A entrada acabou, e esta leitura falha repetidamente, então o laço nunca para. Teste o que a leitura retorna: no fim é EOF, que não é 0."
        ),
        Some(word) => msg!(
            "This read cannot take {word}, and meets it again and again, so the loop never stops.",
            "Esta leitura não consegue ler {word}, e tenta repetidamente, então o laço nunca para."
        ),
    };
    (case.ended_badly() && trace.stop == Stop::OutOfSteps)
        .then(|| Clue::defect(Weight::Proven, "reads-past-end", Some(read.spot), message))
}

/// The first read that failed with nobody looking.
fn failed<'a>(case: &Case<'a>, trace: &Trace<'a>) -> Option<Clue> {
    let is_unchecked = |read: &&Read<'a>| {
        is_short(read)
            && read.spot.is_discarded()
            && !["getchar", "getc", "fgetc"].contains(&read.spot.callee().as_str())
    };
    // A program may test the stream or a sentinel next, and what fails after the wrong output did not cause it.
    let is_tested_next = |read: &Read<'a>| {
        read.values.is_none()
            && read
                .spot
                .enclosing(LOOPS)
                .is_some_and(|looping| looping.kind() != "for_statement" && leaves_early(looping))
    };
    let read = trace.reads.iter().find(is_unchecked).filter(|read| {
        !is_tested_next(read) && (case.ends_early() || case.blame.byte().is_none_or(|byte| read.printed <= byte))
    })?;
    let all = conversions(read.spot);
    let conversion = all.get(read.values.unwrap_or(0)).filter(|_| read.spot.callee().ends_with("scanf"));
    let what = conversion
        .and_then(|conversion| conversion.argument)
        .map(|argument| in_code(argument.text().trim_start_matches('&')));
    let result = match what {
        Some(what) => msg!("{what} gets no value", "{what} não recebe valor"),
        None => msg!("it reads nothing", "ela não lê nada"),
    };
    let message = match next_word(&case.trial.input, read.bytes.end) {
        None => msg!(locale =>
            "The input has already ended when this read runs, so {}. The program asks for more than the input has.",
            "A entrada já acabou quando esta leitura acontece, então {}. O programa pede mais do que a entrada tem.",
            result.get(locale)
        ),
        Some(word) => msg!(locale =>
            "This read fails when it comes to {word}, so {}. The input must have just the kinds of value, and any commas or other signs, that the read asks for.",
            "Esta leitura falha ao chegar em {word}, então {}. A entrada precisa ter os tipos de valor, e as vírgulas ou outros sinais, que a leitura pede.",
            result.get(locale)
        ),
    };
    let is_harmless = case.samples().iter().any(|sample| {
        sample.passes && sample.trace.reads.iter().any(|other| other.spot == read.spot && is_short(other))
    });
    let weight = if is_harmless { Weight::Trail } else { Weight::Observed };
    Some(Clue::new(weight, "read-failed", Some(read.spot), message))
}

fn unread<'a>(case: &Case<'a>, trace: &Trace<'a>) -> Option<Clue> {
    let left = |trace: &Trace<'a>, input: &[u8]| {
        trace.consumed.filter(|_| trace.stop == Stop::Ended).and_then(|at| Some(words(input.get(at..)?).count()))
    };
    let (input, at) = (&case.trial.input, trace.consumed?);
    let (count, word) = (left(trace, input)?, next_word(input, at)?);
    // A final 0 need not be read, nor what follows once the answer is known.
    if case.trial.exception.is_some()
        || count == 1 && word == "\"0\""
        || case.samples().iter().any(|sample| sample.passes && at > 0 && left(&sample.trace, &sample.input) > Some(0))
    {
        return None;
    }
    let (line, last): (_, Option<Spot<'a>>) = (
        1 + input[..input.len() - input[at..].trim_ascii_start().len()].iter().filter(|&&byte| byte == b'\n').count(),
        trace.reads.last().map(|read| read.spot),
    );
    // A loop that ends by what it read may be right to leave the rest.
    if last
        .and_then(|last| last.enclosing(LOOPS))
        .is_some_and(|looping| leaves_early(looping) || looping.kind() != "for_statement" && !case.ends_early())
    {
        return None;
    }
    let message = match last {
        None if at == 0 => {
            msg!("The program ends without reading any of the input.", "O programa termina sem ler nada da entrada.")
        }
        _ => msg!(
            "The program ends without reading the input from {word} on, in the input's line {line}. What it took last, it took here.",
            "O programa termina sem ler a entrada a partir de {word}, na linha {line} dela. A última parte que ele leu foi lida aqui."
        ),
    };
    let weight = if trace.looks_like(&case.trial.execution) { Weight::Observed } else { Weight::Hint };
    (last.is_some() || at == 0 && weight == Weight::Observed)
        .then(|| Clue::new(weight, "input-unread", last.or_else(|| case.subject.main_function()), message))
}
