//! The same input gives different results from one run to the next.

use gabarito_message::msg;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, Spot, spots};

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    let (subject, first) = (case.subject, &case.trial.execution);
    let source = source_of_chance(case);
    let runs = match subject.sources().language.starts_slowly {
        _ if case.ended_badly() => 0,
        true => 3 * usize::from(source.is_some()),
        false => {
            if source.is_some() {
                20
            } else {
                3
            }
        }
    };
    let mut again = (0..runs).filter_map(|_| subject.run(&subject.solution.program, &case.trial.input, &[]));
    again.find(|again| again.ending == first.ending && again.stdout != first.stdout)?;
    let message = match source {
        Some(call) => msg!(
            "The output changes from run to run on the same input, and {} gives another value each time.",
            "A saída muda de uma execução para outra com a mesma entrada, e {} dá outro valor a cada vez.",
            call.shown()
        ),
        None => msg!(
            "The output changes from run to run on the same input. That mostly comes from printing an address, or memory that was never given a value.",
            "A saída muda de uma execução para outra com a mesma entrada. Isso costuma vir de imprimir um endereço, ou memória que nunca recebeu valor."
        ),
    };
    Some(Clue::defect(Weight::Observed, "output-varies", source, message))
}

/// A call that gives another value on each run.
pub(super) fn source_of_chance<'a>(case: &Case<'a>) -> Option<Spot<'a>> {
    let chancy = gabarito_runner::regex!(
        r"(?i)(?:^|\.)(?:s?rand|random|randint|shuffle|time|clock|clock_gettime|nanoTime|currentTimeMillis|now|getpid)$"
    );
    spots(case.subject.files, CALLS).into_iter().find(|call| chancy.is_match(&call.callee()))
}
