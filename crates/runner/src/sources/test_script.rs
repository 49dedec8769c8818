//! Recognising the script with which a course lets students test their program.
//!
//! A mistake here would judge the wrong file, so a name is never enough: students call their programs `teste.py` too.

use crate::regex;

/// Whether the file `name` only puts one of the `others` to the test.
pub(super) fn is_test_script(name: &str, source: &str, others: &[&str]) -> bool {
    if reads_own_input(source) {
        return false;
    }
    if is_named_as_one(name) {
        return starts_a_program(source) || feeds_a_module(source);
    }
    starts_a_program(source) && others.iter().any(|other| quotes(source, other))
}

fn is_named_as_one(path: &str) -> bool {
    regex!(r"(?i-u)test|check|grade|judge|juiz|corret|corrig|avali|verific").is_match(file_name(path))
}

fn reads_own_input(source: &str) -> bool {
    let read = regex!(
        r"(?:\b|raw_)input\s*\(|sys\.stdin\s*[^=\s]|process\.stdin|/dev/stdin|(?:open|readFileSync)\(0|\bscanf\b|\bcin\b|\bgetchar\b|\bstdin\s*\)|System\.in\b"
    );
    code_lines(source).any(|line| read.is_match(line))
}

fn starts_a_program(source: &str) -> bool {
    let start = regex!(
        r"subprocess\.\w+\(|from subprocess import|\bpexpect\b|child_process|ProcessBuilder|\b(?:system|popen)\s*\("
    );
    let tidies_terminal = regex!(r#"["'](?:cls|clear|pause|PAUSE|CLS|color|chcp|title)\b"#);
    code_lines(source).any(|line| start.is_match(line) && !tidies_terminal.is_match(line))
}

/// Whether it runs Python code within itself, on an input of its own making.
fn feeds_a_module(source: &str) -> bool {
    let feed = regex!(r"\brunpy\b|sys\.stdin\s*=|builtins\.input|\bdoctest\.testfile\b");
    code_lines(source).any(|line| feed.is_match(line))
}

/// Whether a string in `source` names the file at `path`, or the program that is built from it.
fn quotes(source: &str, path: &str) -> bool {
    let file = file_name(path);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let strings = regex!(r#""[^"\n]*"|'[^'\n]*'"#).find_iter(source);
    let mut words = strings.flat_map(|string| string.as_str().split(['"', '\'', ' ', '/', '\\']));
    words.any(|word| word == file || word.trim_end_matches(".exe") == stem)
}

fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    source.lines().map(str::trim_start).filter(|line| !line.starts_with('#') && !line.starts_with("//"))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
