//! Rust.

use crate::language::{Entry, Exception, Language, Meaning, by_system, frames};
use crate::regex;
use crate::syntax::SyntaxTree;

/// Rust, through rustc alone.
pub static RUST: Language = Language {
    name: "Rust",
    package_code: "rust",
    extensions: &["rs"],
    grammar: Some(|| tree_sitter_rust::LANGUAGE.into()),
    entry: Entry::Main(|tree| tree.sequence(&["fn", "main", "("]).is_some()),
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

fn imports(tree: &SyntaxTree) -> Vec<String> {
    let modules = tree.find(&["mod_item"]).filter(|module| module.child_by_field_name("body").is_none());
    let names = modules.map(|module| tree.field(module, "name"));
    names.flat_map(|name| [format!("{name}.rs"), format!("{name}/mod.rs")]).collect()
}

fn exception(stderr: &str) -> Option<Exception> {
    let found = regex!(r"panicked at .*\n(.*)").captures_iter(stderr).last()?;
    let frames = frames(regex!(r"panicked at (.+?):(\d+)"), &found[0]);
    Some(Exception { name: "panic".into(), message: found[1].to_owned(), frames, meaning: Meaning::Other })
}
