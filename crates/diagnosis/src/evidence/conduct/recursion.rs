//! Whether a function of the program is called while it is still running.

use std::collections::HashSet;

use gabarito_runner::{Ending, Sources};
use gabarito_syntax::{Edits, Family, Kind, Node};

use super::runs;
use crate::evidence::subject::Subject;

/// With fewer different answers, the tests may all be base cases.
const MIN_ANSWERS: usize = 3;

const OF_C: &str = r#"#ifndef GABARITO_CALLS
#define GABARITO_CALLS
#include <stdio.h>
static void gabarito_leave(int **depth) { --**depth; }
static int *gabarito_enter(int *depth, int place) {
    if (++*depth > 1) { fprintf(stderr, "\ngabarito-saw %d\n", place); fflush(stderr); __builtin__Exit(0); }
    return depth;
}
#endif
"#;
const OF_JAVA: &str = r#"package gabarito;
public final class Calls {
    static final java.util.BitSet RUNNING = new java.util.BitSet();
    public static void enter(int place) {
        if (RUNNING.get(place)) { System.err.println("\ngabarito-saw " + place); Runtime.getRuntime().halt(0); }
        RUNNING.set(place);
    }
    public static void leave(int place) { RUNNING.clear(place); }
}
"#;
const OF_JAVASCRIPT: &str = r#"
function gabaritoCall(place, body) {
  const running = (globalThis.gabaritoRunning ??= new Set());
  if (running.has(place)) { console.error(`\ngabarito-saw ${place}`); process.exit(0); }
  running.add(place);
  try { return body(); } finally { running.delete(place); }
}
"#;

pub(crate) enum Recursion<'a> {
    /// In a run, of this function.
    Seen(Option<Node<'a>>),
    Absent,
    Unknown,
}

impl<'a> Recursion<'a> {
    pub fn of(subject: &Subject<'a>) -> Self {
        let lambdas = subject.find(&["lambda", "lambda_expression", "arrow_function", "function_expression"]);
        let mut functions = subject.find(Kind::Function);
        functions.extend(Vec::from_iter(
            lambdas.into_iter().filter(|lambda| !functions.contains(lambda) && lambda.is_named()),
        ));
        let Some((copy, is_whole)) = watching_copy(subject, &functions) else { return Self::Unknown };
        let Ok(copy) = subject.build_unoptimised(copy) else { return Self::Unknown };
        let could_recurse = has_cycle(&functions);
        let tests = runs::tests(subject);
        let mut ended = 0;
        for execution in tests.iter().map_while(|test| runs::run(subject, &copy, test)) {
            if let Some(place) = runs::seen(&execution) {
                return Self::Seen(function_at(subject, &functions, &place));
            }
            if execution.ending != Ending::Exited(0) {
                break;
            }
            ended += 1;
        }
        let answers: HashSet<String> = tests.iter().filter_map(|test| test.answer.text().ok()).collect();
        let had_its_chance = is_whole && ended == tests.len() && answers.len() >= MIN_ANSWERS;
        if had_its_chance || !could_recurse && ended > 0 { Self::Absent } else { Self::Unknown }
    }
}

/// `place` is its index, or in Python a line and a file.
fn function_at<'a>(subject: &Subject<'a>, functions: &[Node<'a>], place: &str) -> Option<Node<'a>> {
    match place.split_once(' ') {
        Some((line, path)) => subject.file(path)?.statement_at(line.parse().ok()?),
        None => functions.get(place.parse::<usize>().ok()?).copied(),
    }
}

/// The copy, and whether it watches every function.
fn watching_copy<'a>(subject: &Subject<'a>, functions: &[Node<'a>]) -> Option<(Sources, bool)> {
    let (sources, family) = (subject.sources(), subject.family());
    match family {
        Family::Python => {
            return Some((sources.started_by("gabarito_calls.py", include_str!("gabarito_calls.py")), true));
        }
        Family::Other => return None,
        _ => {}
    }
    let mut edits = Edits::default();
    let mut is_whole = subject.files.iter().all(|file| !file.root().has_error());
    for (place, function) in functions.iter().enumerate() {
        let Some(body) = function.field("body") else { continue };
        is_whole &= watch(family, *function, body, place, &mut edits);
    }
    let mut copy = sources.edited(&edits);
    for file in subject.files {
        let text = copy.files.get_mut(&file.name)?;
        match family {
            Family::C => *text = [OF_C.as_bytes(), text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text)].concat(),
            Family::JavaScript => text.extend(OF_JAVASCRIPT.bytes()),
            _ => {}
        }
    }
    copy.files.extend((family == Family::Java).then(|| ("gabarito/Calls.java".into(), OF_JAVA.into())));
    Some((copy, is_whole))
}

/// Says whether it could.
fn watch<'a>(family: Family, function: Node<'a>, body: Node<'a>, place: usize, edits: &mut Edits<'a>) -> bool {
    let is_block = body.is(Kind::Block);
    match family {
        Family::C if is_block && body.is_rewritable() => {
            let guard = "static int gabarito_depth;int*gabarito_call __attribute__((cleanup(gabarito_leave)))";
            edits.wrap_inside(body, format!("{guard}=gabarito_enter(&gabarito_depth,{place});"), "");
        }
        Family::Java if function.is("method_declaration") => {
            edits.wrap_inside(
                body,
                format!("gabarito.Calls.enter({place});try{{"),
                format!("}}finally{{gabarito.Calls.leave({place});}}"),
            );
        }
        Family::Java => return !function.is("lambda_expression"),
        Family::JavaScript if body.find(&["await_expression", "yield_expression", "super"]).is_empty() => {
            match is_block {
                true => edits.wrap_inside(body, format!("return gabaritoCall({place},()=>{{"), "});"),
                false => edits.wrap(body, format!("gabaritoCall({place},()=>("), "))"),
            }
        }
        _ => return false,
    }
    true
}

/// Whether some function names itself, directly or through others. One with no name may be called by any.
fn has_cycle(functions: &[Node<'_>]) -> bool {
    let names = |caller: &Node<'_>, callee: &Node<'_>| {
        let name = callee.function_name().rsplit(':').next().unwrap_or_default();
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') && !name.is_empty();
        let is_special = !is_plain || name.starts_with("__");
        caller.field("body").is_some_and(|body| {
            if is_special {
                !body.find(Kind::Call).is_empty()
            } else {
                body.text().contains(name) && body.descendants().any(|part| part.text() == name)
            }
        })
    };
    let mut left = functions.to_vec();
    // One that names none of those that are left is in no cycle.
    while let Some(leaf) = left.iter().position(|caller| !left.iter().any(|callee| names(caller, callee))) {
        left.swap_remove(leaf);
    }
    !left.is_empty()
}
