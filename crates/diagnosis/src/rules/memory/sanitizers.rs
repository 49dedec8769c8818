//! What the address and undefined-behaviour sanitizers caught, in a beginner's words.

use gabarito_message::{Message, msg};
use gabarito_runner::Ending;
use gabarito_runner::languages::Defect;
use gabarito_runner::languages::SanitizerReport;
use gabarito_syntax::conversions;
use gabarito_syntax::{Conversion, Kind, Node, in_code};

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    codes: &[
        Code::WidthTooLarge,
        Code::TextTooLong,
        Code::IndexOutside,
        Code::Overflow,
        Code::DivisionByZero,
        Code::EndlessRecursion,
        Code::BadPointer,
        Code::NullPointer,
        Code::UseAfterFree,
        Code::BadFree,
        Code::ArrayLength,
        Code::ShiftTooFar,
    ],
    stage: Stage::Defect,
    needs: &[Need::RawMemory, Need::Absent(Code::UnsetLength)],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    // The recording copy tells of overruns better, and what follows one means little.
    if case.profile().is_some_and(|profile| !profile.overruns.is_empty()) {
        return;
    }
    for report in case.sanitizer_reports() {
        let Some(node) = case.subject.node_of(report) else { continue };
        if let Some(latent) = wide_conversion(report, node).filter(|_| case.profile().is_some()) {
            return findings.add(Proof::Unrelated, latent);
        }
        if let Some((code, message)) = describe(case, &report.defect, node) {
            return findings.add(proof(case, report), Finding::defect(code, message).at(node));
        }
    }
}

/// A crash is its own proof. Any other failure may have another cause, and only an experiment can tell.
fn proof(case: &Case<'_>, report: &SanitizerReport) -> Proof {
    let has_crashed = matches!(case.trial.execution.ending, Ending::Signalled(_) | Ending::MemoryLimit);
    let can_crash = !matches!(report.defect, Defect::Overflow { .. } | Defect::Shift);
    // What was freed holds anything, and the output shows that.
    let shows_in_output = report.defect == Defect::UseAfterFree && case.has_failed() && !case.ended_badly();
    match (has_crashed && can_crash, shows_in_output) {
        (true, _) => Proof::Confirmed,
        (false, true) => Proof::Observed,
        (false, false) => Proof::Unrelated,
    }
}

/// The conversions of the `scanf` calls in a node.
fn reads_in(node: Node<'_>) -> Vec<Conversion<'_>> {
    node.find(Kind::Call).into_iter().filter(|call| call.callee().ends_with("scanf")).flat_map(conversions).collect()
}

/// The sanitizer takes `%40s` to write 41 bytes, however few it did.
fn wide_conversion(report: &SanitizerReport, statement: Node<'_>) -> Option<Finding> {
    let Defect::Overrun { size: Some(size), access, .. } = report.defect else { return None };
    let conversion =
        reads_in(statement).into_iter().find(|read| read.width.is_some_and(|width| width as u64 + 1 == access))?;
    let written = in_code(conversion.text());
    let name = conversion.argument?.shown();
    let message = msg!(
        "{written} lets scanf write {access} characters, counting the final \\0, and {name} has room for {size}. A text that long would not fit.",
        "{written} deixa o scanf escrever {access} caracteres, contando o \\0 final, e em {name} cabem {size}. Um texto desse tamanho não caberia."
    );
    Some(Finding::defect(Code::WidthTooLarge, message).at(conversion.argument))
}

fn describe<'a>(case: &Case<'a>, defect: &Defect, node: Node<'a>) -> Option<(Code, Message)> {
    let elements = node.find(Kind::Index);
    let mut arrays: Vec<&str> = elements.iter().map(|element| element.field_text("argument")).collect();
    arrays.dedup();
    let array = if let [only] = arrays[..] { Some(in_code(only)) } else { None };
    let texts: Vec<_> = reads_in(node).into_iter().filter(|read| matches!(read.letter, 's' | '[')).collect();
    Some(match defect {
        Defect::Overrun { size: Some(size), is_write: true, access: access @ 2.., .. }
            if texts.len() == 1 && elements.is_empty() =>
        {
            let message = msg!(
                "The text does not fit in {}, whose size is {size}: with the \\0 that ends it, it needs {access}.",
                "O texto não cabe em {}, cujo tamanho é {size}: com o \\0 que o termina, ele precisa de {access}.",
                texts[0].argument.map(Node::shown).unwrap_or_default()
            );
            (Code::TextTooLong, message)
        }
        Defect::Overrun { .. } => (Code::IndexOutside, overrun(defect, node, array)?),
        Defect::WildPointer if let Some(array) = array => {
            let message = msg!(
                "This line uses memory that is not the program's: the index is far outside {array}, or {array} points at nothing.",
                "Esta linha usa memória que não é do programa: o índice está muito fora de {array}, ou {array} não aponta para nada."
            );
            (Code::IndexOutside, message)
        }
        Defect::Overflow { operation, type_name } => (Code::Overflow, wording::overflow(operation, type_name)),
        Defect::DivisionByZero => (Code::DivisionByZero, wording::division_by_zero()),
        // The sanitizer's own frames are larger, so only a real run that died bears it out.
        Defect::StackOverflow if case.ended_badly() && case.profile().is_none() => {
            (Code::EndlessRecursion, wording::too_deep(node.enclosing(Kind::Function)?.function_name()))
        }
        Defect::Index { .. } => (Code::IndexOutside, plain(defect)?),
        Defect::WildPointer => (Code::BadPointer, plain(defect)?),
        Defect::NullPointer => (Code::NullPointer, plain(defect)?),
        Defect::UseAfterFree => (Code::UseAfterFree, plain(defect)?),
        Defect::BadFree => (Code::BadFree, plain(defect)?),
        Defect::ArrayLength(_) => (Code::ArrayLength, plain(defect)?),
        Defect::Shift => (Code::ShiftTooFar, plain(defect)?),
        Defect::StackOverflow | Defect::MissingReturn | Defect::Abort => return None,
    })
}

