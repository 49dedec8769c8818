//! `void main`, whose exit code is left to chance.

use gabarito_judge::ExitCode;
use gabarito_message::msg;
use gabarito_syntax::Family;

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::VoidMain],
    stage: Stage::Source,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Source(check),
};

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let usual = &submission.check.problem.rules;
    let rules = submission.judgement.solution.as_ref().map_or(usual, |solution| solution.own_rules(usual));
    if rules.exit_code == ExitCode::Ignored && submission.refusal().is_none() {
        return;
    }
    let mut never_exiting = submission.files.iter().filter(|file| file.sequence(&["exit", "("]).is_none());
    let Some(void) = never_exiting.find_map(|file| file.sequence(&["void", "main", "("])) else { return };
    let message = msg!(
        "`void main` leaves the exit code to chance, and a judge wants 0. Write `int main`, and return 0.",
        "`void main` deixa o código de saída ao acaso, e o juiz exige 0. Escreva `int main` e retorne 0."
    );
    let finding = Finding::note(Code::VoidMain, message).at(void);
    let has_bad_code = findings.symptom.as_ref().is_some_and(|symptom| symptom.finding.code == Code::ExitCode);
    if has_bad_code || submission.first_error_says(&["must return"]) {
        findings.add(Proof::Confirmed, finding);
    } else {
        findings.remark(finding);
    }
}
