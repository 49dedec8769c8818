//! Rust.

use gabarito_syntax::SourceFile;

use crate::language::{Entry, Exception, Language, Meaning, by_system, frames};
use crate::regex;

/// Rust, through rustc alone.
pub static RUST: Language = Language {
    name: "Rust",
    package_code: "rust",
    extensions: &["rs"],
    grammar: Some(&gabarito_syntax::RUST),
    entry: Entry::Main(|parsed| parsed.sequence(&["fn", "main", "("]).is_some()),
    imports,
    tools: &["rustc"],
    locate: &["--print", "sysroot"],
    install: by_system("sudo apt install rustc", "rustup.rs", "rustup.rs"),
    build: "{tool} -O -A warnings --crate-name main --edition {dialect} ./{entry} -o .program{exe}",
    dialects: &["2021", "2018", "2024"],
    warm: Some(&super::c::WARM),
    run: "{dir}/.program{exe}",
    trivial: "fn main() {}",
    exception,
    ..Language::PLAIN
};

fn imports(parsed: &SourceFile) -> Vec<String> {
    let modules = parsed.find("mod_item").filter(|module| module.field("body").is_none());
    let names = modules.map(|module| module.field_text("name"));
    names.flat_map(|name| [format!("{name}.rs"), format!("{name}/mod.rs")]).collect()
}

fn exception(stderr: &str) -> Option<Exception> {
    let found = regex!(r"panicked at .*\n(.*)").captures_iter(stderr).last()?;
    let frames = frames(regex!(r"panicked at (.+?):(\d+)"), &found[0]);
    Some(Exception { name: "panic".into(), message: found[1].to_owned(), frames, meaning: Meaning::Other })
}
