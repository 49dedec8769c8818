//! EOF printed as if it were a character: `c = getchar(); putchar(c);` with no test between.

use gabarito_message::msg;

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::PrintsEof],
    stage: Stage::Text,
    needs: &[Need::RawMemory, Need::Profile],
    check: Examine::Run(check),
};

/// The lowest byte of EOF, which is -1.
const EOF_BYTE: u8 = 0xFF;

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(profile) = case.faithful_profile().filter(|_| !case.trial.input.contains(&EOF_BYTE)) else { return };
    let Some(byte) = profile.execution.stdout.iter().position(|&byte| byte == EOF_BYTE) else { return };
    let follows_end = profile.reads.iter().any(|read| read.values.is_none() && read.printed == byte);
    let Some(printer) = profile.printer_of(byte).filter(|_| follows_end) else { return };
    let message = msg!(
        "This line prints EOF as if it were a character, and it comes out as the byte \\xff. EOF only says that the input has ended: test for it before you print.",
        "Esta linha imprime EOF como se fosse um caractere, e ele sai como o byte \\xff. EOF só indica que a entrada acabou: teste-o antes de imprimir."
    );
    findings.add(Proof::Confirmed, Finding::defect(Code::PrintsEof, message).at(printer));
}
