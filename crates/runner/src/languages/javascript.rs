//! JavaScript.

use crate::language::{Entry, Exception, Files, Language, Meaning, Staged, by_system, frames, stage_as_text};
use crate::regex;
use crate::syntax::{Node, SyntaxTree, ancestors, children, descendants};

/// JavaScript, through Node.
pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    package_code: "javascript",
    extensions: &["js", "mjs", "cjs"],
    grammar: Some(|| tree_sitter_javascript::LANGUAGE.into()),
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
    ancestors(node).any(|around| around.kind().contains("function") || around.kind() == "method_definition")
}

fn acts(tree: &SyntaxTree) -> bool {
    let mut calls = tree.find(&["call_expression", "ERROR"]);
    calls.any(|call| tree.field(call, "function") != "require" && !is_in_function(call))
}

fn imports(tree: &SyntaxTree) -> Vec<String> {
    let statements =
        tree.find(&["import_statement", "export_statement"]).filter_map(|node| node.child_by_field_name("source"));
    let calls =
        tree.find(&["call_expression"]).filter(|&call| matches!(tree.field(call, "function"), "require" | "import"));
    let arguments = calls.filter_map(|call| children(call.child_by_field_name("arguments")?).pop());
    let modules = statements.chain(arguments).map(|module| tree.text(module).trim_matches(['"', '\'', '`']));
    modules.flat_map(|module| [module.to_owned(), format!("{module}.js")]).collect()
}

/// Whether the file uses something that only an ES module may.
fn is_module(tree: &SyntaxTree) -> bool {
    descendants(tree.root()).any(|node| match node.kind() {
        "import_statement" | "export_statement" => true,
        "await" => !is_in_function(node),
        _ => false,
    })
}

fn stage(language: &Language, files: &Files, entry: &str, imported: &[String]) -> Staged {
    let mut staged = stage_as_text(language, files, entry, imported);
    let has_module = staged.sources.iter().filter_map(|name| language.parse(&files[name])).any(|tree| is_module(&tree));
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
