//! Where a `nan` or an `inf` in the output of C or C++ came from.

use gabarito_message::{msg, quoted};
use gabarito_runner::regex;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, Edits, Spot, spots};
use crate::probe::c::is_evaluated;

pub(crate) fn find<'a>(case: &Case<'a>) -> Option<Clue> {
    let (subject, trial) = (case.subject, case.trial);
    let special = regex!(r"-?\b(?:nan|inf)\b");
    let output = String::from_utf8_lossy(&trial.execution.stdout);
    let shown = special.find(&output).filter(|_| subject.is_native())?;
    if special.is_match(&String::from_utf8_lossy(trial.expected.text())) {
        return None;
    }
    let divisors = spots(subject.files, &["binary_expression", "assignment_expression"]).into_iter();
    let divisors = divisors.filter(|division| ["/", "/="].contains(&division.operator()));
    let divisors = divisors.filter_map(|division| Some((division, division.field("right")?, "==")));
    let roots = spots(subject.files, CALLS).into_iter().filter(|call| regex!(r"\bsqrt[fl]?$").is_match(&call.callee()));
    let roots = roots.filter_map(|call| Some((call, *call.arguments().first()?, "<")));
    let mut watched: Vec<(Spot<'a>, Spot<'a>, &str)> = divisors.chain(roots).collect();
    watched
        .retain(|(whole, operand, _)| is_evaluated(*whole) && operand.statement().is_some() && !operand.has_effects());

    // A copy marks in its output each operation that has no result.
    let mut edits = Edits::default();
    for (number, (_, operand, test)) in watched.iter().enumerate() {
        let text = operand.text();
        edits.wrap(*operand, format!("((void)(({text}){test}0&&__builtin_printf(\"<gabarito {number}>\")),"), ")");
    }
    let copy = subject.build_unoptimised(edits.applied(subject.sources())).ok()?;
    let marked = String::from_utf8_lossy(&subject.run(&copy, &trial.input, &[])?.stdout).into_owned();
    let marks = regex!(r"<gabarito (\d+)>").captures_iter(&marked[..special.find(&marked)?.start()]);
    let met: Vec<Spot<'a>> = marks.filter_map(|mark| Some(watched.get(mark[1].parse::<usize>().ok()?)?.0)).collect();

    // A test that should have caught the case is more at fault than the division that it guards.
    let is_tested =
        |spot: &&Spot<'a>| spot.statement().and_then(Spot::condition).is_some_and(|test| test.contains(**spot));
    let (spot, shown) = (*met.iter().find(is_tested).or(met.first())?, quoted(shown.as_str()));
    let message = match spot.is(CALLS) {
        true => msg!(
            "{} takes the root of a negative number on this input, and the output has {shown}. Test for that case first.",
            "{} tira a raiz de um número negativo nesta entrada, e a saída tem {shown}. Trate esse caso antes.",
            spot.shown()
        ),
        false => msg!(
            "{} divides by zero on this input, and the output has {shown}. With real numbers that does not crash: it gives inf, or nan, which equals nothing. Test the divisor first.",
            "{} divide por zero nesta entrada, e a saída tem {shown}. Com números reais o programa não quebra: o resultado é inf, ou nan, que não é igual a nada. Teste o divisor antes.",
            spot.shown()
        ),
    };
    Some(Clue::new(Weight::Observed, "not-a-number", Some(spot), message))
}
