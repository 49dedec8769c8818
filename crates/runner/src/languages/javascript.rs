//! JavaScript.

use gabarito_syntax::{Node, SourceFile};

use crate::language::{Entry, Exception, Files, Language, Meaning, Staged, by_system, frames, stage_as_text};
use crate::regex;

/// JavaScript, through Node.
pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    package_code: "javascript",
    extensions: &["js", "mjs", "cjs"],
    grammar: Some(&gabarito_syntax::JAVASCRIPT),
    entry: Entry::Script(acts),
    imports,
    test_frameworks: &["node:test", "jest", "mocha", "chai", "vitest"],
    stage,
    tools: &["node", "nodejs"],
    locate: &["-p", "process.execPath"],
    install: by_system("sudo apt install nodejs", "nodejs.org", "brew install node"),
    build: "{tool} --check ./{entry}",
    // On Windows node.exe has a stack of 8 MiB, and may not start if it is told of a larger one.
    run: if cfg!(windows) {
        "{tool} --max-old-space-size={mb} --stack-size=8000 {dir}/{entry}"
    } else {
        "{tool} --max-old-space-size={mb} --stack-size={stack_mb}000 {dir}/{entry}"
    },
    trivial: "0",
    exception,
    time_factor: 2,
    startup_ms: 500,
    runtime_mb: 128,
    starts_slowly: true,
    ..Language::PLAIN
};

fn is_in_function(node: Node<'_>) -> bool {
    node.outwards().skip(1).any(|around| around.symbol().contains("function") || around.symbol() == "method_definition")
}

fn acts(parsed: &SourceFile) -> bool {
    let mut calls = parsed.find(&["call_expression", "ERROR"]);
    calls.any(|call| call.field_text("function") != "require" && !is_in_function(call))
}

fn imports(parsed: &SourceFile) -> Vec<String> {
    let statements = parsed.find(&["import_statement", "export_statement"]).filter_map(|node| node.field("source"));
    let calls =
        parsed.find("call_expression").filter(|&call| matches!(call.field_text("function"), "require" | "import"));
    let arguments = calls.filter_map(|call| call.arguments().pop());
    let modules = statements.chain(arguments).map(|module| module.text().trim_matches(['"', '\'', '`']));
    modules.flat_map(|module| [module.to_owned(), format!("{module}.js")]).collect()
}

/// Whether the file uses something that only an ES module may.
fn is_module(parsed: &SourceFile) -> bool {
    parsed.root().descendants().any(|node| match node.symbol() {
        "import_statement" | "export_statement" => true,
        "await" => !is_in_function(node),
        _ => false,
    })
}

fn stage(language: &Language, files: &Files, entry: &str, imported: &[String]) -> Staged {
    let mut staged = stage_as_text(language, files, entry, imported);
    let has_module =
        staged.sources.iter().filter_map(|name| language.parse(&files[name])).any(|parsed| is_module(&parsed));
    let kind = if has_module { "module" } else { "commonjs" };
    staged.files.insert("package.json".into(), format!(r#"{{"type": "{kind}"}}"#).into());
    staged
}

fn exception(stderr: &str) -> Option<Exception> {
    const OUT_OF_MEMORY: &str = "JavaScript heap out of memory";
    if stderr.contains(OUT_OF_MEMORY) {
        let (name, message) = ("RangeError".into(), OUT_OF_MEMORY.into());
        return Some(Exception { name, message, frames: Vec::new(), meaning: Meaning::OutOfMemory });
    }
    let found = regex!(r"(?m)^(\w*Error)(?: \[\w+\])?(?:: (.*))?$").captures_iter(stderr).last()?;
    let frames =
        frames(regex!(r"(?m)^\s*at (?:[^(\n]+ \()?(?:file://)?(.+?):(\d+):\d+\)?"), &stderr[found.get_match().end()..]);
    let message = found.get(2).map_or("", |message| message.as_str()).to_owned();
    Some(Exception { name: found[1].to_owned(), message, frames, meaning: Meaning::Other })
}
