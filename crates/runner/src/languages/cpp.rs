//! C++.

use super::c;
use crate::language::{Exception, Language, Meaning};
use crate::regex;

/// C++, through GCC or clang.
pub static CPP: Language = Language {
    name: "C++",
    package_code: "cpp",
    extensions: &["cpp", "cc", "cxx", "c++"],
    companions: &["h", "hpp", "hh", "hxx", "tpp", "inc", "c"],
    claims,
    grammar: Some(|| tree_sitter_cpp::LANGUAGE.into()),
    tools: &["g++", "clang++", "c++"],
    install: "sudo apt install g++",
    // C++14 dropped `gets`, and later standards took names such as `size` and `byte`.
    dialects: &["-std=gnu++17", "-std=gnu++2b", "-std=gnu++11"],
    exception,
    ..c::BASE
};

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
