//! Slips of C and C++.

use gabarito_message::{Message, msg};
use gabarito_runner::languages::Defect;
use gabarito_runner::regex;

use super::c_formats::{formats, quoted_variable, rewrite, windows_format};
use super::c_reading;
use super::common::{self, has_large_numbers, missing_braces, stray_semicolons};
use super::slip::Slip;
use crate::analysers::sanitizers;
use crate::case::Case;
use crate::code::{CALLS, Conversion, Edits, FUNCTIONS, Spot, Variable, spots};

pub(crate) fn find<'a>(case: &Case<'a>) -> Vec<Slip<'a>> {
    let calls = spots(case.subject.files, CALLS);
    let mut slips = of_calls(&calls);
    slips.extend(windows_format(&calls));
    slips.extend(c_reading::find(case, &calls));
    slips.extend(
        [
            filled_twice(case, &calls),
            common::wrong_slash(case),
            common::caret_as_power(case, "__builtin_pow"),
            hidden_global(case),
        ]
        .into_iter()
        .flatten(),
    );
    slips.extend(calls.iter().filter_map(|call| quoted_variable(case, *call)));
    slips.extend(
        stray_semicolons(case)
            .chain(missing_braces(case))
            .chain(narrow_integers(case, &calls))
            .chain(narrow_reals(case, &calls)),
    );
    slips
}

/// Variables of `main` with the names of global ones, which other functions use.
fn hidden_global<'a>(case: &Case<'a>) -> Option<Slip<'a>> {
    let (variables, mut edits) = (&case.subject.variables.0, Edits::default());
    let global_of = |local: &Variable<'a>| {
        variables.iter().find(|global| {
            global.name.text() == local.name.text()
                && global.declaration.parent().is_some_and(|up| up.kind() == "translation_unit")
        })
    };
    let is_used = |global: &&Variable<'a>| {
        spots(case.subject.files, &["identifier"]).into_iter().any(|name| {
            name != global.name && case.subject.variables.meant_by(name).is_some_and(|meant| meant.name == global.name)
        })
    };
    let locals = variables.iter().filter(|local| local.is_automatic() && local.value.is_none());
    let in_main =
        locals.filter(|local| local.declaration.enclosing(FUNCTIONS).is_some_and(|up| up.function_name() == "main"));
    let pairs: Vec<_> = in_main.filter_map(|local| Some((local, global_of(local).filter(is_used)?))).collect();
    pairs.iter().for_each(|(local, _)| edits.wrap(local.name, "gabarito_unused_", ""));
    let (local, global) = pairs.first()?;
    let message = msg!(
        "This declares a second {0}, which hides that of line {1}. The other functions use that one, and never see what this one gets.",
        "Aqui é declarada outra {0}, que esconde a da linha {1}. As outras funções usam aquela, e nunca veem o que esta recebe.",
        local.name.shown(),
        global.name.line()
    );
    Some(Slip { code: "hidden-variable", spot: local.name, message, edits })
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
