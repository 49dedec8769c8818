//! Slips of C and C++.

use gabarito_message::{Message, msg};
use gabarito_runner::languages::Defect;
use gabarito_runner::regex;

use super::common::{self, has_large_numbers, missing_braces, stray_semicolons};
use super::slip::Slip;
use crate::analysers::sanitizers;
use crate::case::Case;
use crate::code::{CALLS, Conversion, Edits, Spot, conversions, in_code, spots};
use crate::probe::Read;

pub(crate) fn find<'a>(case: &Case<'a>) -> Vec<Slip<'a>> {
    let calls = spots(case.subject.files, CALLS);
    let reads = case.trace.iter().flat_map(|trace| &trace.reads).take(200);
    let mut slips: Vec<Slip<'a>> = Vec::new();
    for slip in reads.flat_map(|read| [leftover_newline(case, read), stops_at_space(case, read)]).flatten() {
        if !slips.iter().any(|known| known.spot == slip.spot && known.code == slip.code) {
            slips.push(slip);
        }
    }
    slips.extend(kept_newline(&calls).into_iter().chain(filled_twice(case, &calls)));
    slips.extend(calls.iter().filter_map(|call| quoted_variable(case, *call)));
    slips.splice(0..0, of_calls(&calls).into_iter().chain(windows_format(&calls)));
    slips.extend(
        stray_semicolons(case)
            .chain(missing_braces(case))
            .chain(narrow_integers(case, &calls))
            .chain(narrow_reals(case, &calls)),
    );
    slips
}

fn formats<'a>(calls: &[Spot<'a>], ending: &'static str) -> impl Iterator<Item = Vec<Conversion<'a>>> {
    calls.iter().filter(move |call| call.callee().ends_with(ending)).map(|call| conversions(*call))
}

/// Rewrites each conversion of one format for which `new` has a text.
fn rewrite<'a>(edits: &mut Edits<'a>, conversions: &[Conversion<'a>], new: impl Fn(&Conversion<'a>) -> Option<String>) {
    let Some(format) = conversions.first().map(|first| first.format) else { return };
    let mut text = format.text().to_owned();
    conversions
        .iter()
        .rev()
        .filter_map(|old| Some((old, new(old)?)))
        .for_each(|(old, new)| text.replace_range(old.bytes.clone(), &new));
    if text != format.text() {
        edits.replace(format, text);
    }
}

/// Calls that a program does better without.
fn of_calls<'a>(calls: &[Spot<'a>]) -> Vec<Slip<'a>> {
    let kinds: [(&str, &regex::Regex, &str, Message); 3] = [
        (
            "redirects-to-file",
            regex!(r"^freopen\s*\("),
            "stdin",
            msg!(
                "freopen sends the input or the output to a file. A judge uses the standard ones, so remove it before you submit.",
                "freopen desvia a entrada ou a saída para um arquivo. O juiz usa a entrada e a saída padrão, então tire-o antes de submeter."
            ),
        ),
        (
            "discards-input",
            regex!(r"^(?:setv?buf|__fpurge|fpurge|rewind)\s*\(\s*stdin"),
            "0",
            msg!(
                "This throws away input that was not read yet. On a keyboard that is the rest of a line; on a judge it may be all the rest.",
                "Isto joga fora a entrada ainda não lida. No teclado é só o resto da linha; no juiz pode ser todo o resto."
            ),
        ),
        (
            "streams-out-of-step",
            regex!(r"sync_with_stdio\s*\("),
            "0",
            msg!(
                "After this call, cin and cout cannot be mixed with scanf and printf.",
                "Depois desta chamada, cin e cout não podem ser misturados com scanf e printf."
            ),
        ),
    ];
    let mixes = calls.iter().any(|call| regex!("^(?:printf|scanf|puts|getchar)$").is_match(&call.callee()));
    let slip = |(code, pattern, nothing, message): (&'static str, &regex::Regex, &str, Message)| {
        let (found, mut edits) =
            (Vec::from_iter(calls.iter().filter(|call| pattern.is_match(call.text()))), Edits::default());
        found.iter().for_each(|call| edits.replace(**call, nothing));
        Some(Slip { code, spot: **found.first().filter(|_| mixes || code != "streams-out-of-step")?, message, edits })
    };
    let mut slips: Vec<Slip<'a>> = kinds.into_iter().filter_map(slip).collect();
    let is_real_abs =
        |call: &&Spot<'a>| call.callee() == "abs" && regex!(r"\b(?:float|double)\b").is_match(call.file.tree.source());
    let mut edits = Edits::default();
    calls
        .iter()
        .filter(is_real_abs)
        .filter_map(|call| call.field("function"))
        .for_each(|name| edits.replace(name, "__builtin_fabs"));
    let message = msg!(
        "abs is for integers, and drops the fraction. For float and double there is fabs.",
        "abs é para inteiros, e descarta a fração. Para float e double existe fabs."
    );
    slips.extend(calls.iter().find(is_real_abs).map(|&spot| Slip { code: "integer-abs", spot, message, edits }));
    slips
}

