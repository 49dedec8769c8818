//! Putting every mutant in one program of C, C++, Java or JavaScript. It runs as those that its driver marks as chosen.

use std::collections::{HashMap, HashSet};

use gabarito_runner::{Sources, regex};
use gabarito_syntax::{Edits, Family, Kind, Node, SourceFile, nodes};

use super::mutant::{Mutant, Slot};

const PRIMITIVES: [&str; 7] = ["int", "long", "double", "float", "char", "short", "byte"];
/// In C each mutant gets this many line numbers of its own, by which the compiler's errors name it.
const LINES_EACH: usize = 1000;

/// Makes each piece that a mutant rewrites a choice among its versions.
pub(crate) fn add_choices<'a>(mutants: &[Mutant<'a>], edits: &mut Edits<'a>) {
    let mut versions_of: HashMap<Slot<'a>, String> = HashMap::new();
    for (number, mutant) in mutants.iter().enumerate() {
        for (slot, text) in &mutant.rewrites {
            *versions_of.entry(*slot).or_default() += &version(*slot, number, text);
        }
    }
    let mut slots = Vec::from_iter(versions_of);
    // What goes beside a statement must not end up inside that statement's own choice.
    slots.sort_by_key(|(slot, _)| {
        (!matches!(slot, Slot::Before(_) | Slot::After(_)), slot.bytes().start, slot.bytes().end)
    });
    for (slot, mut versions) in slots {
        let family = slot.node().file.family();
        versions += if family == Family::C { "\n#line 1 \"gabarito-original\"\n" } else { "\n/*gabarito original*/" };
        match (slot, family) {
            (Slot::Test(node), Family::C) => edits.wrap(node, format!("({versions}!!("), "))"),
            (Slot::Clause(node), Family::C) => edits.wrap(node, format!("({versions}(void)("), "))"),
            (Slot::Clause(node), Family::Java) => {
                edits.wrap(node, format!("gabarito.Mutants.drop({versions}(Object)("), "))")
            }
            (Slot::Test(node) | Slot::Value(node) | Slot::Clause(node), _) => {
                edits.wrap(node, format!("({versions}("), "))")
            }
            (Slot::Before(node), _) => edits.wrap(node, versions, ""),
            // A statement of JavaScript may have no `;` of its own.
            (Slot::After(node), Family::JavaScript) => edits.wrap(node, "", format!(";{versions}")),
            (Slot::After(node), _) => edits.wrap(node, "", versions),
            (Slot::Statements(first, _), _) => {
                edits.wrap_bytes(first.file, slot.bytes(), format!("{{{versions}{{"), "}}")
            }
        }
    }
}

/// Code that runs `text` for the mutant of this number, and otherwise what follows it.
fn version(slot: Slot<'_>, number: usize, text: &str) -> String {
    let family = slot.node().file.family();
    let (mark, chosen) = match family {
        Family::C => (format!("#line {} \"gabarito-change\"\n", number * LINES_EACH + 1), "gabarito_chosen"),
        Family::Java => (format!("/*gabarito {number}*/"), "gabarito.Mutants.CHOSEN"),
        _ => (String::new(), "gabaritoChosen"),
    };
    let is_chosen = format!("{chosen}[{number}]");
    let code = match (slot, family) {
        (Slot::Test(_), Family::C) => format!("{is_chosen}?!!({text}):"),
        (Slot::Clause(_), Family::C) => format!("{is_chosen}?(void)({text}):"),
        (Slot::Clause(_), Family::Java) => format!("{is_chosen}?(Object)({text}):"),
        // With the cast, a version of the wrong type is refused on its own line.
        (Slot::Test(_), Family::Java) => format!("{is_chosen}?(boolean)({text}):"),
        (Slot::Value(value), Family::Java) if value.parent().is_some_and(|up| !up.is(Kind::Loop)) => {
            format!("{is_chosen}?({})({text}):", declared_type(value))
        }
        (Slot::Test(_) | Slot::Value(_) | Slot::Clause(_), _) => format!("{is_chosen}?({text}):"),
        (Slot::Before(_) | Slot::After(_), _) => format!("if({is_chosen}){{{text}}}"),
        (Slot::Statements(..), _) => format!("if({is_chosen}){{{text}}}else"),
    };
    format!("\n{mark}{code}")
}

fn declared_type(value: Node<'_>) -> String {
    let brackets = value.parent().map_or("", |declarator| declarator.field_text("dimensions"));
    value.enclosing(Kind::Declaration).map_or("", |declaration| declaration.field_text("type")).to_owned() + brackets
}

/// Java refuses a variable that may have no value, as any may once a statement can be left out.
pub(crate) fn start_java_variables<'a>(files: &'a [SourceFile], edits: &mut Edits<'a>) {
    for declaration in nodes(files, Kind::Declaration).into_iter().filter(|it| it.keyword() != "final") {
        for declarator in declaration.fields("declarator").into_iter().filter(|it| it.field("value").is_none()) {
            let start = match declaration.field_text("type") {
                _ if declarator.field("dimensions").is_some() => "=null",
                "boolean" => "=false",
                type_name if PRIMITIVES.contains(&type_name) => "=0",
                _ => "=null",
            };
            edits.wrap(declarator, "", start);
        }
    }
}

/// The numbers of the mutants that the compiler `said` are wrong in `copy`.
pub(crate) fn refused(said: &str, copy: &Sources) -> HashSet<usize> {
    let of_c = regex!(r"(?m)^gabarito-change:(\d+):\d+: error").captures_iter(said);
    let mut refused: HashSet<usize> =
        of_c.filter_map(|error| Some(error[1].parse::<usize>().ok()? / LINES_EACH)).collect();
    let texts: Vec<_> = copy.files.values().map(|bytes| String::from_utf8_lossy(bytes)).collect();
    let files: Vec<Vec<&str>> = texts.iter().map(|text| text.lines().collect()).collect();
    // javac knows a file by its class's name, so it is told by the line that is quoted.
    for error in regex!(r"(?m)\.java:(\d+): error.*\n(.*)").captures_iter(said) {
        let line: usize = error[1].parse().unwrap_or_default();
        let up_to_error = files.iter().filter_map(|lines| lines.get(..line));
        let mut quoted = up_to_error.filter(|lines| lines.last().is_some_and(|last| last.trim() == error[2].trim()));
        let mark = quoted.next().and_then(|lines| lines.iter().rev().find_map(|text| text.strip_prefix("/*gabarito ")));
        refused.extend(mark.and_then(|mark| mark.split('*').next()?.parse::<usize>().ok()));
    }
    refused
}
