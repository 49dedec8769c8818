//! The copies of a program that get recorded. Every line stays in its place.

use gabarito_runner::Sources;
use gabarito_syntax::c::{is_evaluated, starts_unset};
use gabarito_syntax::{Edits, Kind, SourceFile, Variables, library_calls, nodes};

/// Makes the position in each stream what the program has really read or printed.
const UNBUFFERED: &str = "#include <stdio.h>
__attribute__((constructor(102))) static void gabarito_start(void) { setvbuf(stdin, 0, _IONBF, 0); setvbuf(stdout, 0, _IONBF, 0); }
";

fn with_log(mut sources: Sources) -> Sources {
    sources.files.insert("gabarito_log.py".into(), include_str!("gabarito_log.py").into());
    sources
}

/// Stands for `malloc`, around its argument. Only the start of a large block is filled.
const FILLING_MALLOC: [&str; 2] = [
    "({__SIZE_TYPE__ gabarito_size=",
    ";void*gabarito_block=__builtin_malloc(gabarito_size);\
     gabarito_block?__builtin_memset(gabarito_block,0xFE,gabarito_size<65536?gabarito_size:65536):gabarito_block;})",
];

pub(crate) fn of_python(sources: &Sources) -> Sources {
    with_log(sources.started_by("gabarito_python.py", include_str!("gabarito_python.py")))
}

/// Memory that has no value yet is filled with the byte that `gabarito_steps.py` shows as unset.
pub(crate) fn of_c(sources: &Sources) -> Sources {
    let files = sources.parse();
    let mut edits = Edits::default();
    for variable in Variables::of(&files).iter().filter(|variable| starts_unset(variable)) {
        let name = variable.name.text();
        edits.wrap(variable.declaration, "", format!("__builtin_memset((void*)&{name},0xFE,sizeof {name});"));
    }
    for call in library_calls(&files, "malloc").into_iter().filter(|call| is_evaluated(*call)) {
        if let Some((function, arguments)) = call.field("function").zip(call.field("arguments")) {
            edits.replace(function, FILLING_MALLOC[0]);
            edits.wrap(arguments, "", FILLING_MALLOC[1]);
        }
    }
    let mut copy = with_log(unbuffered(sources, &files, edits));
    copy.files.insert("gabarito_steps.py".into(), include_str!("gabarito_steps.py").into());
    copy
}

/// A C or C++ program, with these edits, that holds back nothing that it prints.
pub fn unbuffered<'a>(sources: &Sources, files: &'a [SourceFile], mut edits: Edits<'a>) -> Sources {
    for call in nodes(files, Kind::Call).into_iter().filter(|call| call.callee().ends_with("sync_with_stdio")) {
        call.arguments().into_iter().for_each(|argument| edits.replace(argument, "true"));
    }
    let mut copy = sources.edited(&edits);
    copy.files.insert("gabarito_start.c".into(), UNBUFFERED.into());
    copy
}
