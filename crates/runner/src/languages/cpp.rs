//! C++.

use super::{c, gnu, mingw};
use crate::language::{Exception, Files, Language, Meaning, Staged, by_system};
use crate::language::{Helper, Precompiled};
use crate::regex;

/// C++, through GCC or clang.
pub static CPP: Language = Language {
    name: "C++",
    package_code: "cpp",
    extensions: &["cpp", "cc", "cxx", "c++"],
    companions: &["h", "hpp", "hh", "hxx", "tpp", "inc", "c"],
    claims,
    grammar: Some(&gabarito_syntax::CPP),
    tools: gnu::CPP_TOOLS,
    install: by_system("sudo apt install g++", c::BASE.install, c::BASE.install),
    stage,
    // C++14 dropped `gets`, and later standards took names such as `size` and `byte`.
    dialects: &["-std=gnu++17", "-std=gnu++2b", "-std=gnu++14", "-std=gnu++11"],
    read_refusal: gnu::read_cpp,
    exception,
    precompiled,
    leading_headers,
    ..c::BASE
};

/// Compiling `<bits/stdc++.h>` is most of the time of a contest program. If GCC finds the precompiled one
/// unfit, as after a `#define` that changes it, this stand-in leads it to the real one.
static ALL_HEADERS: Precompiled = Precompiled {
    helper: Helper { language: &HEADER, files: &[("bits/stdc++.h", "#include_next <bits/stdc++.h>\n")] },
    option: "-I{dir}",
};

static HEADER: Language = Language {
    name: "C++",
    tools: gnu::CPP_TOOLS,
    build: "{tool} {flags} -fcommon -fsigned-char -ffp-contract=off {arithmetic} -U_GLIBCXX_ASSERTIONS -D_GLIBCXX_NO_ASSERTIONS -pthread {judge} -std=gnu++17 -x c++-header {entry} -o {entry}.gch",
    modes: c::BASE.modes,
    online_judge: c::BASE.online_judge,
    ..Language::PLAIN
};

fn precompiled(files: &Files, entry: &str) -> Option<&'static Precompiled> {
    if cfg!(windows) {
        return Some(&mingw::SHIM_FOR_CPP);
    }
    let text = String::from_utf8_lossy(files.get(entry)?);
    regex!(r"#\s*include\s*<bits/stdc\+\+\.h>")
        .is_match(&text)
        .then_some(&ALL_HEADERS)
        .filter(|_| cfg!(target_os = "linux"))
}

/// Including these before the program changes nothing, since it starts by including just the same.
fn leading_headers(files: &Files, entry: &str) -> Option<(&'static Language, String)> {
    // Another file of the student's may start in another way.
    let is_alone = files.keys().all(|name| name == entry || name.starts_with("gabarito_recorder."));
    if !cfg!(target_os = "linux") || !is_alone || precompiled(files, entry).is_some() {
        return None;
    }
    let file = CPP.parse(files.get(entry)?)?;
    let includes = gabarito_syntax::c::leading_includes(&file).into_iter();
    let paths: Vec<&str> = includes.map(|include| include.field_text("path")).collect();
    // The headers of C take no time.
    if paths.iter().all(|path| path.ends_with(".h>")) {
        return None;
    }
    let text: String = paths.iter().map(|path| format!("#include {path}\n")).collect();
    Some((&HEADER, text))
}

/// Only GCC's library has `<bits/stdc++.h>`, so one is put where the compiler looks last.
fn stage(language: &Language, files: &Files, entry: &str, imported: &[String]) -> Staged {
    let mut staged = c::stage(language, files, entry, imported);
    if imported.iter().any(|path| path == "bits/stdc++.h") {
        staged.files.insert("gabarito_include/bits/stdc++.h".into(), include_str!("drivers/stdc++.h").into());
        staged.arguments.extend(["-idirafter", "gabarito_include"].map(String::from));
    }
    staged
}

/// Whether a compiler's first error, with the line that it quotes, shows something of C++17 or later.
pub(crate) fn is_about_newer_cpp(said: &str) -> bool {
    let first: String = said.lines().skip_while(|line| !line.contains("error")).take(2).collect();
    let newer = regex!(
        r"auto\s*&{0,2}\s*\[|if\s+constexpr|\b(?:optional|string_view|variant|span|concept|ranges|views|ssize|gcd|lcm|clamp)\b|<=>|missing template arguments before|no member named .(?:contains|starts_with|ends_with|extract)"
    );
    newer.is_match(&first)
}

/// A `.C` file is C++ if it includes one of that language's headers.
fn claims(name: &str, bytes: &[u8]) -> bool {
    let is_cpp = |header: &String| !header.contains('.') || header.starts_with("bits/");
    name.ends_with(".C") && CPP.parse(bytes).is_some_and(|tree| (CPP.imports)(&tree).iter().any(is_cpp))
}

fn exception(stderr: &str) -> Option<Exception> {
    let form = regex!(r"terminate called after throwing an instance of '([^'\n]+)'(?:\s+what\(\): +(.*))?");
    let found = form.captures_iter(stderr).last()?;
    let meaning = if &found[1] == "std::bad_alloc" { Meaning::OutOfMemory } else { Meaning::Other };
    let message = found.get(2).map_or("", |message| message.as_str()).to_owned();
    Some(Exception { name: found[1].to_owned(), message, frames: Vec::new(), meaning })
}
