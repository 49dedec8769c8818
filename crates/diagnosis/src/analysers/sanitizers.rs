//! What the address and undefined-behaviour sanitizers caught, in a beginner's words.

use gabarito_message::{Message, msg};
use gabarito_runner::languages::{Defect, SanitizerReport};

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, FUNCTIONS, Spot, conversions, in_code};

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    // The recording copy tells of overruns better, and what follows one means little.
    if case.trace.as_ref().is_some_and(|trace| !trace.overruns.is_empty()) {
        return None;
    }
    case.reports.iter().find_map(|report| {
        let spot = spot_of(case, report)?;
        if let Some(latent) = wide_conversion(case, report, spot) {
            return Some(latent);
        }
        let (code, message) = describe(case, &report.defect, spot)?;
        let weight = match case.has_failed() {
            true if case.ended_badly() && !matches!(report.defect, Defect::Overflow { .. }) => Weight::Proven,
            true if case.ended_badly()
                || report.defect.corrupts_output()
                    && case.samples().iter().filter(|sample| sample.passes).take(3).all(|sample| {
                        !case
                            .subject
                            .sanitize(&sample.input, case.subject.limits().time)
                            .iter()
                            .any(|other| other.frames.first() == report.frames.first())
                    }) =>
            {
                Weight::Observed
            }
            _ => Weight::Defect,
        };
        Some(Clue::defect(weight, code, Some(spot), message))
    })
}

/// The expression, where the report has a column, and else the statement.
pub(super) fn spot_of<'a>(case: &Case<'a>, report: &SanitizerReport) -> Option<Spot<'a>> {
    let exact = || {
        let (path, line) = report.frames.first()?;
        Spot::at_column(case.subject.file(path)?, *line, report.column?)?
            .outwards()
            .find(|spot| spot.kind().ends_with("_expression"))
    };
    exact().or_else(|| case.subject.innermost(&report.frames))
}

/// The sanitizer takes `%40s` to write 41 bytes, however few it did.
fn wide_conversion<'a>(case: &Case<'a>, report: &SanitizerReport, statement: Spot<'a>) -> Option<Clue> {
    let Defect::Overrun { size: Some(size), access, .. } = report.defect else { return None };
    let reads = statement.find(CALLS).into_iter().filter(|call| call.callee().ends_with("scanf"));
    let conversion = reads
        .flat_map(conversions)
        .find(|conversion| conversion.width.is_some_and(|width| width as u64 + 1 == access))?;
    let (written, name) = (in_code(conversion.text()), conversion.argument?.shown());
    let message = msg!(
        "{written} lets scanf write {access} characters, counting the final \\0, and {name} has room for {size}. A text that long would not fit.",
        "{written} deixa o scanf escrever {access} caracteres, contando o \\0 final, e em {name} cabem {size}. Um texto desse tamanho não caberia."
    );
    case.trace.as_ref().map(|_| Clue::defect(Weight::Defect, "width-too-large", conversion.argument, message))
}

