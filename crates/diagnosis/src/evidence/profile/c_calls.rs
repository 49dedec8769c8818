//! Watching what C and C++ read and print.

use gabarito_syntax::c::is_evaluated;
use gabarito_syntax::{Edits, Kind, Node, SourceFile, Variables, conversions, library_calls, nodes};

use super::sites::{Role, Sites};

const PRINTERS: [&str; 7] = ["printf", "puts", "putchar", "fprintf", "fputs", "putc", "fputc"];
const READERS: [&str; 3] = ["scanf", "getchar", "gets"];
/// These are watched only where they read `stdin`.
const FILE_READERS: [&str; 4] = ["fgets", "fscanf", "getc", "fgetc"];
const COPIERS: [&str; 3] = ["strcpy", "strcat", "sprintf"];

pub(super) fn watch<'a>(
    files: &'a [SourceFile],
    variables: &Variables<'a>,
    sites: &mut Sites<'a>,
    edits: &mut Edits<'a>,
) {
    for name in PRINTERS.into_iter().chain(READERS).chain(FILE_READERS).chain(COPIERS) {
        for call in library_calls(files, name) {
            if is_evaluated(call) && (!FILE_READERS.contains(&name) || call.mentions("stdin")) {
                watch_call(call, name, variables, sites, edits);
            }
        }
    }
    for node in nodes(files, &[Kind::Binary, Kind::Call]) {
        if let Some(function) = stream_use(node)
            && is_evaluated(node)
        {
            edits.wrap(node, format!("{function}({},(gabarito_before(),", sites.add(node, Role::Watched)), "))");
        }
    }
}

fn watch_call<'a>(call: Node<'a>, name: &str, variables: &Variables<'a>, sites: &mut Sites<'a>, edits: &mut Edits<'a>) {
    let site = sites.add(call, Role::Watched);
    let mut reports = match name {
        "getchar" | "getc" | "fgetc" => format!("gabarito_read({site},gabarito_result<0?-1:1);"),
        "gets" | "fgets" => format!("gabarito_read({site},gabarito_result?1:-1);"),
        "scanf" | "fscanf" => format!("gabarito_read({site},gabarito_result);"),
        _ => format!("gabarito_printed({site});"),
    };
    for (array, was_written) in texts_written(call, name) {
        if variables.is_array(array) && !array.has_effects() {
            let text = array.text().replace('\n', " ");
            let site = sites.add(array, Role::Watched);
            reports += &format!("if({was_written})gabarito_fits({site},{text},sizeof({text}));");
        }
    }
    edits.wrap(call, "({gabarito_before();GABARITO_AUTO gabarito_result=", format!(";{reports}gabarito_result;}})"));
}

/// The arguments that a call writes a text into, each with the test of whether it did.
fn texts_written<'a>(call: Node<'a>, name: &str) -> Vec<(Node<'a>, String)> {
    let mut texts = Vec::new();
    if name.ends_with("scanf") {
        for (nth, conversion) in conversions(call).into_iter().enumerate() {
            if let ('s' | '[', Some(argument)) = (conversion.letter, conversion.argument) {
                texts.push((gabarito_syntax::c::without_address(argument), format!("gabarito_result>{nth}")));
            }
        }
    } else if name.ends_with("gets") || COPIERS.contains(&name) {
        texts.extend(call.arguments().first().map(|&array| (array, "gabarito_result".into())));
    }
    texts
}

/// The recorder's function for a whole chain of `cin >>` or `cout <<`, or for `getline(cin, ...)`.
fn stream_use(node: Node<'_>) -> Option<&'static str> {
    if node.is(Kind::Call) {
        let is_getline = node.callee().trim_start_matches("std::") == "getline";
        return (is_getline && node.arguments().first()?.text().contains("cin")).then_some("gabarito_stream_read");
    }
    let operator = node.operator();
    if node.parent()?.operator() == operator {
        return None;
    }
    let mut first = node;
    while first.operator() == operator {
        first = first.field("left")?;
    }
    match (first.text().trim_start_matches("std::"), operator) {
        ("cin", ">>") => Some("gabarito_stream_read"),
        ("cout", "<<") => Some("gabarito_stream_printed"),
        _ => None,
    }
}
