//! The copies of a program that get recorded. Every line stays in its place.

use gabarito_runner::{SourceFile, Sources};

use crate::code::{CALLS, Edits, Spot, Variables, library_calls, spots};
use crate::probe::c::is_evaluated;
use crate::probe::c_memory::{is_cpp, starts_unset};
use crate::probe::python::started_by;

/// Makes the position in each stream what the program has really read or printed.
const UNBUFFERED: &str = "#include <stdio.h>
__attribute__((constructor(102))) static void gabarito_start(void) { setvbuf(stdin, 0, _IONBF, 0); setvbuf(stdout, 0, _IONBF, 0); }
";

fn with_log(mut sources: Sources) -> Sources {
    sources.files.insert("gabarito_log.py".into(), include_str!("gabarito_log.py").into());
    sources
}

pub(super) fn of_python(sources: &Sources) -> Sources {
    with_log(started_by(sources, "gabarito_python.py", include_str!("gabarito_python.py")))
}

/// Memory that has no value yet is filled with the byte that `gabarito_steps.py` shows as unset.
pub(super) fn of_native(sources: &Sources) -> Sources {
    let (files, mut edits) = (sources.parse(), Edits::default());
    for variable in Variables::of(&files).0.iter().filter(|variable| starts_unset(variable, is_cpp(variable.name))) {
        edits.wrap(
            variable.declaration,
            "",
            format!("__builtin_memset((void*)&{0},0xFE,sizeof {0});", variable.name.text()),
        );
    }
    let calls = library_calls(&files, "malloc").into_iter().map(|(file, node)| Spot::new(file, node));
    for function in calls
        .filter(|call| is_evaluated(*call))
        .filter_map(|call| Some((call.field("function")?, call.field("arguments")?)))
    {
        edits.replace(function.0, "({__SIZE_TYPE__ gabarito_size=");
        edits.wrap(function.1, "", ";void*gabarito_block=__builtin_malloc(gabarito_size);gabarito_block?__builtin_memset(gabarito_block,0xFE,gabarito_size<65536?gabarito_size:65536):gabarito_block;})");
    }
    let mut copy = with_log(unbuffered(sources, &files, edits));
    copy.files.insert("gabarito_steps.py".into(), include_str!("gabarito_steps.py").into());
    copy
}

/// A C or C++ program, with these edits, that holds back nothing that it prints.
pub(crate) fn unbuffered<'a>(sources: &Sources, files: &'a [SourceFile], mut edits: Edits<'a>) -> Sources {
    let unsynced = spots(files, CALLS).into_iter().filter(|call| call.callee().ends_with("sync_with_stdio"));
    unsynced.flat_map(Spot::arguments).for_each(|argument| edits.replace(argument, "true"));
    let mut copy = edits.applied(sources);
    copy.files.insert("gabarito_start.c".into(), UNBUFFERED.into());
    copy
}
