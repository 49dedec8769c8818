//! What went wrong in a dialogue with an interactor: a missing flush, or the line of an exception.

use gabarito_judge::{Comparison, Failure};
use gabarito_message::msg;
use gabarito_runner::{Ending, Invocation, Mode};

use crate::clue::{Clue, Weight};
use crate::code::Edits;
use crate::steps::copies::unbuffered;
use crate::subject::Subject;

pub(crate) fn find(subject: &Subject<'_>, failure: &Failure) -> Option<Clue> {
    let (trial, solution) = (&failure.trial, subject.solution);
    if let Some(spot) = trial.exception.as_ref().and_then(|exception| subject.innermost(&exception.frames)) {
        return Some(Clue::new(
            Weight::Proven,
            "stopped-here",
            Some(spot),
            msg!("The program stopped in this line.", "O programa parou nesta linha."),
        ));
    }
    let Comparison::Interactor(tool, arguments) = &failure.rules.comparison else { return None };
    (trial.execution.ending == Ending::WallLimit).then_some(())?;
    let flush = match solution.program.language().package_code {
        "c" => "fflush(stdout)",
        "cpp" => "cout.flush(), fflush(stdout)",
        "python3" => "print(..., flush=True)",
        _ => "flush",
    };
    let gets_further = || {
        let copy = if subject.is_native() {
            unbuffered(subject.sources(), subject.files, Edits::default())
        } else {
            subject.sources().clone()
        };
        let invocation = Invocation {
            limits: solution.limits(solution.time_limit(), &[]),
            environment: &[("PYTHONUNBUFFERED", "1")],
            ..Invocation::default()
        };
        let again = solution
            .converse(
                &subject.build(copy, Mode::Judge).ok()?,
                (&trial.input, &trial.expected),
                (tool, arguments),
                invocation,
            )
            .ok()?;
        Some(again.turns > trial.turns)
    };
    if flush == "flush" {
        let message = msg!(
            "The program and the judge were both waiting. That is what a missing flush looks like: flush the output after each question.",
            "O programa e o juiz ficaram os dois esperando. É o que acontece quando falta um flush: descarregue a saída após cada pergunta."
        );
        return Some(Clue::new(Weight::Hint, "missing-flush", None, message));
    }
    let message = msg!(
        "A flush is missing: what the program printed stays in its buffer, so it waits for the answer to a question that the judge never got. Flush after each question ({flush}).",
        "Falta um flush: o que o programa imprimiu fica no buffer, e ele espera a resposta de uma pergunta que o juiz nunca recebeu. Descarregue a saída após cada pergunta ({flush})."
    );
    gets_further()?.then(|| Clue::defect(Weight::Proven, "missing-flush", None, message))
}
