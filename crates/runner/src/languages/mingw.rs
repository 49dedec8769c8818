//! Making C and C++ behave under Windows's GCC as they do on a judge.

use crate::language::{Helper, Precompiled};
use crate::language::{Language, Staged};

/// The checks that MinGW can compile. It has no library to report them, so `mingw.c` does.
pub(super) const CHECKS: &str = "-O0 -Wall -Wextra -ftabstop=1 -fsanitize=signed-integer-overflow,integer-divide-by-zero,bounds -fstack-protector-all -D_GLIBCXX_DEBUG -L./gabarito_lib";

/// `mingw.c` is compiled apart, since a strict course's flags would refuse it.
pub(super) static SHIM_FOR_C: Precompiled = shim(&C_OBJECT);
pub(super) static SHIM_FOR_CPP: Precompiled = shim(&CPP_OBJECT);

const fn shim(language: &'static Language) -> Precompiled {
    let helper = Helper { language, files: &[("mingw.c", include_str!("drivers/mingw.c"))] };
    Precompiled { helper, option: "{dir}/mingw.o" }
}

/// By its name each shares the toolchain of the programs that it is linked into.
static C_OBJECT: Language = Language { name: "C", tools: super::gnu::C_TOOLS, ..OBJECT };
static CPP_OBJECT: Language = Language { name: "C++", tools: super::gnu::CPP_TOOLS, ..OBJECT };

const OBJECT: Language = Language {
    extensions: &["c"],
    build: "{tool} -x c -std=gnu99 -O1 -D__USE_MINGW_ANSI_STDIO=1 -c {sources} -o mingw.o",
    ..Language::PLAIN
};

pub(super) fn behave_as_on_judge(staged: &mut Staged) {
    // An old GCC cannot open every name, and garbles accents in its messages.
    for (number, name) in staged.sources.iter_mut().enumerate().filter(|(_, name)| !name.is_ascii()) {
        let plain = format!("source{number}_{}", name.replace(|found: char| !found.is_ascii() || found == '/', "_"));
        staged.files.insert(plain.clone(), staged.files[name].clone());
        staged.renamed.insert(plain.clone(), staged.renamed.get(name).unwrap_or(name).clone());
        *name = plain;
    }
    // GCC asks the linker for these, whether or not they were installed.
    staged.files.extend(
        ["ubsan", "ssp", "ssp_nonshared"].map(|name| (format!("gabarito_lib/lib{name}.a"), b"!<arch>\n".to_vec())),
    );
    let arguments = ["-D__USE_MINGW_ANSI_STDIO=1", "-Wl,--wrap=fflush,--wrap=getch,--wrap=getche,--wrap=setlocale"];
    staged.arguments.extend(arguments.map(String::from));
}
