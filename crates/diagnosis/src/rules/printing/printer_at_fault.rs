//! A fault of spacing or spelling is that of the line which printed it, and nothing more need be sought.

use crate::code::Code;
use crate::evidence::{Blame, Case};
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[],
    stage: Stage::Text,
    needs: &[Need::Unsettled, Need::Absent(Code::ExtraPrint)],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    if let (Blame::Text(_), Some(printer), Some(symptom)) = (case.blame, case.printer(), &mut findings.symptom) {
        symptom.proof = Proof::Confirmed;
        symptom.finding.location = printer.location();
        findings.is_closed = true;
    }
}
