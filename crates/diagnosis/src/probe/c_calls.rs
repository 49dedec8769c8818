//! Watching what C and C++ read and print.

use gabarito_runner::SourceFile;

use super::c::is_evaluated;
use super::sites::{Role, Sites};
use crate::code::{Edits, Spot, Variables, conversions, library_calls, spots};

const PRINTERS: [&str; 7] = ["printf", "puts", "putchar", "fprintf", "fputs", "putc", "fputc"];
const READERS: [&str; 7] = ["scanf", "getchar", "gets", "fgets", "fscanf", "getc", "fgetc"];
const COPIERS: [&str; 3] = ["strcpy", "strcat", "sprintf"];

pub(super) fn watch<'a>(
    files: &'a [SourceFile],
    variables: &Variables<'a>,
    sites: &mut Sites<'a>,
    edits: &mut Edits<'a>,
) {
    for name in PRINTERS.into_iter().chain(READERS).chain(COPIERS) {
        for (file, node) in library_calls(files, name) {
            let call = Spot::new(file, node);
            let is_reader = READERS.contains(&name);
            if !is_evaluated(call)
                || is_reader
                    && name.contains(['f', 'c'])
                    && !["scanf", "getchar"].contains(&name)
                    && !call.mentions("stdin")
            {
                continue;
            }
            let site = sites.add(call, Role::Watched);
            let arrays = texts_written(call, name)
                .into_iter()
                .filter(|(array, _)| variables.is_array(*array) && !array.has_effects());
            let checks: String = arrays
                .map(|(array, written)| {
                    let text = array.text().replace('\n', " ");
                    format!("if({written})gabarito_fits({},{text},sizeof({text}));", sites.add(array, Role::Watched))
                })
                .collect();
            let report = match name {
                "getchar" | "getc" | "fgetc" => format!("gabarito_read({site},gabarito_result<0?-1:1);"),
                "gets" | "fgets" => format!("gabarito_read({site},gabarito_result?1:-1);"),
                _ if is_reader => format!("gabarito_read({site},gabarito_result);"),
                _ => format!("gabarito_printed({site});"),
            };
            edits.wrap(
                call,
                "({gabarito_before();GABARITO_AUTO gabarito_result=",
                format!(";{report}{checks}gabarito_result;}})"),
            );
        }
    }
    for spot in spots(files, &["binary_expression", "call_expression"]) {
        if let Some(function) = stream_use(spot).filter(|_| is_evaluated(spot)) {
            edits.wrap(spot, format!("{function}({},(gabarito_before(),", sites.add(spot, Role::Watched)), "))");
        }
    }
}

/// The arguments that a call writes a text into, each with the test of whether it did.
fn texts_written<'a>(call: Spot<'a>, name: &str) -> Vec<(Spot<'a>, String)> {
    if name.ends_with("scanf") {
        let texts =
            conversions(call).into_iter().enumerate().filter(|(_, conversion)| matches!(conversion.letter, 's' | '['));
        let without_address =
            |argument: Spot<'a>| argument.field("argument").filter(|_| argument.operator() == "&").unwrap_or(argument);
        return texts
            .filter_map(|(nth, conversion)| {
                Some((without_address(conversion.argument?), format!("gabarito_result>{nth}")))
            })
            .collect();
    }
    let first = call.arguments().first().copied().filter(|_| name.ends_with("gets") || COPIERS.contains(&name));
    first.map(|array| (array, "gabarito_result".into())).into_iter().collect()
}

/// The recorder's function for a whole chain of `cin >>` or `cout <<`, or for `getline(cin, ...)`.
fn stream_use(spot: Spot<'_>) -> Option<&'static str> {
    let is = |spot: Spot<'_>, stream: &str| spot.text().trim_start_matches("std::") == stream;
    if spot.kind() == "call_expression" {
        let is_getline =
            spot.callee().trim_start_matches("std::") == "getline" && spot.arguments().first()?.text().contains("cin");
        return is_getline.then_some("gabarito_stream_read");
    }
    let first =
        std::iter::successors(Some(spot), |link| link.field("left").filter(|_| link.operator() == spot.operator()))
            .last()?;
    match spot.operator() {
        operator if spot.parent()?.operator() == operator => None,
        ">>" if is(first, "cin") => Some("gabarito_stream_read"),
        "<<" if is(first, "cout") => Some("gabarito_stream_printed"),
        _ => None,
    }
}