fn describe<'a>(case: &Case<'a>, defect: &Defect, spot: Spot<'a>) -> Option<(&'static str, Message)> {
    let elements = spot.find(&["subscript_expression"]);
    let array = elements
        .first()
        .filter(|first| elements.iter().all(|other| other.field_text("argument") == first.field_text("argument")));
    let array = array.map(|element| in_code(element.field_text("argument")));
    let texts: Vec<_> = spot
        .find(CALLS)
        .into_iter()
        .filter(|call| call.callee() == "scanf")
        .flat_map(conversions)
        .filter(|conversion| matches!(conversion.letter, 's' | '['))
        .collect();
    Some(match defect {
        Defect::Overrun { size: Some(size), is_write: true, access: access @ 2.., .. }
            if texts.len() == 1 && elements.is_empty() =>
        {
            (
                "text-too-long",
                msg!(
                    "The text does not fit in {}, whose size is {size}: with the \\0 that ends it, it needs {access}.",
                    "O texto não cabe em {}, cujo tamanho é {size}: com o \\0 que o termina, ele precisa de {access}.",
                    texts[0].argument.map(Spot::shown).unwrap_or_default()
                ),
            )
        }
        Defect::Index { index, length: length @ 1.. } => (
            "index-outside",
            msg!(
                "The index {index} is outside this array, which has {length} places, counted from 0.",
                "O índice {index} está fora deste vetor, que tem {length} posições, contadas a partir de 0."
            ),
        ),
        Defect::Index { index, .. } => (
            "index-outside",
            msg!("The index {index} is outside this array.", "O índice {index} está fora deste vetor."),
        ),
        Defect::Overrun { variable, size, offset, access, is_write } => (
            "index-outside",
            msg!(locale =>
                "This line {} outside {}{}.",
                "Esta linha {} fora de {}{}.",
                if *is_write { locale.pick("writes", "escreve") } else { locale.pick("reads", "lê") },
                variable.as_deref().map(in_code).or(array.clone()).unwrap_or_else(|| locale.pick("an array", "um vetor").into()),
                match (size, offset) {
                    (Some(size), Some(offset)) if array.is_some() && [1, 2, 4, 8].contains(access) && size % access == 0 && !spot.text().contains(['.', '>']) => {
                        gabarito_message::tr!(locale, ": at place {}, and there are {}, counted from 0", ": na posição {}, e há {}, contadas a partir de 0", offset / *access as i64, size / access)
                    }
                    (Some(size), _) => gabarito_message::tr!(locale, ", which has {size} bytes", ", que tem {size} bytes"),
                    _ => String::new(),
                }
            ),
        ),
        Defect::WildPointer => match array {
            Some(array) => (
                "index-outside",
                msg!(
                    "This line uses memory that is not the program's: the index is far outside {array}, or {array} points at nothing.",
                    "Esta linha usa memória que não é do programa: o índice está muito fora de {array}, ou {array} não aponta para nada."
                ),
            ),
            None => (
                "bad-pointer",
                msg!(
                    "This line uses an address that is not the program's.",
                    "Esta linha usa um endereço que não é do programa."
                ),
            ),
        },
        Defect::Overflow { operation, type_name } => ("overflow", overflow(operation, type_name)),
        Defect::DivisionByZero => ("division-by-zero", msg!("This divides by zero.", "Aqui há uma divisão por zero.")),
        Defect::NullPointer => (
            "null-pointer",
            msg!(
                "This goes through a pointer that is NULL: it points at nothing.",
                "Aqui é usado um ponteiro que vale NULL: ele não aponta para nada."
            ),
        ),
        Defect::UseAfterFree => (
            "use-after-free",
            msg!(
                "This uses memory that was already freed, or a variable whose block has ended.",
                "Aqui é usada memória já liberada, ou uma variável cujo bloco já terminou."
            ),
        ),
        Defect::BadFree => (
            "bad-free",
            msg!(
                "This frees memory that was already freed, or that did not come from malloc or new.",
                "Aqui é liberada memória que já foi liberada, ou que não veio de malloc nem de new."
            ),
        ),
        Defect::ArrayLength(length) => (
            "array-length",
            msg!("This array is made with {length} places.", "Este vetor é criado com {length} posições."),
        ),
        Defect::Shift => (
            "shift-too-far",
            msg!(
                "This shifts by more bits than the type has, or by a negative count.",
                "Este deslocamento passa do número de bits do tipo, ou é negativo."
            ),
        ),
        // The sanitizer's own frames are larger, so only a real run that died bears it out.
        Defect::StackOverflow if case.ended_badly() && case.trace.is_none() => {
            ("endless-recursion", super::running_time::too_deep(spot.enclosing(FUNCTIONS)?.function_name()))
        }
        Defect::StackOverflow | Defect::MissingReturn | Defect::Abort => return None,
    })
}

pub(super) fn overflow(operation: &str, type_name: &str) -> Message {
    let (operation, name) = (gabarito_message::clipped(operation, 60), in_code(type_name));
    match type_name {
        "int" => msg!(
            "{operation} does not fit in an `int`, which ends at 2,147,483,647.",
            "{operation} não cabe em um `int`, que vai até 2.147.483.647."
        ),
        _ => msg!("{operation} does not fit in {name}.", "{operation} não cabe em {name}."),
    }
}
