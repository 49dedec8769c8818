//! Small changes to a program, as plain data. `c.rs` puts them all in one program of C or C++.

pub(crate) mod c;
mod expressions;
mod mutant;
mod repeated;
mod statements;

use gabarito_syntax::{Node, Variables};
pub(crate) use mutant::{Genre, Mutant, Prior};

/// The mutants of these statements, the likeliest first.
pub(crate) fn mutants<'a>(statements: &[Node<'a>], variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let mut mutants: Vec<_> =
        statements.iter().flat_map(|&statement| statements::mutants(statement, variables)).collect();
    mutants.extend(repeated::mutants(statements, variables));
    mutants.sort_by_key(|mutant| mutant.prior);
    mutants
}
