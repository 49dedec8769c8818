//! A division of integers where the fraction is wanted, or the reverse. In C, a small change finds this.

use gabarito_message::{Message, msg};
use gabarito_syntax::{Edits, Family, Kind};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    codes: &[Code::IntegerDivision, Code::RealDivision],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::Python, Family::Java])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let wants_fraction = case.trial.expected.text().contains(&b'.');
    for division in case.subject.find(Kind::Binary) {
        let Some(operator) = division.field("operator") else { continue };
        let drops_fraction = || wording::integer_division(&division.shown());
        match (case.subject.family(), operator.text()) {
            (Family::Python, "//") => {
                findings.propose(Code::IntegerDivision, division, drops_fraction(), Edits::replacing(operator, "/"))
            }
            (Family::Python, "/") => {
                findings.propose(Code::RealDivision, division, always_real(), Edits::replacing(operator, "//"))
            }
            (Family::Java, "/") if wants_fraction && case.subject.variables.is_integer(division) => {
                findings.propose(
                    Code::IntegerDivision,
                    division,
                    drops_fraction(),
                    Edits::wrapping(division, "(1.0*", ")"),
                );
            }
            _ => {}
        }
    }
}

fn always_real() -> Message {
    msg!(
        "`/` always gives a real number: 6 / 2 is 3.0. The division of integers is `//`.",
        "`/` sempre dá um número real: 6 / 2 dá 3.0. A divisão de inteiros é `//`."
    )
}
