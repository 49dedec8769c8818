//! `if (a > b);` and `for (...);`.

use gabarito_syntax::{Edits, Family, Kind};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    codes: &[Code::StraySemicolon],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C, Family::Java, Family::JavaScript])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let bodies = case.subject.find(&[Kind::If, Kind::Loop]).into_iter().filter_map(|head| Some((head, head.body()?)));
    let strays: Vec<_> = bodies.filter(|(_, body)| body.text() == ";").collect();
    // Whoever does it once often does it everywhere.
    if let [(head, first), _, ..] = strays[..] {
        let mut edits = Edits::default();
        strays.iter().for_each(|(_, semicolon)| edits.replace(*semicolon, " "));
        findings.propose(Code::StraySemicolon, first, wording::stray_semicolon(head.keyword()), edits);
    }
    for (head, semicolon) in strays {
        let message = wording::stray_semicolon(head.keyword());
        findings.propose(Code::StraySemicolon, semicolon, message, Edits::replacing(semicolon, " "));
    }
}