fn windows_format<'a>(calls: &[Spot<'a>]) -> Option<Slip<'a>> {
    let (mut edits, all) = (Edits::default(), Vec::from_iter(formats(calls, "f")));
    all.iter().for_each(|format| rewrite(&mut edits, format, |old| Some(old.text().replace("I64", "ll"))));
    let spot = all.iter().flatten().find(|conversion| conversion.text().contains("I64"))?.format;
    let message = msg!("`%I64d` works only on Windows: use `%lld`.", "`%I64d` só funciona no Windows: use `%lld`.");
    Some(Slip { code: "windows-format", spot, message, edits })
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

/// `printf("n")` for the value of `n`.
fn quoted_variable<'a>(case: &Case<'a>, call: Spot<'a>) -> Option<Slip<'a>> {
    let &[spot] = &call.arguments()[..] else { return None };
    let name = regex!(r#"^"\s*(\w+)(?:\s|\\n)*"$"#)
        .captures(spot.text())
        .filter(|_| call.callee() == "printf")?
        .get(1)?
        .as_str();
    case.subject
        .variables
        .visible_at(call)
        .find(|variable| variable.name.text() == name && variable.holds_integers() && variable.is_number())?;
    let message = msg!(
        "Between quotes, `{name}` is only text. To print the variable's value, the format needs a `%d`.",
        "Entre aspas, `{name}` é só texto. Para imprimir o valor da variável, o formato precisa de um `%d`."
    );
    Some(Slip {
        code: "variable-in-quotes",
        spot,
        message,
        edits: Edits::replacing(spot, format!("{},{name}", spot.text().replacen(name, "%d", 1))),
    })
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

/// `vector<int> v(n)`, and then `v.push_back(x)`.
fn filled_twice<'a>(case: &Case<'a>, calls: &[Spot<'a>]) -> Option<Slip<'a>> {
    let vectors = calls
        .iter()
        .filter(|call| call.callee().ends_with(".push_back"))
        .filter_map(|call| case.subject.variables.meant_by(call.field("function")?.field("argument")?));
    let (name, size) = vectors
        .filter_map(|vector| Some((vector.name, vector.value?)))
        .find(|(_, size)| size.text().starts_with('('))?;
    let message = msg!(
        "{} starts with that many zeros, and push_back adds after them.",
        "{} já começa com essa quantidade de zeros, e push_back acrescenta depois deles.",
        name.shown()
    );
    Some(Slip { code: "vector-not-empty", spot: size, message, edits: Edits::replacing(size, " ") })
}

/// Every use of a type, but as `main`'s, written as another.
fn retyped<'a>(case: &Case<'a>, old: &str, new: &str) -> (Edits<'a>, Option<Spot<'a>>) {
    let is_plain = |name: &Spot<'a>| {
        name.text() == old
            && name.parent().is_some_and(|up| {
                up.kind() != "sized_type_specifier"
                    && !up.outwards().take(4).any(|around| {
                        around.kind() == "function_definition"
                            && around.function_name() == "main"
                            && !around.field("body").is_some_and(|body| body.contains(*name))
                    })
            })
    };
    let (mut edits, names) =
        (Edits::default(), Vec::from_iter(spots(case.subject.files, &["primitive_type"]).into_iter().filter(is_plain)));
    names.iter().for_each(|name| edits.replace(*name, new));
    let printed = case
        .printer()
        .into_iter()
        .flat_map(|printer| printer.find(&["identifier"]))
        .filter_map(|name| case.subject.variables.meant_by(name));
    let declared =
        printed.filter(|variable| variable.type_name == old).find_map(|variable| variable.declaration.field("type"));
    (edits, declared.or(names.first().copied()))
}

fn narrow_integers<'a>(case: &Case<'a>, calls: &[Spot<'a>]) -> Option<Slip<'a>> {
    let caught = case.reports.iter().find_map(|report| match &report.defect {
        Defect::Overflow { operation, type_name } => {
            Some((sanitizers::spot_of(case, report)?, sanitizers::overflow(operation, type_name)))
        }
        _ => None,
    });
    let (mut edits, declared) = retyped(case, "int", "long long");
    let widened = |old: &Conversion<'a>| {
        (matches!(old.letter, 'd' | 'i') && !old.text().contains(['l', 'h']))
            .then(|| format!("{}lld", &old.text()[..old.text().len() - 1]))
    };
    formats(calls, "f").for_each(|format| rewrite(&mut edits, &format, widened));
    let (spot, message) = match caught {
        Some((spot, message)) => (
            spot,
            msg!(locale => "{} With `long long` the program passes this input.", "{} Com `long long` o programa passa nesta entrada.", message.get(locale)),
        ),
        None => (declared.filter(|_| has_large_numbers(case) && !case.ended_badly())?, common::too_narrow("long long")),
    };
    Some(Slip { code: "overflow", spot, message, edits })
}

fn narrow_reals<'a>(case: &Case<'a>, calls: &[Spot<'a>]) -> Option<Slip<'a>> {
    let (mut edits, declared) = retyped(case, "float", "double");
    formats(calls, "scanf").for_each(|format| {
        rewrite(&mut edits, &format, |old| {
            (old.letter == 'f' && !old.text().contains('l')).then(|| old.text().replace('f', "lf"))
        })
    });
    let message = msg!(
        "A `float` keeps only about 7 digits. With `double` the program passes this input.",
        "Um `float` guarda só uns 7 algarismos. Com `double` o programa passa nesta entrada."
    );
    Some(Slip { code: "float-precision", spot: declared?, message, edits })
}
