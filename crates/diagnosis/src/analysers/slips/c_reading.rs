//! Slips in how C and C++ read their input.

use gabarito_message::msg;
use gabarito_runner::regex;

use super::common;
use super::slip::Slip;
use crate::analysers::reading::is_short;
use crate::case::Case;
use crate::code::{CALLS, Conversion, Edits, Spot, conversions, in_code};
use crate::probe::Read;

pub(super) fn find<'a>(case: &Case<'a>, calls: &[Spot<'a>]) -> Vec<Slip<'a>> {
    let reads = case.trace.iter().flat_map(|trace| &trace.reads).take(200);
    let of_read = |read| [signs_in_format(read), leftover_newline(case, read), stops_at_space(case, read)];
    let mut slips: Vec<Slip<'a>> = Vec::new();
    for slip in reads.flat_map(of_read).flatten() {
        if !slips.iter().any(|known| known.spot == slip.spot && known.code == slip.code) {
            slips.push(slip);
        }
    }
    slips.extend(kept_newline(calls));
    slips
}

/// `scanf("%d,%d")` for numbers that only spaces separate, or a prompt inside scanf's format.
fn signs_in_format<'a>(read: &Read<'a>) -> Option<Slip<'a>> {
    let call = Some(read.spot).filter(|call| call.is(CALLS) && call.callee() == "scanf" && is_short(read))?;
    let all = conversions(call);
    let (format, stopped) = (all.first()?.format, read.values?);
    let start = stopped.checked_sub(1).map_or(1, |last| all[last].bytes.end);
    let between = format.text().get(start..all.get(stopped)?.bytes.start)?.replace("\\n", " ");
    let signs = Some(between.trim()).filter(|signs| !signs.is_empty() && !signs.contains(['%', '\\']))?;
    let message = msg!(
        "The format has {}, so scanf waits for just that in the input, does not find it, and stops reading.",
        "O formato tem {}, então o scanf espera exatamente isso na entrada, não o encontra, e para de ler.",
        in_code(signs)
    );
    let bare: String = all.iter().map(|conversion| format!(" {}", conversion.text())).collect();
    Some(Slip { code: "text-in-format", spot: format, message, edits: Edits::replacing(format, format!("\"{bare}\"")) })
}

/// `%c`, `getchar`, `gets` or `getline` right after a read of a number or a word.
fn leftover_newline<'a>(case: &Case<'a>, read: &Read<'a>) -> Option<Slip<'a>> {
    let (spot, input) = (read.spot, &case.trial.input);
    let is_at_line_end = read.bytes.start > 0
        && !input.get(read.bytes.start..)?.trim_ascii_start().is_empty()
        && regex!(r"^ *\n")
            .is_match(&String::from_utf8_lossy(input.get(read.bytes.start..input.len().min(read.bytes.start + 4))?));
    let (name, edits) = match spot.is(CALLS).then(|| spot.callee())?.trim_start_matches("std::") {
        "scanf" => {
            let all = conversions(spot);
            let is_touching = |conversion: &&Conversion<'a>| {
                matches!(conversion.letter, 'c' | '[')
                    && !conversion.format.text()[..conversion.bytes.start].ends_with([' ', 'n'])
            };
            let conversion =
                all.iter().find(is_touching).filter(|conversion| is_at_line_end || conversion.bytes.start > 1)?;
            let message = msg!(
                "{} does not skip spaces or line breaks, so it takes the one that the read before it left behind. A space before the `%` skips them.",
                "{} não pula espaços nem quebras de linha, então pega o que a leitura anterior deixou. Um espaço antes do `%` os pula.",
                in_code(conversion.text())
            );
            let edits = Edits::replacing(conversion.format, conversion.rewritten(&format!(" {}", conversion.text())));
            return Some(Slip { code: "leftover-newline", spot, message, edits });
        }
        "getline" => ("getline", Edits::wrapping(*spot.arguments().first()?, "", ">>std::ws")),
        "getchar" if spot.is_discarded() => return None,
        name @ ("gets" | "fgets" | "getchar") => {
            (if name == "getchar" { "getchar" } else { "gets" }, Edits::wrapping(spot, "(scanf(\" \"),", ")"))
        }
        _ => return None,
    };
    let name = if name == "gets" { spot.callee() } else { name.into() };
    is_at_line_end.then(|| Slip { code: "leftover-newline", spot, message: common::leftover_newline(&name), edits })
}

/// `%s` or `cin >>` for a text that has spaces in it.
fn stops_at_space<'a>(case: &Case<'a>, read: &Read<'a>) -> Option<Slip<'a>> {
    let (spot, input) = (read.spot, &case.trial.input);
    let around = String::from_utf8_lossy(input.get(read.bytes.start..input.len().min(read.bytes.end + 4))?);
    if !regex!(r"[^\d\s] [^\d\s]").is_match(&around) {
        return None;
    }
    let (name, edits) = if spot.operator() == ">>" {
        (
            "`cin >>`",
            Edits::replacing(
                spot,
                format!("std::getline({}>>std::ws,{})", spot.field_text("left"), spot.field_text("right")),
            ),
        )
    } else {
        let conversion = conversions(spot).into_iter().find(|conversion| conversion.letter == 's')?;
        (
            "`%s`",
            Edits::replacing(
                conversion.format,
                conversion.rewritten(&format!(" {}", conversion.text().replace('s', "[^\\n]"))),
            ),
        )
    };
    Some(Slip { code: "stops-at-space", spot, message: common::stops_at_space(name), edits })
}

fn kept_newline<'a>(calls: &[Spot<'a>]) -> Option<Slip<'a>> {
    let (reads, mut edits) =
        (Vec::from_iter(calls.iter().copied().filter(|call| call.callee() == "fgets")), Edits::default());
    for read in &reads {
        edits.wrap(
            *read,
            "({char*gabarito_line=",
            ";if(gabarito_line)gabarito_line[__builtin_strcspn(gabarito_line,\"\\n\")]=0;gabarito_line;})",
        );
    }
    let message = msg!(
        "fgets keeps the line break: it is the text's last character, and counts in its length.",
        "fgets guarda a quebra de linha: ela é o último caractere do texto, e conta no tamanho."
    );
    Some(Slip { code: "kept-newline", spot: *reads.first()?, message, edits })
}
