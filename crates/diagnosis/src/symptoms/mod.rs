//! What a failed run shows from outside. Each symptom is a fact about the run, not a guess about the source.

mod difference;
mod ending;
mod layout;
mod symptom;

use gabarito_judge::{Match, Origin, Rules, Solution, Trial};
use gabarito_message::{clipped, msg};
use gabarito_runner::Ending;

pub(crate) use difference::contrasted;
pub(crate) use layout::of_layout;
pub(crate) use symptom::{Blame, Symptom};

use crate::finding::Finding;

pub(crate) fn symptom(solution: &Solution<'_>, trial: &Trial, rules: &Rules, origin: &Origin) -> Symptom {
    let Rules { comparison, exit_code, .. } = solution.own_rules(rules);
    if let Some(finding) = ending::of_required_code(trial, *exit_code) {
        return Symptom { finding, blame: Blame::Nothing };
    }
    if trial.execution.ending != Ending::Exited(0) {
        return Symptom { finding: ending::of_ending(solution, trial), blame: Blame::Nothing };
    }
    let said = match &trial.matched {
        Match::Different(None) | Match::OtherForm => {
            return difference::of_difference(trial, comparison, solution.problem.hints);
        }
        Match::Different(Some(said)) => said,
        _ => return of_layout(trial.expected.text(), &trial.execution.stdout, origin),
    };
    let message = match said.as_str() {
        "" => msg!("The problem's checker refuses the output.", "O validador de saída do problema recusa a saída."),
        _ => msg!("The problem's checker says: {}", "O validador de saída do problema diz: {}", clipped(said, 200)),
    };
    Symptom { finding: Finding::note("checker-refuses", message).with("said", said), blame: Blame::Nothing }
}
