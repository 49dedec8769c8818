//! `long` has 32 bits on Windows, and 64 on a judge.

use gabarito_message::msg;
use gabarito_syntax::Family;

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rewrites::first_long;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::NarrowLong],
    stage: Stage::Source,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Source(check),
};

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    if cfg!(windows)
        && let Some(long) = first_long(submission.files)
    {
        let message = msg!(
            "`long` has 32 bits on Windows and 64 on a judge. gabarito tried both and kept the better result, so the judge's may differ. `long long` has 64 everywhere.",
            "`long` tem 32 bits no Windows e 64 no juiz. O gabarito tentou os dois e ficou com o melhor resultado, então o do juiz pode ser outro. `long long` tem 64 em todo lugar."
        );
        findings.remark(Finding::note(Code::NarrowLong, message).at(long));
    }
}
