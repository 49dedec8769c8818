//! Errors and warnings of the forgiving reader.

use gabarito_solve::text::{MAX_BYTES, MAX_LINE_BYTES};
use gabarito_solve::{ErrorKind, ReadError, Warning};

use gabarito_engine::did_you_mean;
use gabarito_message::{Locale, Localize, quoted, snippet, tr};

/// The cause, the line, and how to mend it.
pub fn error(source: &str, error: &ReadError, locale: Locale) -> String {
    let cause = cause(error.kind(), locale);
    let mut lines = vec![match error.place() {
        None => format!("{source}: {cause}"),
        Some(place) => {
            let (line, shown) = (place.line, snippet(place.line, &place.text, place.span.clone()));
            tr!(locale, "{source}, line {line}: {cause}\n{shown}", "{source}, linha {line}: {cause}\n{shown}")
        }
    }];
    lines.extend(
        error.suggestion().map(|meant| did_you_mean(meant).localize(locale)).or_else(|| advice(error.kind(), locale)),
    );
    lines.join("\n")
}

pub fn cause(kind: &ErrorKind, locale: Locale) -> String {
    match kind {
        ErrorKind::Io(error) => error.localize(locale),
        _ if locale == Locale::En => kind.to_string(),
        ErrorKind::TooLarge => format!("a entrada passa do limite de {} GiB", MAX_BYTES >> 30),
        ErrorKind::LineTooLong => format!("a linha passa do limite de {} MiB", MAX_LINE_BYTES >> 20),
        ErrorKind::Empty => "a entrada está vazia".into(),
        ErrorKind::Binary => "esperava texto, mas este arquivo é binário".into(),
        ErrorKind::Malformed(encoding) => format!("a linha não é {encoding} válido"),
        ErrorKind::ControlCharacter => "o nome contém um caractere de controle".into(),
        ErrorKind::ExpectedCount => "esperava uma quantidade: um número inteiro sozinho na linha".into(),
        ErrorKind::CountMismatch { declared, declared_on, found } => {
            format!("esperava uma lista de {declared}, como diz a linha {declared_on}, mas a lista tem {found}")
        }
        ErrorKind::NameWithoutLetters => "esperava um nome, mas aqui não há letras".into(),
        ErrorKind::ExpectedDirectionOrPlane => {
            "esperava uma direção (N, S, L ou O), um avião (como B12) ou o 0 final".into()
        }
        ErrorKind::PlaneBeforeDirection => "esperava uma direção (N, S, L ou O) antes do primeiro avião".into(),
        ErrorKind::ExpectedName => "esperava um nome antes desta cor e deste tamanho".into(),
        ErrorKind::MissingColourAndSize => "esperava a cor e o tamanho na linha depois deste nome".into(),
        ErrorKind::UnknownColour => "esperava uma cor: branco ou vermelho".into(),
        ErrorKind::UnknownSize => "esperava um tamanho depois da cor: P, M ou G".into(),
        _ => kind.to_string(),
    }
}

fn advice(kind: &ErrorKind, locale: Locale) -> Option<String> {
    Some(match kind {
        ErrorKind::Empty => tr!(
            locale,
            "`gabarito show` prints an exercise with an example input.",
            "`gabarito show` mostra o exercício com uma entrada de exemplo."
        ),
        ErrorKind::Binary => tr!(locale, "Save it as plain text (.txt).", "Salve-o como texto sem formatação (.txt)."),
        ErrorKind::Malformed(_) => tr!(
            locale,
            "Save the file as UTF-8, or name its encoding with --encoding.",
            "Salve o arquivo como UTF-8 ou indique a codificação com --encoding."
        ),
        ErrorKind::ControlCharacter => {
            tr!(locale, "Delete it, or type the name again.", "Apague-o ou digite o nome de novo.")
        }
        ErrorKind::ExpectedCount => {
            tr!(locale, "Start each list with the number of its entries.", "Comece cada lista com o número de itens.")
        }
        ErrorKind::CountMismatch { declared_on, found, .. } => tr!(
            locale,
            "Write {found} on line {declared_on}, or mend the list.",
            "Escreva {found} na linha {declared_on} ou corrija a lista."
        ),
        ErrorKind::NameWithoutLetters | ErrorKind::ExpectedName => {
            tr!(locale, "Write a name on a line of its own here.", "Escreva aqui um nome, em uma linha só dele.")
        }
        ErrorKind::PlaneBeforeDirection => {
            tr!(locale, "Add a line such as \"N\" above it.", "Acrescente uma linha como \"N\" acima dele.")
        }
        ErrorKind::MissingColourAndSize | ErrorKind::UnknownColour | ErrorKind::UnknownSize => tr!(
            locale,
            "After each name comes a line such as \"branco P\".",
            "Depois de cada nome vem uma linha como \"branco P\"."
        ),
        _ => return None,
    })
}

pub fn warning(warning: &Warning, locale: Locale) -> String {
    match warning {
        Warning::GuessedEncoding(guess) => tr!(
            locale,
            "not UTF-8, so read as {guess}; if accents look wrong, try --encoding cp850",
            "não é UTF-8 e foi lido como {guess}; se os acentos saírem errados, tente --encoding cp850"
        ),
        Warning::SkippedLine(place) => {
            let (line, text) = (place.line, quoted(&place.text));
            tr!(
                locale,
                "skipped line {line}, which is not data: {text}",
                "a linha {line} não é de dados e foi pulada: {text}"
            )
        }
        Warning::MissingFinalZero => tr!(
            locale,
            "the final 0 is missing; a judge's input has one",
            "falta o 0 final, que a entrada de um juiz sempre tem"
        ),
        Warning::IgnoredText(place) => {
            let (line, text) = (place.line, quoted(&place.text));
            tr!(
                locale,
                "ignored the text after the end of the data, from line {line}: {text}",
                "o texto depois do fim dos dados foi ignorado, a partir da linha {line}: {text}"
            )
        }
        _ => warning.to_string(),
    }
}