/// The words for a defect that needs nothing of the source.
fn plain(defect: &Defect) -> Option<Message> {
    Some(match defect {
        Defect::Index { index, length: length @ 1.. } => msg!(locale =>
            "The index {index} is outside this array: {}.",
            "O índice {index} está fora deste vetor: {}.",
            wording::places(*length).get(locale)
        ),
        Defect::Index { index, .. } => {
            msg!("The index {index} is outside this array.", "O índice {index} está fora deste vetor.")
        }
        Defect::WildPointer => msg!(
            "This line uses an address that is not the program's.",
            "Esta linha usa um endereço que não é do programa."
        ),
        Defect::NullPointer => msg!(
            "This goes through a pointer that is NULL: it points at nothing.",
            "Aqui é usado um ponteiro que vale NULL: ele não aponta para nada."
        ),
        Defect::UseAfterFree => msg!(
            "This uses memory that was already freed, or a variable whose block has ended.",
            "Aqui é usada memória já liberada, ou uma variável cujo bloco já terminou."
        ),
        Defect::BadFree => msg!(
            "This frees memory that was already freed, or that did not come from malloc or new.",
            "Aqui é liberada memória que já foi liberada, ou que não veio de malloc nem de new."
        ),
        Defect::ArrayLength(length) => {
            msg!("This array is made with {length} places.", "Este vetor é criado com {length} posições.")
        }
        Defect::Shift => msg!(
            "This shifts by more bits than the type has, or by a negative count.",
            "Este deslocamento passa do número de bits do tipo, ou é negativo."
        ),
        _ => return None,
    })
}

/// `array` is the one that `node` has an element of, if there is just one.
fn overrun(defect: &Defect, node: Node<'_>, array: Option<String>) -> Option<Message> {
    let &Defect::Overrun { ref variable, size, offset, access, is_write } = defect else { return None };
    // Only in an array of plain numbers is the size of an access that of an element.
    let is_of_numbers = array.is_some() && [1, 2, 4, 8].contains(&access) && !node.text().contains(['.', '>']);
    let extent = match (size, offset) {
        (Some(size), Some(offset)) if is_of_numbers && size % access == 0 => {
            let index = offset / access as i64;
            let length = size / access;
            msg!(locale => ": at place {index}, and {}", ": na posição {index}, e {}", wording::places(length).get(locale))
        }
        (Some(size), _) => msg!(", which has {size} bytes", ", que tem {size} bytes"),
        _ => Message::default(),
    };
    let verb = if is_write { msg!("writes", "escreve") } else { msg!("reads", "lê") };
    let name = match variable.as_deref().map(in_code).or(array) {
        Some(name) => Message::new(|_| name.clone()),
        None => msg!("an array", "um vetor"),
    };
    Some(
        msg!(locale => "This line {} outside {}{}.", "Esta linha {} fora de {}{}.", verb.get(locale), name.get(locale), extent.get(locale)),
    )
}
