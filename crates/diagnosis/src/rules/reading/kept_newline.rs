//! The line break that `fgets` leaves in the text.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::KeptNewline],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

const WITHOUT_NEWLINE: [&str; 2] = [
    "({char*gabarito_line=",
    ";if(gabarito_line)gabarito_line[__builtin_strcspn(gabarito_line,\"\\n\")]=0;gabarito_line;})",
];

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let reads = case.subject.calls(regex!("^fgets$"));
    let Some(&first) = reads.first() else { return };
    let mut edits = Edits::default();
    reads.iter().for_each(|read| edits.wrap(*read, WITHOUT_NEWLINE[0], WITHOUT_NEWLINE[1]));
    let message = msg!(
        "fgets keeps the line break: it is the text's last character, and counts in its length.",
        "fgets guarda a quebra de linha: ela é o último caractere do texto, e conta no tamanho."
    );
    findings.propose(Code::KeptNewline, first, message, edits);
}
