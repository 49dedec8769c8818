//! C.

use gabarito_syntax::{Node, SourceFile};

use super::{gnu, mingw};
use crate::language::{Entry, Files, Language, Mode, Staged, by_system, has_ending, stage_as_text};
use crate::language::{Helper, Warm};

/// C, through GCC or clang.
pub static C: Language = BASE;

pub(super) const BASE: Language = Language {
    name: "C",
    package_code: "c",
    extensions: &["c"],
    companions: &["h"],
    grammar: Some(&gabarito_syntax::C),
    entry: Entry::Main(|parsed| parsed.sequence(&["main", "("]).is_some()),
    imports,
    imports_ignore_case: true,
    test_frameworks: &["catch.hpp", "catch2/", "doctest.h", "gtest/", "unity.h", "CUnit/", "criterion/", "cmocka.h"],
    stage,
    tools: gnu::C_TOOLS,
    install: by_system(
        "sudo apt install gcc",
        "codeblocks.org, codeblocks-mingw-nosetup.zip",
        "xcode-select --install",
    ),
    // Judges run x86-64, where `char` is signed and `a * b + c` is rounded twice. The dot keeps the
    // program's name apart from any file or folder of the student's. Unoptimised, GCC 15
    // would stop at an index outside a vector before the sanitizer could say where and how far.
    build: "{tool} {flags} -fcommon -fsigned-char -ffp-contract=off {arithmetic} -U_GLIBCXX_ASSERTIONS -D_GLIBCXX_NO_ASSERTIONS -I. {judge} {dialect} {sources} -o .program{exe} -lm",
    // C11 dropped `gets`, GCC 14 and clang 16 refuse much old C, and C23 made `bool` a keyword.
    dialects: &["-std=gnu99", "-std=gnu17", "-std=gnu99 -fpermissive -Wno-everything", "-std=gnu2x"],
    read_refusal: gnu::read_c,
    modes: &[
        (Mode::Judge, "-O2 -w"),
        (Mode::Debug, "-O0 -Wall -Wextra -ftabstop=1"),
        (Mode::Stepped, "-O0 -g -w"),
        (
            Mode::Sanitized,
            if cfg!(windows) {
                mingw::CHECKS
            } else {
                "-O0 -Wall -Wextra -ftabstop=1 -g -fdebug-prefix-map={dir}=. -fsanitize=address,undefined"
            },
        ),
    ],
    online_judge: Some("-DONLINE_JUDGE"),
    run: "{dir}/.program{exe}",
    warm: Some(&WARM),
    precompiled: |_, _| cfg!(windows).then_some(&mingw::SHIM_FOR_C),
    environment: &[
        ("ASAN_OPTIONS", "detect_leaks=0:allocator_may_return_null=1:handle_abort=1"),
        ("UBSAN_OPTIONS", "print_stacktrace=0"),
    ],
    trivial: "#include <stdio.h>\nint main(void) { return 0; }",
    ..Language::PLAIN
};

/// A library that is loaded before a compiled program starts, and forks it for each input.
pub(super) static WARM: Warm = Warm {
    driver: &Helper { language: &LIBRARY, files: &[("warm.c", include_str!("drivers/warm.c"))] },
    run: "{dir}/.program",
    environment: &[("LD_PRELOAD", "{driver}/warm.so")],
};

/// The debugger. It runs the script `gabarito_steps.py` from among the program's files, and prints nothing itself.
pub static GDB: Language = Language {
    name: "trace (C, C++)",
    tools: &["gdb"],
    installation: &["share/gdb", "share/gcc"],
    install: by_system("sudo apt install gdb", BASE.install, "brew install gdb"),
    run: "{tool} -nx -batch-silent -x {dir}/gabarito_steps.py --args {dir}/.program{exe}",
    ..Language::PLAIN
};

static LIBRARY: Language = Language {
    name: "C",
    extensions: &["c"],
    tools: gnu::C_TOOLS,
    build: "{tool} -O1 -shared -fPIC {sources} -o warm.so",
    ..Language::PLAIN
};

fn imports(parsed: &SourceFile) -> Vec<String> {
    let path = |include: Node<'_>| include.field_text("path").trim_matches(['"', '<', '>']).replace('\\', "/");
    parsed.find("preproc_include").map(path).collect()
}

pub(super) fn stage(language: &Language, files: &Files, entry: &str, imported: &[String]) -> Staged {
    let mut staged = Staged { sources: Vec::new(), ..stage_as_text(language, files, entry, imported) };
    for (name, bytes) in files {
        // `'ç'` is one byte only in the student's own encoding, so a legacy one is kept.
        if gabarito_solve::text::decode(bytes.clone(), None).is_ok_and(|(_, guessed)| guessed.is_some()) {
            staged.files.insert(name.clone(), bytes.clone());
        }
        let is_compiled = language.is_source(name) || has_ending(name, BASE.extensions);
        if !is_compiled || imported.iter().any(|path| path.eq_ignore_ascii_case(name)) {
            continue;
        }
        // To a compiler `.C` is C++, but from Windows it is often C in capitals.
        let lowered = name.strip_suffix(".C").map_or(name.clone(), |stem| format!("{stem}.c"));
        if let Some(bytes) = staged.files.remove(name) {
            staged.files.insert(lowered.clone(), bytes);
        }
        staged.renamed.insert(lowered.clone(), name.clone());
        staged.sources.push(lowered);
    }
    // Windows finds `fila.h` for `#include "Fila.h"`.
    for spelling in imported.iter().filter(|spelling| !files.contains_key(*spelling)) {
        if let Some(name) = files.keys().find(|name| name.eq_ignore_ascii_case(spelling)) {
            staged.files.insert(spelling.clone(), staged.files[name].clone());
            staged.renamed.insert(spelling.clone(), name.clone());
        }
    }
    staged.arguments = files.keys().filter_map(|name| Some(format!("-I./{}", name.rsplit_once('/')?.0))).collect();
    staged.arguments.dedup();
    if cfg!(windows) {
        mingw::behave_as_on_judge(&mut staged);
    } else {
        staged.arguments.push("-pthread".into());
        staged.arguments.extend(cfg!(target_os = "macos").then(|| "-Wl,-stack_size,0x10000000".into()));
    }
    staged
}
