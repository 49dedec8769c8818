//! `float`, where the answer needs the digits of a `double`.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::Family;

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::c_formats;
use crate::rules::c_types::retyped;

pub static RULE: Rule = Rule {
    codes: &[Code::FloatPrecision],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some((mut edits, declared)) = retyped(case, "float", "double") else { return };
    c_formats::rewrite(&case.subject.calls(regex!("scanf$")), &mut edits, |old| {
        (old.letter == 'f' && !old.text().contains('l')).then(|| old.text().replace('f', "lf"))
    });
    let message = msg!(
        "A `float` keeps only about 7 digits. With `double` the program passes this input.",
        "Um `float` guarda só uns 7 algarismos. Com `double` o programa passa nesta entrada."
    );
    findings.propose(Code::FloatPrecision, declared, message, edits);
}
