//! `"/n"` for a line break.

use gabarito_message::msg;
use gabarito_syntax::{Edits, literals};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule = Rule { codes: &[Code::WrongSlash], stage: Stage::Slip, needs: &[], check: Examine::Run(check) };

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let mut texts = literals(case.subject.files);
    texts.retain(|text| text.text().contains("/n"));
    let printed = texts.iter().find(|text| case.printer().is_some_and(|printer| printer.contains(**text)));
    let Some(&first) = printed.or(texts.first()) else { return };
    let mut edits = Edits::default();
    texts.iter().for_each(|text| edits.replace(*text, text.text().replace("/n", "\\n")));
    let message = msg!(
        "`/n` prints those two characters. A line break is `\\n`, with the other slash.",
        "`/n` imprime esses dois caracteres. A quebra de linha é `\\n`, com a outra barra."
    );
    findings.propose(Code::WrongSlash, first, message, edits);
}
