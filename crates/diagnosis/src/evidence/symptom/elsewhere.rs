//! A wrong answer that is not in what the program prints: it is in a file, or it is a call's result.

use gabarito_judge::compare::readable;
use gabarito_judge::{Trial, last_call, output_parts, printed_len, written_file_at};
use gabarito_message::{escaped, msg, quoted};
use gabarito_syntax::in_code;

use super::blame::{Blame, Symptom, newlines};
use crate::code::Code;
use crate::finding::Finding;

/// Where the content of a file that was left empty starts, in the answer and in the output.
fn unwritten_file(expected: &[u8], actual: &[u8]) -> Option<(usize, usize)> {
    let mut starts = (0, 0);
    for (wanted, own) in output_parts(expected).into_iter().zip(output_parts(actual)) {
        let is_only_heading = printed_len(own) == 0 && newlines(own) == 1 && own.ends_with(b"\n");
        if is_only_heading && wanted.len() > own.len() {
            return Some((starts.0 + own.len(), starts.1 + own.len()));
        }
        starts = (starts.0 + wanted.len(), starts.1 + own.len());
    }
    None
}

/// `None` if every file was written, and the first difference is in none.
pub(super) fn of_written_file(trial: &Trial) -> Option<Symptom> {
    let (expected, actual) = (trial.expected.text(), &trial.execution.stdout);
    let (in_expected, in_actual) = unwritten_file(expected, actual).or_else(|| trial.first_difference())?;
    let (name, start) = written_file_at(expected, in_expected)?;
    let (_, own_start) = written_file_at(actual, in_actual).filter(|(own, _)| *own == name)?;
    let number = 1 + newlines(&expected[start..in_expected]);
    let line = |content: &[u8]| {
        let own = &content[..printed_len(content)];
        readable(own).lines().nth(number - 1).map(quoted)
    };
    let file = escaped(&name);
    let message = match (line(&actual[own_start..]), line(&expected[start..])) {
        (None, _) if number == 1 => msg!(
            "The program does not write {file}, or leaves it empty.",
            "O programa não grava {file}, ou o deixa vazio."
        ),
        (Some(own), Some(wanted)) => msg!(
            "Line {number} of the file {file} has {own}, and it should have {wanted}.",
            "A linha {number} do arquivo {file} tem {own}, e deveria ter {wanted}."
        ),
        (None, _) => msg!(
            "The file {file} ends too soon, before line {number}.",
            "O arquivo {file} acaba cedo demais, antes da linha {number}."
        ),
        (Some(own), None) => {
            msg!("The file {file} should end before {own}.", "O arquivo {file} deveria acabar antes de {own}.")
        }
    };
    Some(Symptom { finding: Finding::note(Code::OutputDiffers, message).with("file", name), blame: Blame::Nothing })
}

/// `None` if a result has several lines, as what is printed does.
pub(super) fn of_call(trial: &Trial) -> Option<Symptom> {
    let input = readable(&trial.input);
    let call = in_code(last_call(&input)?.trim_end_matches("# raises").trim_end());
    let one_line = |text: &[u8]| {
        Some(text.trim_ascii()).filter(|text| !text.contains(&b'\n')).map(|text| in_code(&readable(text)))
    };
    let (wanted, own) = (one_line(trial.expected.text())?, one_line(&trial.execution.stdout)?);
    let message = msg!("{call} gives {own}, and it should give {wanted}.", "{call} dá {own}, e deveria dar {wanted}.");
    Some(Symptom {
        finding: Finding::note(Code::OutputDiffers, message),
        blame: Blame::Value(trial.first_difference()?.1),
    })
}
