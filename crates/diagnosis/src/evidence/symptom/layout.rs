//! The right words, with other whitespace or in another encoding.

use gabarito_judge::Origin;
use gabarito_judge::compare::{spacing, words};
use gabarito_message::{Message, escaped, msg};

use super::blame::{Blame, Symptom, newlines, offset};
use crate::code::Code;
use crate::finding::Finding;

pub(crate) fn of_layout(expected: &[u8], actual: &[u8], origin: &Origin) -> Symptom {
    let symptom = |code, line: usize, byte, message| Symptom {
        finding: Finding::pattern(code, message).with("output_line", line),
        blame: Blame::Text(byte),
    };
    let is_utf8 = |word: &[u8]| std::str::from_utf8(word).is_ok();
    if let Some((_, word)) = words(expected).zip(words(actual)).find(|(a, b)| is_utf8(a) != is_utf8(b)) {
        let line = 1 + newlines(&actual[..offset(actual, word)]);
        return symptom(
            Code::OtherEncoding,
            line,
            offset(actual, word),
            msg!(
                "The accents of line {line} are in another encoding than the answer's; save the source and the tests as UTF-8.",
                "Os acentos da linha {line} estão em outra codificação que os da resposta; salve o código e os testes em UTF-8."
            ),
        );
    }
    let mut gaps = spacing(expected).zip(spacing(actual)).enumerate();
    let (index, (wanted, printed)) =
        gaps.find(|(_, (wanted, printed))| wanted != printed).unwrap_or((0, (&expected[..0], &actual[..0])));
    let (is_first, is_last) = (index == 0, index == words(actual).count());
    let (start, shared) = (offset(actual, printed), wanted.iter().zip(printed).take_while(|(a, b)| a == b).count());
    // What is missing belongs to the line that printed the byte before it.
    let byte = if shared < printed.len() { start + shared } else { (start + shared).saturating_sub(1) };
    let (line, wanted_breaks, breaks) = (1 + newlines(&actual[..start]), newlines(wanted), newlines(printed));
    let is_blank = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t'));
    let ends_line_with_space = is_blank(wanted.first())
        && !is_blank(printed.first())
        && (is_last || wanted_breaks > 0 && breaks > 0)
        && !is_first;
    let ends_with_blank_line = is_last && wanted_breaks > breaks && breaks > 0;
    if let Some(test) = origin.test_name().filter(|_| ends_line_with_space || ends_with_blank_line) {
        let finding =
            Finding::pattern(Code::AnswerWhitespace, stray_in_answer(test, ends_line_with_space.then_some(line)));
        return Symptom { finding: finding.with("test", test), blame: Blame::Nothing };
    }
    if printed.contains(&b'\r') && !wanted.contains(&b'\r') {
        symptom(
            Code::CarriageReturn,
            line,
            byte,
            msg!("Line {line} has a carriage return (\\r).", "A linha {line} tem um retorno de carro (\\r)."),
        )
    } else if is_blank(printed.first()) && !is_blank(wanted.first()) && (breaks > 0 || is_last) && !is_first {
        let message = match printed[0] {
            b'\t' => msg!("Line {line} ends with a tab.", "A linha {line} termina com uma tabulação."),
            _ => msg!("Line {line} has a trailing space.", "A linha {line} termina com um espaço."),
        };
        symptom(Code::TrailingSpace, line, byte, message)
    } else if breaks == wanted_breaks
        && is_blank(printed.last())
        && !is_blank(wanted.last())
        && (breaks > 0 || is_first)
    {
        let line = line + breaks;
        let message = match printed.last() {
            Some(b'\t') => msg!("Line {line} starts with a tab.", "A linha {line} começa com uma tabulação."),
            _ => msg!("Line {line} starts with a space.", "A linha {line} começa com um espaço."),
        };
        symptom(Code::LeadingSpace, line, byte, message)
    } else if breaks == wanted_breaks {
        symptom(
            Code::OtherSpacing,
            line,
            byte,
            msg!("The spacing differs in line {line}.", "O espaçamento difere na linha {line}."),
        )
    } else if breaks == 0 && is_last {
        symptom(
            Code::NoFinalNewline,
            line,
            byte,
            msg!("The output has no final newline.", "Falta a quebra de linha no fim da saída."),
        )
    } else if breaks == 0 && !is_first {
        symptom(
            Code::MissingLineBreak,
            line,
            byte,
            msg!("A line break is missing in line {line}.", "Falta uma quebra de linha na linha {line}."),
        )
    } else if wanted_breaks == 0 && !is_first {
        symptom(
            Code::ExtraLineBreak,
            line,
            byte,
            msg!("Line {line} ends with a line break too early.", "A linha {line} é quebrada cedo demais."),
        )
    } else if breaks > wanted_breaks {
        let line = line + wanted_breaks;
        symptom(
            Code::ExtraBlankLine,
            line,
            byte,
            msg!("A blank line too many, at line {line}.", "Há uma linha em branco a mais, na linha {line}."),
        )
    } else {
        let line = line + breaks;
        symptom(
            Code::MissingBlankLine,
            line,
            byte,
            msg!("A blank line is missing, at line {line}.", "Falta uma linha em branco, na linha {line}."),
        )
    }
}

/// For a space at the end of this line, or else for a blank line at the end of the file.
fn stray_in_answer(test: &str, line: Option<usize>) -> Message {
    let what = match line {
        Some(line) => msg!("has a space at the end of line {line}", "tem um espaço no fim da linha {line}"),
        None => msg!("ends with a blank line", "termina com uma linha em branco"),
    };
    msg!(locale =>
        "The answer file of {} {}, and the output does not. If the statement does not ask for that, it is the file's own stray whitespace: --compare tokens ignores it.",
        "O arquivo de resposta de {} {}, e a saída não. Se o enunciado não pede isso, é uma sobra do próprio arquivo: --compare tokens a ignora.",
        escaped(test), what.get(locale)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layout_faults_are_named_with_their_line() {
        let cases = [
            ("a\nb\n", "a\n\nb\n", Code::ExtraBlankLine, 2),
            ("a\n", "\na\n", Code::ExtraBlankLine, 1),
            ("a\n\nb\n", "a\nb\n", Code::MissingBlankLine, 2),
            ("a\nb\n", "a\nb \n", Code::TrailingSpace, 2),
            ("a\nb\n", "a\n b\n", Code::LeadingSpace, 2),
            ("a\n", "a", Code::NoFinalNewline, 1),
            ("a\n", "a\r\n", Code::CarriageReturn, 1),
            ("a\nb\n", "a b\n", Code::MissingLineBreak, 1),
            ("a b\n", "a\nb\n", Code::ExtraLineBreak, 1),
            ("a b\n", "a  b\n", Code::OtherSpacing, 1),
        ];
        for (expected, actual, code, line) in cases {
            let finding = of_layout(expected.as_bytes(), actual.as_bytes(), &Origin::Given).finding;
            assert_eq!((finding.code, &finding.values["output_line"]), (code, &line.into()), "{actual:?}");
        }
    }
}
