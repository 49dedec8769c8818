//! The copies of a program that get recorded. Every line stays in its place.

use gabarito_runner::Sources;
use gabarito_syntax::c::{is_evaluated, starts_unset};
use gabarito_syntax::{Edits, Kind, Node, SourceFile, Variables, library_calls, nodes};

/// Makes the position in each stream what the program has really read or printed.
const UNBUFFERED: &str = "#include <stdio.h>
__attribute__((constructor(102))) static void gabarito_start(void) { setvbuf(stdin, 0, _IONBF, 0); setvbuf(stdout, 0, _IONBF, 0); }
";

/// The blocks that the program has got or freed, for `gabarito_memory.py`. A freed one has the size 0.
const BLOCKS: &str =
    "void *gabarito_blocks[4096]; __SIZE_TYPE__ gabarito_sizes[4096]; unsigned gabarito_block_count;\n";
/// Lists `gabarito_block`, of `gabarito_size` bytes. Variables need no header, and have the same names in C and C++.
const LIST_BLOCK: &str = "extern void*gabarito_blocks[];extern __SIZE_TYPE__ gabarito_sizes[];extern unsigned gabarito_block_count;\
    gabarito_blocks[gabarito_block_count%4096]=(void*)gabarito_block;gabarito_sizes[gabarito_block_count++%4096]=gabarito_size;";
/// Only the start of a large block is filled.
const FILL_BLOCK: &str =
    "if(gabarito_block)__builtin_memset(gabarito_block,0xFE,gabarito_size<65536?gabarito_size:65536);";

fn with_scripts(mut sources: Sources, scripts: &[(&str, &str)]) -> Sources {
    let shared = [
        ("gabarito_log.py", include_str!("gabarito_log.py")),
        ("gabarito_values.py", include_str!("gabarito_values.py")),
    ];
    sources.files.extend(shared.iter().chain(scripts).map(|&(name, text)| (name.into(), text.into())));
    sources
}

pub(crate) fn of_python(sources: &Sources) -> Sources {
    let copy = sources.started_by("gabarito_python.py", include_str!("gabarito_python.py"));
    with_scripts(copy, &[("gabarito_objects.py", include_str!("gabarito_objects.py"))])
}

/// Memory that has no value yet is filled with the byte that `gabarito_types.py` shows as unset.
pub(crate) fn of_c(sources: &Sources) -> Sources {
    let files = sources.parse();
    let mut edits = Edits::default();
    for variable in Variables::of(&files).iter().filter(|variable| starts_unset(variable)) {
        let name = variable.name.text();
        edits.wrap(variable.declaration, "", format!("__builtin_memset((void*)&{name},0xFE,sizeof {name});"));
    }
    list_blocks(&files, &mut edits);
    let mut copy = unbuffered(sources, &files, edits);
    copy.files.insert("gabarito_start.c".into(), format!("{UNBUFFERED}{BLOCKS}").into());
    let scripts = [
        ("gabarito_steps.py", include_str!("gabarito_steps.py")),
        ("gabarito_memory.py", include_str!("gabarito_memory.py")),
        ("gabarito_types.py", include_str!("gabarito_types.py")),
    ];
    with_scripts(copy, &scripts)
}

/// Makes each allocation tell its size, so that a pointer to it is shown as an array.
fn list_blocks<'a>(files: &'a [SourceFile], edits: &mut Edits<'a>) {
    let is_plain = |call: &Node<'a>| is_evaluated(*call) && call.enclosing("namespace_definition").is_none();
    for name in ["malloc", "calloc", "realloc", "free"] {
        for call in library_calls(files, name).into_iter().filter(is_plain) {
            let arguments = call.arguments();
            let (size, factor) = match (name, &arguments[..]) {
                ("malloc", &[size]) | ("realloc", &[_, size]) => (size, None),
                ("calloc", &[count, size]) => (size, Some(count)),
                ("free", &[block]) => {
                    let start = "({__SIZE_TYPE__ gabarito_size=0;void*gabarito_block=(void*)(";
                    edits.wrap(block, start, format!(");{LIST_BLOCK}gabarito_block;}})"));
                    continue;
                }
                _ => continue,
            };
            let fill = if name == "malloc" { FILL_BLOCK } else { "" };
            let start = "({__SIZE_TYPE__ gabarito_size,gabarito_count=1;void*gabarito_block=";
            edits.wrap(call, start, format!(";gabarito_size*=gabarito_count;{fill}{LIST_BLOCK}gabarito_block;}})"));
            edits.wrap(size, "gabarito_size=(", ")");
            factor.inspect(|count| edits.wrap(*count, "gabarito_count=(", ")"));
        }
    }
    for allocation in nodes(files, "new_expression").into_iter().filter(is_plain) {
        let length = allocation.field("declarator").and_then(|declarator| declarator.field("length"));
        let end = format!(";gabarito_size*=sizeof*gabarito_block;{LIST_BLOCK}gabarito_block;}})");
        edits.wrap(allocation, "({__SIZE_TYPE__ gabarito_size=1;auto gabarito_block=", end);
        length.inspect(|length| edits.wrap(*length, "(gabarito_size=(", "))"));
    }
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
