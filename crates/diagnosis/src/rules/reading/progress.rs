//! Where the input went: a read that failed, or input that nothing read.

use gabarito_judge::compare::{readable, words};
use gabarito_message::{Message, msg, quoted};
use gabarito_syntax::{Kind, Node, conversions, in_code};

use crate::code::Code;
use crate::evidence::{Case, Profile, Read, Sample, Stop};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::ReadsPastEnd, Code::ReadFailed, Code::InputUnread],
    stage: Stage::Ending,
    needs: &[Need::Profile],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(profile) = case.profile() else { return };
    if let Some((proof, finding)) =
        endless(case, profile).or_else(|| failed(case, profile)).or_else(|| unread(case, profile))
    {
        findings.add(proof, finding);
    }
}

fn leaves_early(looping: Node<'_>) -> bool {
    !looping.find(&[Kind::Break, Kind::Return]).is_empty()
}

fn next_word(input: &[u8], at: usize) -> Option<String> {
    words(input.get(at..)?).next().map(|word| quoted(&readable(word)))
}

/// A read that fails at each turn of a loop.
fn endless(case: &Case<'_>, profile: &Profile<'_>) -> Option<(Proof, Finding)> {
    let latest = profile.reads.last_chunk::<100>()?;
    let is_stuck = latest.iter().all(|read| read.is_short() && read.bytes.is_empty());
    if !is_stuck || !case.ended_badly() || profile.stop != Stop::OutOfSteps {
        return None;
    }
    let read =
        profile.reads.iter().find(|read| read.is_short() && latest.iter().any(|again| again.node == read.node))?;
    let message = match next_word(case.stdin(), latest[0].bytes.end) {
        None => msg!(
            "The input has ended, and this read fails again and again, so the loop never stops. Test what the read returns: at the end it is EOF, which is not 0.",
            "A entrada acabou, e esta leitura falha repetidamente, então o laço nunca para. Teste o que a leitura retorna: no fim é EOF, que não é 0."
        ),
        Some(word) => msg!(
            "This read cannot take {word}, and meets it again and again, so the loop never stops.",
            "Esta leitura não consegue ler {word}, e tenta repetidamente, então o laço nunca para."
        ),
    };
    Some((Proof::Confirmed, Finding::defect(Code::ReadsPastEnd, message).at(read.node)))
}

/// The first read that failed with nobody looking.
fn failed<'a>(case: &Case<'a>, profile: &Profile<'a>) -> Option<(Proof, Finding)> {
    let skips_a_character = |read: &Read<'a>| ["getchar", "getc", "fgetc"].contains(&read.node.callee().as_str());
    let read =
        profile.reads.iter().find(|read| read.node.is_discarded() && read.is_short() && !skips_a_character(read))?;
    // A program may test the stream or a sentinel next.
    let looping = read.node.enclosing(Kind::Loop);
    let is_tested_next = read.values.is_none() && looping.is_some_and(|up| up.keyword() != "for" && leaves_early(up));
    // What fails after the wrong output did not cause it.
    let is_too_late = !case.ends_early() && case.blame.byte().is_some_and(|byte| read.printed > byte);
    if is_tested_next || is_too_late {
        return None;
    }
    let fails_too =
        |sample: &Sample<'a>| sample.profile.reads.iter().any(|other| other.node == read.node && other.is_short());
    let is_harmless = case.samples().iter().any(|sample| sample.passes && fails_too(sample));
    let proof = if is_harmless { Proof::Trail } else { Proof::Observed };
    Some((proof, Finding::note(Code::ReadFailed, how_it_failed(read, case.stdin())).at(read.node)))
}

fn how_it_failed(read: &Read<'_>, input: &[u8]) -> Message {
    let wanted = if read.node.callee().ends_with("scanf") { conversions(read.node) } else { Vec::new() };
    let unfilled = wanted.get(read.values.unwrap_or(0)).and_then(|conversion| conversion.argument);
    let result = match unfilled.map(|argument| in_code(argument.text().trim_start_matches('&'))) {
        Some(what) => msg!("{what} gets no value", "{what} não recebe valor"),
        None => msg!("it reads nothing", "ela não lê nada"),
    };
    match next_word(input, read.bytes.end) {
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
    }
}

/// How many words a run that ended by itself left unread.
fn words_left(profile: &Profile<'_>, input: &[u8]) -> Option<usize> {
    let rest = gabarito_judge::split_input(input).0.get(profile.consumed?..)?;
    (profile.stop == Stop::Ended).then(|| words(rest).count())
}

fn unread<'a>(case: &Case<'a>, profile: &Profile<'a>) -> Option<(Proof, Finding)> {
    let input = case.stdin();
    // What a driver reads is not the student's to read.
    let at = profile.consumed.filter(|_| !case.subject.is_driven())?;
    let word = next_word(input, at)?;
    // A final 0 need not be read, nor what follows once the answer is known.
    let is_sentinel = words_left(profile, input)? == 1 && word == "\"0\"";
    let passes_unread = |sample: &Sample<'a>| sample.passes && words_left(&sample.profile, &sample.input) > Some(0);
    if case.trial.exception.is_some() || is_sentinel || at > 0 && case.samples().iter().any(passes_unread) {
        return None;
    }
    let proof = if case.is_repeated_by_profile() { Proof::Observed } else { Proof::Hint };
    let Some(last) = profile.reads.last().map(|read| read.node) else {
        let message =
            msg!("The program ends without reading any of the input.", "O programa termina sem ler nada da entrada.");
        let finding = Finding::note(Code::InputUnread, message).at(case.subject.main_function());
        return (at == 0 && proof == Proof::Observed).then_some((proof, finding));
    };
    // A loop that ends by what it read may be right to leave the rest.
    if last.enclosing(Kind::Loop).is_some_and(|up| leaves_early(up) || up.keyword() != "for" && !case.ends_early()) {
        return None;
    }
    let word_start = input.len() - input[at..].trim_ascii_start().len();
    let line = 1 + input[..word_start].iter().filter(|&&byte| byte == b'\n').count();
    let message = msg!(
        "The program ends without reading the input from {word} on, in the input's line {line}. What it took last, it took here.",
        "O programa termina sem ler a entrada a partir de {word}, na linha {line} dela. A última parte que ele leu foi lida aqui."
    );
    Some((proof, Finding::note(Code::InputUnread, message).at(last)))
}
