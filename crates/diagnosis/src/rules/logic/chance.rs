//! Telling a change that undoes the mistake from one that passes a few tests by luck.

use gabarito_syntax::{Kind, Node};

use crate::evidence::{Case, Exams, Mend};
use crate::mutation::{Genre, Mutant, Prior};

/// With fewer tests than this, the failing one included, a mutant passes them all too easily.
const MIN_TESTS: usize = 4;
/// With no more different answers than this, a test is easy to pass.
const FEW_ANSWERS: usize = 3;
/// Agreeing with the opinions on this many guessed inputs is worth one test.
const OPINIONS_PER_TEST: usize = 4;

/// Whether its passes show that it is right. The rarer the mistake, the more failures it must mend.
pub fn is_telling<'a>(case: &Case<'a>, mend: &Mend<'a>, exams: &Exams<'_, 'a>) -> bool {
    let tests = exams.count() + mend.endorsed / OPINIONS_PER_TEST;
    let mended = mend.mended + mend.won_over / OPINIONS_PER_TEST;
    let is_senseless = |mutant: &Mutant<'a>| ignores_a_value(case, mutant) || is_in_false_range(mutant);
    if tests < MIN_TESTS || mend.broken > 0 || mend.mutants.iter().any(is_senseless) {
        return false;
    }
    let has_few_answers = exams.different_answers() <= FEW_ANSWERS;
    let first = &mend.mutants[0];
    if !mend.is_complete() {
        // Another fault may be why the rest fail.
        let is_plain =
            mend.mutants.len() == 1 && mend.prior() <= Prior::Likely && !matches!(first.genre, Genre::Swap(..));
        return is_plain && mend.mended >= 3 + usize::from(has_few_answers);
    }
    let needed = match (mend.prior(), has_few_answers) {
        _ if moves_a_boundary(first) && mend.mutants.len() == 1 => 1,
        (Prior::Common, false) => 1,
        (Prior::Common, true) if first.node.is_jump() => 1,
        (Prior::Likely | Prior::Rare, false) => 1 + usize::from(tests == MIN_TESTS),
        (Prior::Remote, false) | (Prior::Common | Prior::Likely, true) => 2,
        (Prior::Rare | Prior::Remote, true) => 3 - usize::from(tests >= 2 * MIN_TESTS),
    };
    // Among all pairs and triples, far more pass by luck.
    let for_more_mistakes = (mend.mistakes() - 1) * if mend.prior() <= Prior::Likely { 1 } else { 2 };
    mended >= needed + for_more_mistakes && (mend.mistakes() < 3 || mend.prior() <= Prior::Likely)
}

/// `<=` for `<`, or `||` for every `&&`: one test is all that can show such a slip.
fn moves_a_boundary(mutant: &Mutant<'_>) -> bool {
    match mutant.genre {
        Genre::Replace(..) => mutant.prior == Prior::Common,
        Genre::ReplaceAll(ref old, _) => {
            mutant.prior == Prior::Common || ["&&", "||", "and", "or"].contains(&old.as_str())
        }
        _ => false,
    }
}

/// `a < b < c` means something else in C, so no change to it passes for the reason that it seems to.
fn is_in_false_range(mutant: &Mutant<'_>) -> bool {
    let parts = mutant.node.statement().map(Node::own_parts).unwrap_or_default();
    parts.into_iter().any(|part| part.is_comparison() && part.children().into_iter().any(Node::is_comparison))
}

/// Whether, with the change, some value is read or taken and never used. No answer is worked out without its data, so
/// such a change fits only the tests that there are.
fn ignores_a_value<'a>(case: &Case<'a>, mutant: &Mutant<'a>) -> bool {
    let variables = &case.subject.variables;
    let node = mutant.node;
    let is_use = |name: &Node<'a>| {
        let is_in_read = name.statement().is_some_and(|it| it.is(Kind::ExpressionStatement) && it.reads_input());
        name.is_variable() && !name.is_bound() && !is_in_read && variables.origin(*name) != Some(*name)
    };
    let is_used_elsewhere = |name: Node<'a>| {
        let mut namesakes =
            name.file.find(Kind::Name).filter(|other| other.text() == name.text() && !node.contains(*other));
        namesakes.any(|other| is_use(&other))
    };
    let names_in = |part: Node<'a>| part.find(Kind::Name).into_iter().filter(|name| variables.origin(*name).is_some());
    if let Some(read) = node.statement().filter(|it| it.is(Kind::ExpressionStatement) && it.reads_input()) {
        return !names_in(read).all(is_used_elsewhere);
    }
    match &mutant.genre {
        Genre::Replace(_, new) => {
            let is_kept = |name: &Node<'a>| {
                new.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name.text())
            };
            names_in(node)
                .filter(is_use)
                .filter(|name| !is_kept(name))
                .any(|name| is_given(case, name) && !is_used_elsewhere(name))
        }
        _ => false,
    }
}

/// Whether a variable comes from the input, or from its function's caller.
fn is_given<'a>(case: &Case<'a>, name: Node<'a>) -> bool {
    let origin = case.subject.variables.origin(name);
    let is_parameter = origin.is_some_and(|origin| origin.outwards().any(|up| up.field_name() == Some("parameters")));
    let is_read =
        |other: Node<'a>| other.statement().is_some_and(|it| !it.is(&[Kind::Loop, Kind::If]) && it.reads_input());
    is_parameter || name.file.find(Kind::Name).any(|other| other.text() == name.text() && is_read(other))
}
