//! Telling a change that undoes the mistake from one that passes a few tests by luck.

use gabarito_syntax::{Kind, Node};

use crate::evidence::{Case, Exams, Mend};
use crate::mutation::{Genre, Mutant, Prior};

/// With fewer tests than this, the failing one included, a mutant passes them all too easily.
const MIN_TESTS: usize = 4;
/// With no more different answers than this, a test is easy to pass.
const FEW_ANSWERS: usize = 3;

/// Whether its passes show that it is right. The rarer the mistake, the more failures it must mend.
pub fn is_telling<'a>(case: &Case<'a>, mend: &Mend<'a>, exams: &Exams<'_, 'a>) -> bool {
    // The opinions' agreement is worth less than a test's.
    let tests = exams.count() + mend.endorsed / 4;
    if tests < MIN_TESTS || mend.broken > 0 || mend.mutants.iter().any(|mutant| ignores_a_value(case, mutant)) {
        return false;
    }
    let has_few_answers = exams.different_answers() <= FEW_ANSWERS;
    let usual = match mend.prior() {
        Prior::Common => 1,
        Prior::Likely => 2,
        Prior::Rare => 2,
        Prior::Remote => 3,
    };
    let for_each_change = mend.mutants.len() - 1;
    let for_few_answers = usize::from(has_few_answers && tests < 2 * MIN_TESTS && mend.prior() > Prior::Common);
    // With more tests, fewer wrong changes get through them.
    let allowance = usize::from(tests >= 2 * MIN_TESTS);
    if !mend.is_complete() {
        return mend.mutants.len() == 1 && mend.prior() <= Prior::Likely && !has_few_answers && mend.mended >= 3;
    }
    mend.mended + allowance >= usual + for_each_change + for_few_answers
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
        let mut namesakes = name.file.find(Kind::Name).filter(|other| other.text() == name.text() && !node.contains(*other));
        namesakes.any(|other| is_use(&other))
    };
    let names_in = |part: Node<'a>| part.find(Kind::Name).into_iter().filter(|name| variables.origin(*name).is_some());
    if let Some(read) = node.statement().filter(|it| it.is(Kind::ExpressionStatement) && it.reads_input()) {
        return !names_in(read).all(is_used_elsewhere);
    }
    match &mutant.genre {
        Genre::Replace(_, new) => {
            let is_kept = |name: &Node<'a>| new.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name.text());
            names_in(node).filter(is_use).filter(|name| !is_kept(name)).any(|name| is_given(case, name) && !is_used_elsewhere(name))
        }
        _ => false,
    }
}

/// Whether a variable comes from the input, or from its function's caller.
fn is_given<'a>(case: &Case<'a>, name: Node<'a>) -> bool {
    let origin = case.subject.variables.origin(name);
    let is_parameter = origin.is_some_and(|origin| origin.outwards().any(|up| up.field_name() == Some("parameters")));
    let is_read = |other: Node<'a>| other.statement().is_some_and(|it| !it.is(&[Kind::Loop, Kind::If]) && it.reads_input());
    is_parameter || name.file.find(Kind::Name).any(|other| other.text() == name.text() && is_read(other))
}
