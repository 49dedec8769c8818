//! Small changes to a program, as plain data, made by one set of operators for every language.
//!
//! `splices.rs` makes a copy with some of them, and `choices.rs` puts them all in one program.

mod additions;
mod calls;
pub(crate) mod choices;
mod constants;
mod moves;
mod mutant;
mod mutator;
mod operands;
mod operators;
mod repeated;
mod results;
mod sequences;
pub(crate) mod splices;
mod statements;

use std::collections::HashSet;

pub(crate) use constants::Constants;
use gabarito_syntax::{Family, Kind, Node, Variables};
pub(crate) use mutant::{Genre, Mutant, Place, Prior};

/// The mutants of these statements: the likeliest first, and of equals those of an earlier statement.
pub(crate) fn mutants<'a>(
    statements: &[Node<'a>],
    variables: &Variables<'a>,
    constants: &Constants,
) -> Vec<Mutant<'a>> {
    let statements: Vec<Node<'a>> = statements.iter().copied().filter(|&statement| is_mutable(statement)).collect();
    let mut mutants = Vec::new();
    for &statement in &statements {
        mutants.extend(statements::mutants(statement, variables, constants));
        mutants.extend(results::mutants(statement, variables));
        mutants.extend(moves::mutants(statement, variables));
        mutants.extend(additions::to_statement(statement, variables));
    }
    let mut seen = HashSet::new();
    let bodies =
        statements.iter().map(|statement| statement.enclosing(Kind::Function).unwrap_or(statement.file.root()));
    for function in bodies.filter(|function| seen.insert(*function)) {
        mutants.extend(repeated::mutants(function, variables));
        mutants.extend(additions::to_function(function, variables));
    }
    mutants.retain(Mutant::fits);
    mutants.sort_by_key(|mutant| (mutant.prior, is_in_reading_loop(mutant.node)));
    let mut made = HashSet::new();
    mutants.retain(|mutant| made.insert(mutant.rewrites.clone()));
    mutants
}

/// Reading fewer values often does what a mend of the loop that uses them would, and that loop is likelier at fault.
fn is_in_reading_loop(node: Node<'_>) -> bool {
    let looping = node.statement().filter(|statement| statement.is(Kind::Loop));
    looping.is_some_and(|looping| matches!(looping.body_statements()[..], [only] if only.reads_input()))
}

fn is_mutable(statement: Node<'_>) -> bool {
    // Java refuses a constructor that may leave a final field unset, and a block in place of a `case`'s value.
    let is_delicate = statement.enclosing(Kind::Function).is_none() || statement.enclosing("switch_rule").is_some();
    statement.is_rewritable() && !(statement.file.family() == Family::Java && is_delicate)
}

#[test]
fn every_mutant_is_another_program_that_parses() {
    use gabarito_runner::{Sources, languages};
    let braces = "int s = 0; for (int i = 0; i < n; i++) if (v[i] > s && i != 2) s = v[i] - 1; else if (s == 3) continue; \
        while (n > 0) { n /= 2; if (n == 1) s++; if (n == 2) { s--; } } return s + n;";
    let python = "def f(v, n):\n    s = []\n    for i in range(n - 1):  # all\n        if v[i] > 0 and not s:\n            s.append(v[i])\n        \
        elif n: continue\n        else:\n            return [[0] * n] * n\n    if n: print(f'{n}')\n    if s:\n        print('yes')\n";
    let programs = [
        (&languages::C, "a.c", format!("int f(int v[], int n) {{ {braces} }}")),
        (&languages::JAVA, "a.java", format!("class A {{ int f(int[] v, int n) {{ {braces} }} }}")),
        (&languages::JAVASCRIPT, "a.js", format!("function f(v, n) {{ {} }}", braces.replace("int ", "let "))),
        (&languages::PYTHON, "a.py", python.into()),
    ];
    for (language, name, text) in programs {
        let sources = Sources::of_file(language, name, &text);
        let files = sources.parse();
        let statements: Vec<_> = files[0].root().descendants().filter(|node| node.statement() == Some(*node)).collect();
        let all = mutants(&statements, &Variables::of(&files), &Constants::of("up to 100", &files, "a", "no"));
        assert!(all.len() > 100, "{name} has {}", all.len());
        for mutant in all {
            let copy = splices::applied(&sources, std::slice::from_ref(&mutant)).parse();
            assert!(!copy[0].root().has_error() && copy[0].text() != text, "{:?}\n{}", mutant.genre, copy[0].text());
        }
    }
}
