//! The parts of a source that a driver never runs: the student's own `main`, and the functions that only it calls.

use std::collections::HashSet;

use gabarito_judge::OWN_MAIN;
use gabarito_runner::regex;
use gabarito_syntax::{Family, Kind, Node};

use crate::evidence::subject::Subject;

/// A test that names a function is a call, and those are short.
const MAX_CALL_BYTES: u64 = 1 << 16;

/// None, where the student's program starts by itself.
pub(super) fn trial_code<'a>(subject: &Subject<'a>) -> Vec<Node<'a>> {
    if !subject.is_driven() {
        return Vec::new();
    }
    let called = words_of_callers(subject);
    let guards = subject.find(Kind::If).into_iter().filter(|branch| is_main_guard(*branch));
    let (mains, functions): (Vec<Node<'a>>, Vec<Node<'a>>) =
        subject.find(Kind::Function).into_iter().partition(|function| is_main(*function));
    let starts: Vec<Node<'a>> = guards.filter_map(Node::body).chain(mains).collect();
    let mut unused: Vec<Node<'a>> = functions.into_iter().filter(|function| is_called_by_name(*function)).collect();
    unused.retain(|function| !called.contains(function.function_name()));
    // A function that is named in running code runs too, and so may those that it names.
    loop {
        let is_aside = |name: &Node<'a>| starts.iter().chain(&unused).any(|part| part.contains(*name));
        let names = subject.find(Kind::Name).into_iter().filter(|name| !is_aside(name) && !is_only_listed(*name));
        let named: HashSet<&str> = names.map(Node::text).collect();
        let count = unused.len();
        unused.retain(|function| !named.contains(function.function_name()));
        if unused.len() == count {
            return [starts, unused].concat();
        }
    }
}

/// Every word of the driver, of the macros, and of the tests, which may be calls.
fn words_of_callers(subject: &Subject<'_>) -> HashSet<String> {
    let sources = subject.sources();
    let given = sources.files.iter().filter(|(name, _)| !subject.own_sources.files.contains_key(*name));
    let mut texts: Vec<String> = given.map(|(_, bytes)| String::from_utf8_lossy(bytes).into_owned()).collect();
    texts.extend(subject.find("preproc_arg").into_iter().map(|body| body.text().to_owned()));
    let short_tests = subject.check.problem.tests.iter().filter(|test| test.input.size() <= MAX_CALL_BYTES);
    texts.extend(short_tests.filter_map(|test| test.input.text().ok()));
    let words = texts.iter().flat_map(|text| regex!(r"\w+").find_iter(text));
    words.map(|word| word.as_str().to_owned()).collect()
}

fn is_main_guard(branch: Node<'_>) -> bool {
    let guard = regex!(r"^\(?(?:__name__\s*==|require\.main\s*==)");
    branch.condition().is_some_and(|test| guard.is_match(test.text()))
}

fn is_main(function: Node<'_>) -> bool {
    let name = function.function_name();
    name == OWN_MAIN || name == "main" && function.file.family() == Family::Java
}

/// A method or an operator may run with its name written nowhere.
fn is_called_by_name(function: Node<'_>) -> bool {
    let is_plain = regex!(r"^\w+$").is_match(function.function_name());
    let is_static = function.text().split('(').next().is_some_and(|head| head.contains("static "));
    is_plain && (function.parent() == Some(function.file.root()) || is_static)
}

/// Whether this name is only that of a prototype, or of an export.
fn is_only_listed(name: Node<'_>) -> bool {
    let is_declared = name.parent().is_some_and(|up| up.is("function_declarator"));
    is_declared || name.statement().is_some_and(|statement| statement.text().starts_with("module.exports = {"))
}
