//! The recording copy of a C or C++ program.

use gabarito_runner::Sources;
use gabarito_syntax::c::leading_includes;
use gabarito_syntax::{Edits, Kind, Node, SourceFile, Variables, nodes};

use super::sites::{Role, Sites};
use super::{c_calls, c_memory};

/// The edits that count steps, and that watch reads, prints and memory.
pub(super) fn watching<'a>(files: &'a [SourceFile], variables: &Variables<'a>, sites: &mut Sites<'a>) -> Edits<'a> {
    let mut edits = counting_steps(files, variables, sites);
    // A crash in a loop's test is the loop's, and not that of the last statement in it.
    for (site, &(node, role)) in sites.0.iter().enumerate() {
        if let Some(condition) = node.condition().filter(|condition| role == Role::Turn && !condition.is_statement()) {
            edits.wrap(condition, format!("(gabarito_at({site}),"), ")");
        }
    }
    c_calls::watch(files, variables, sites, &mut edits);
    c_memory::watch(files, variables, sites, &mut edits);
    edits
}

/// The edits that count steps and calls, and that fill unset variables.
pub(crate) fn counting_steps<'a>(
    files: &'a [SourceFile],
    variables: &Variables<'a>,
    sites: &mut Sites<'a>,
) -> Edits<'a> {
    let mut edits = Edits::default();
    for function in nodes(files, Kind::Function) {
        if let Some(body) = function.body().filter(|body| body.is(Kind::Block) && body.is_rewritable()) {
            let site = sites.add(function, Role::End);
            let enter = "int gabarito_caller __attribute__((cleanup(gabarito_leave)))=gabarito_enter();";
            edits.wrap_inside(body, enter, format!("gabarito_end({site});"));
        }
    }
    sites.add_steps(files, "gabarito_step", &mut edits);
    c_memory::fill_unset(files, variables, sites, &mut edits);
    // Apart from stdio, C++'s streams would keep their positions to themselves.
    let unsynced = nodes(files, Kind::Call).into_iter().filter(|call| call.callee().ends_with("sync_with_stdio"));
    unsynced.flat_map(Node::arguments).for_each(|argument| edits.replace(argument, "true"));
    edits
}

/// The edited program, with the functions that the edits call.
pub(crate) fn with_recorder<'a>(sources: &Sources, files: &'a [SourceFile], mut edits: Edits<'a>) -> Sources {
    for file in files {
        // Precompiled headers are used only if they come before any code.
        let start = leading_includes(file).last().map_or(0, |include| include.end());
        let include = format!("#include \"gabarito_recorder.h\"\n#line {}\n", file.line_of(start));
        edits.wrap_bytes(file, start..file.text().len(), include, "");
    }
    let mut copy = sources.edited(&edits);
    copy.files.insert("gabarito_recorder.h".into(), include_str!("gabarito_recorder.h").into());
    copy.files.insert("gabarito_recorder.c".into(), include_str!("gabarito_recorder.c").into());
    copy
}
