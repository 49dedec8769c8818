//! A program that passes without optimisation, and so relies on what the language leaves undefined.

use gabarito_message::msg;

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::DependsOnOptimisation],
    stage: Stage::LastResort,
    needs: &[Need::RawMemory],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    // The recording copy is not optimised either.
    if case.is_repeated_by_profile() {
        return;
    }
    let subject = case.subject;
    let Ok(program) = subject.build_unoptimised(subject.sources().clone()) else { return };
    if subject.run(&program, &case.trial.input).is_some_and(|execution| case.is_mended_by(execution)) {
        let message = msg!(
            "The program passes this input when compiled with -O0, and fails with -O2, which judges use. So it relies on something that the language leaves undefined, such as an unset variable, an overflow or a missing `return`.",
            "O programa passa nesta entrada quando compilado com -O0, e falha com -O2, que os juízes usam. Então ele depende de algo que a linguagem não define, como uma variável sem valor, um estouro ou a falta de um `return`."
        );
        findings.add(Proof::Observed, Finding::defect(Code::DependsOnOptimisation, message));
    }
}
