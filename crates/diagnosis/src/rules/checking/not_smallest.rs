//! Why a failure is not as small as it could be, and what would help.

use gabarito_judge::{Outcome, Shrinking};
use gabarito_message::{Message, msg};

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::NotSmallest], stage: Stage::Source, needs: &[], check: Examine::Source(check) };

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let Outcome::Failed(failure) = &submission.judgement.outcome else { return };
    if let Some(message) = reason(failure.shrinking) {
        findings.remark(Finding::note(Code::NotSmallest, message).with("reason", failure.shrinking));
    }
}

fn reason(shrinking: Shrinking) -> Option<Message> {
    Some(match shrinking {
        Shrinking::Finished | Shrinking::Skipped | Shrinking::Guessed => return None,
        Shrinking::OutOfTime => msg!(
            "Shrinking ran out of time; this is the best so far. --shrink-time gives it more.",
            "O tempo de redução acabou; esta é a menor entrada até aqui. --shrink-time dá mais tempo."
        ),
        Shrinking::NeedsValidator => msg!(
            "This is the smallest failing test. To shrink it, describe the input in an input.format file, and give a trusted solution with --against.",
            "Este é o menor teste que falha. Para reduzi-lo, descreva a entrada em um arquivo input.format e indique uma solução confiável com --against."
        ),
        Shrinking::NeedsReference => msg!(
            "This is the smallest failing test. To shrink it, give a trusted solution with --against; an input.format file makes the result sure.",
            "Este é o menor teste que falha. Para reduzi-lo, indique uma solução confiável com --against; um arquivo input.format torna o resultado garantido."
        ),
        Shrinking::Untrusted => msg!(
            "The test was not shrunk: the problem's reference cannot run here, disagrees with the test, or has a defect.",
            "O teste não foi reduzido: a referência do problema não roda aqui, discorda do teste ou tem um defeito."
        ),
        Shrinking::ValidatorRefuses => msg!(
            "The test was not shrunk: a validator of the problem's cannot run here, or refuses a stored test. `gabarito validate` on this input says which.",
            "O teste não foi reduzido: um validador do problema não roda aqui, ou recusa um teste guardado. `gabarito validate` com esta entrada diz qual."
        ),
    })
}
