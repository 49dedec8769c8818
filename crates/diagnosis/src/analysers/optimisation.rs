//! A C or C++ program that passes without optimisation, and so relies on what the language leaves undefined.

use gabarito_message::msg;

use crate::case::Case;
use crate::clue::{Clue, Weight};

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    let subject = case.subject;
    let is_worth_trying =
        subject.is_native() && case.trace.as_ref().is_none_or(|trace| !trace.looks_like(&case.trial.execution));
    let program = is_worth_trying.then(|| subject.build_unoptimised(subject.sources().clone()).ok()).flatten()?;
    let message = msg!(
        "The program passes this input when compiled with -O0, and fails with -O2, which judges use. So it relies on something that the language leaves undefined, such as an unset variable, an overflow or a missing `return`.",
        "O programa passa nesta entrada quando compilado com -O0, e falha com -O2, que os juízes usam. Então ele depende de algo que a linguagem não define, como uma variável sem valor, um estouro ou a falta de um `return`."
    );
    case.is_mended_by(subject.run(&program, &case.trial.input, &[])?)
        .then(|| Clue::defect(Weight::Observed, "depends-on-optimisation", None, message))
}
