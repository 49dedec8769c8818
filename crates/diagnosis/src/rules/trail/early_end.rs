//! Output that is right as far as it goes: the line that printed its end, and the loop that ended with it.

use gabarito_message::msg;
use gabarito_syntax::{Kind, Node};

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::LoopEnded, Code::PrintedLast],
    stage: Stage::LastResort,
    needs: &[Need::Profile],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(printer) = case.ends_early().then(|| line_ender(case).or(case.last_printer())).flatten() else { return };
    if let Some(looping) = printer.enclosing(Kind::Loop) {
        let message = msg!(
            "The output ends when this loop does, and the answer goes on.",
            "A saída acaba junto com este laço, e a resposta continua."
        );
        findings.add(Proof::Trail, Finding::note(Code::LoopEnded, message).at(looping.condition().unwrap_or(looping)));
    }
    let message = msg!(
        "This line printed the end of the output, and the answer goes on.",
        "Esta linha imprimiu o fim da saída, e a resposta continua."
    );
    findings.add(Proof::Trail, Finding::note(Code::PrintedLast, message).at(printer));
}

/// Where whole lines are missing, what ended the last one: its loop is the one that makes lines.
fn line_ender<'a>(case: &Case<'a>) -> Option<Node<'a>> {
    let output = &case.trial.execution.stdout;
    let lacks_whole_lines = output.ends_with(b"\n") && case.trial.expected.text().starts_with(output);
    let ender = case.faithful_profile()?.printer_of(output.len().checked_sub(1)?)?;
    (lacks_whole_lines && ender.enclosing(Kind::Loop).is_some()).then_some(ender)
}
