//! Tests that are calls of Python functions, as a doctest writes them.
//!
//! A test's input is its call, after the earlier statements that it needs, each behind `>>> `. A driver runs them,
//! and prints the result of the last.

mod doctest;
mod shape;
mod varied;

pub(crate) use doctest::{is_doctest, tests_of};
use gabarito_runner::Sources;
use gabarito_syntax::{Kind, Node};
pub(crate) use varied::{VariedCalls, shrink};

use crate::trial_code::{functions_that, prints};

/// The statement whose result an input asks for, if it is a test of calls.
pub fn last_call(input: &str) -> Option<&str> {
    input.starts_with(">>> ").then(|| input.rsplit_once("\n>>> ").map_or(&input[4..], |(_, last)| last).trim_end())
}

/// Whether a function has a `return` with a value.
pub fn returns_a_value(function: Node<'_>) -> bool {
    let is_own = |result: &Node<'_>| result.enclosing(Kind::Function) == Some(function);
    function.find(Kind::Return).iter().any(|result| is_own(result) && !result.children().is_empty())
}

/// The driver. A doctest cannot tell a value that is printed from one that is returned, but a trusted solution can:
/// of a function that returns its result there, only what is returned counts.
pub(crate) fn driver(reference: Option<&Sources>) -> Vec<u8> {
    let mut returning = Vec::new();
    for file in reference.iter().flat_map(|sources| sources.parse()) {
        let printers = functions_that(&file, prints);
        let is_silent =
            |function: &Node<'_>| returns_a_value(*function) && !printers.contains(function.function_name());
        returning
            .extend(file.find(Kind::Function).filter(is_silent).map(|function| function.function_name().to_owned()));
    }
    let names = format!("RETURNING: list[str] = {}", serde_json::json!(returning));
    include_str!("gabarito_driver.py").replace("RETURNING: list[str] = []", &names).into_bytes()
}
