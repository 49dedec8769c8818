//! The recording copy of a C or C++ program.

use gabarito_runner::{SourceFile, Sources};

use super::sites::{Role, Sites, is_rewritable};
use super::{c_calls, c_memory};
use crate::code::{CALLS, Edits, LOOPS, Spot, Variables, spots};

pub(crate) fn copy<'a>(sources: &Sources, files: &'a [SourceFile], sites: &mut Sites<'a>) -> Sources {
    let (mut edits, variables) = (counting_steps(files, sites), Variables::of(files));
    // A crash in a loop's test is the loop's, and not that of the last statement in it.
    for (site, &(spot, role)) in sites.0.iter().enumerate() {
        if let Some(condition) = spot.condition().filter(|condition| role == Role::Turn && !condition.is_statement()) {
            edits.wrap(condition, format!("(gabarito_at({site}),"), ")");
        }
    }
    c_calls::watch(files, &variables, sites, &mut edits);
    c_memory::watch(files, &variables, sites, &mut edits);
    with_recorder(sources, files, edits)
}

/// The edits that count steps and calls, and that fill unset variables.
pub(crate) fn counting_steps<'a>(files: &'a [SourceFile], sites: &mut Sites<'a>) -> Edits<'a> {
    let mut edits = Edits::default();
    for function in spots(files, &["function_definition"]) {
        if let Some(body) =
            function.field("body").filter(|body| body.kind() == "compound_statement" && is_rewritable(*body))
        {
            let site = sites.add(function, Role::End);
            let enter = "int gabarito_caller __attribute__((cleanup(gabarito_leave)))=gabarito_enter();";
            edits.wrap_inside(body, enter, format!("gabarito_end({site});"));
        }
    }
    sites.add_steps(files, "gabarito_step", &mut edits);
    c_memory::fill_unset(files, sites, &mut edits);
    // Apart from stdio, C++'s streams would keep their positions to themselves.
    let unsynced = spots(files, CALLS).into_iter().filter(|call| call.callee().ends_with("sync_with_stdio"));
    unsynced.flat_map(Spot::arguments).for_each(|argument| edits.replace(argument, "true"));
    edits
}

/// The edited program, with the functions that the edits call.
pub(crate) fn with_recorder<'a>(sources: &Sources, files: &'a [SourceFile], mut edits: Edits<'a>) -> Sources {
    for file in files {
        // A precompiled header is used only if it comes before any code.
        let first = Spot::root(file)
            .children()
            .into_iter()
            .next()
            .filter(|first| first.kind() == "preproc_include" && first.text().ends_with('\n'));
        let (start, line) = first.map_or((0, 1), |first| (first.node.end_byte(), first.node.end_position().row + 1));
        edits.wrap_bytes(
            file,
            start..file.tree.source().len(),
            format!("#include \"gabarito_recorder.h\"\n#line {line}\n"),
            "",
        );
    }
    let mut sources = edits.applied(sources);
    sources.files.insert("gabarito_recorder.h".into(), include_str!("gabarito_recorder.h").into());
    sources.files.insert("gabarito_recorder.c".into(), include_str!("gabarito_recorder.c").into());
    sources
}

/// Whether it is an expression that runs, unlike one that only gives a size, a type or a constant.
pub(crate) fn is_evaluated(spot: Spot<'_>) -> bool {
    let fixed = [
        "sizeof_expression",
        "decltype",
        "array_declarator",
        "template_argument_list",
        "lambda_capture_specifier",
        "enumerator",
        "macro_type_specifier",
    ];
    let is_fixed = |up: Spot<'_>| {
        up.is(&fixed)
            || up.kind() == "declaration"
                && up.children().iter().any(|part| ["static", "constexpr"].contains(&part.text()))
            || up.parent().is_some_and(|case| case.kind() == "case_statement" && case.field("value") == Some(up))
    };
    is_rewritable(spot)
        && !spot.outwards().take_while(|up| up.kind() != "compound_statement" && !up.is(LOOPS)).any(is_fixed)
}
