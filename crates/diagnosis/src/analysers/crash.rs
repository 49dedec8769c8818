//! The statement that was running when a C or C++ program died. This needs no sanitizer.

use gabarito_message::msg;
use gabarito_runner::{Ending, signal_name};

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::probe::Stop;

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    let trace = case
        .trace
        .as_ref()
        .filter(|trace| trace.stop == Stop::Crashed && trace.execution.ending == case.trial.execution.ending)?;
    let Ending::Signalled(number) = trace.execution.ending else { return None };
    let (code, message) = match signal_name(number).as_str() {
        "SIGFPE" => ("division-by-zero", msg!("This divides by zero.", "Aqui há uma divisão por zero.")),
        "SIGSEGV" => (
            "bad-pointer",
            msg!(
                "The program crashed here, on memory that is not its own: look at this line's indexes and pointers.",
                "O programa quebrou aqui, em memória que não é dele: confira os índices e ponteiros desta linha."
            ),
        ),
        _ => ("stopped-here", msg!("The program stopped in this line.", "O programa parou nesta linha.")),
    };
    Some(Clue::new(Weight::Observed, code, Some(trace.last?), message))
}
