//! What a failed run shows from outside. Each symptom is a fact about the run, not a guess about the source.

mod blame;
mod difference;
mod elsewhere;
mod ending;
mod layout;

use gabarito_judge::{Match, Origin, Rules, Solution, Trial};
use gabarito_message::{clipped, msg};
use gabarito_runner::Ending;

pub(crate) use blame::{Blame, Symptom};
pub(crate) use difference::contrasted;
pub(crate) use layout::of_layout;

use crate::code::Code;
use crate::finding::Finding;

/// All that a symptom may be.
pub(crate) const SYMPTOM_CODES: &[Code] = &[
    Code::NoOutput,
    Code::RepeatedOutput,
    Code::AnswerNoBreakSpace,
    Code::MissingSpace,
    Code::ExtraSpace,
    Code::LetterCase,
    Code::Prompt,
    Code::MissingOutput,
    Code::ExtraOutput,
    Code::WrongOrder,
    Code::SignedZero,
    Code::NumberFormat,
    Code::FloatPrecision,
    Code::LastDecimal,
    Code::CutOff,
    Code::OutputDiffers,
    Code::OtherEncoding,
    Code::AnswerWhitespace,
    Code::CarriageReturn,
    Code::TrailingSpace,
    Code::LeadingSpace,
    Code::OtherSpacing,
    Code::NoFinalNewline,
    Code::MissingLineBreak,
    Code::ExtraLineBreak,
    Code::ExtraBlankLine,
    Code::MissingBlankLine,
    Code::ExitCode,
    Code::MemoryLimit,
    Code::NeverStops,
    Code::TimeLimit,
    Code::Idle,
    Code::OutputLimit,
    Code::FileLimit,
    Code::TaskLimit,
    Code::Exception,
    Code::Signal,
    Code::CheckerRefuses,
];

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
            let problem = solution.problem;
            let special = match problem.has_calls {
                true => elsewhere::of_call(trial),
                false => elsewhere::of_written_file(trial),
            };
            return special.unwrap_or_else(|| difference::of_difference(trial, comparison, problem.hints));
        }
        Match::Different(Some(said)) => said,
        _ => return of_layout(trial.expected.text(), &trial.execution.stdout, origin),
    };
    let message = match said.as_str() {
        "" => msg!("The problem's checker refuses the output.", "O validador de saída do problema recusa a saída."),
        _ => msg!("The problem's checker says: {}", "O validador de saída do problema diz: {}", clipped(said, 200)),
    };
    Symptom { finding: Finding::note(Code::CheckerRefuses, message).with("said", said), blame: Blame::Nothing }
}
