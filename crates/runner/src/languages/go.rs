//! Go.

use crate::language::{Entry, Exception, Language, Meaning, by_system, frames};
use crate::regex;

/// Go, with its standard library alone.
pub static GO: Language = Language {
    name: "Go",
    package_code: "go",
    extensions: &["go"],
    entry: Entry::Main(|parsed| regex!(r"\bfunc\s+main\s*\(").is_match(parsed.text())),
    tools: &["go"],
    locate: &["env", "GOROOT"],
    installation: &["pkg", "src", "VERSION", "go.env"],
    version_flag: "version",
    install: by_system("sudo apt install golang-go", "go.dev/dl", "brew install go"),
    build: "{tool} build -o .program{exe} {sources}",
    run: "{dir}/.program{exe}",
    environment: &[("GO111MODULE", "off"), ("GOTOOLCHAIN", "local"), ("CGO_ENABLED", "0"), ("GOMAXPROCS", "2")],
    trivial: "package main\nfunc main() {}",
    exception,
    runtime_mb: 64,
    ..Language::PLAIN
};

fn exception(stderr: &str) -> Option<Exception> {
    let found = regex!(r"(?m)^(?:panic|fatal error): (?:runtime error: )?(.*)").captures(stderr)?;
    let meaning = if found[1].contains("out of memory") { Meaning::OutOfMemory } else { Meaning::Other };
    // The first frames are the runtime's, whose files may have the names of the program's own.
    let frames = frames(regex!(r"(?m)^main\..*\n\t(?:.*/)?([^/\n]+\.go):(\d+)"), &stderr[found.get_match().end()..]);
    Some(Exception { name: "panic".into(), message: found[1].to_owned(), frames, meaning })
}
