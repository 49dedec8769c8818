//! `system("pause")` and `fflush(stdin)`, which do nothing on a judge.

use gabarito_message::msg;
use gabarito_syntax::{Family, library_calls};

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::WindowsCommand, Code::FlushStdin],
    stage: Stage::Source,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Source(check),
};

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    for call in library_calls(submission.files, "system") {
        let typed = call.arguments().first().map_or("", |command| command.text()).trim_matches('"').to_lowercase();
        if let Some(name) = ["pause", "cls", "color"].into_iter().find(|command| typed.starts_with(command)) {
            let message = msg!(
                "system(\"{name}\") is a Windows habit; remove it before you submit.",
                "system(\"{name}\") é um hábito do Windows; tire-o antes de submeter."
            );
            findings.remark(Finding::note(Code::WindowsCommand, message).with("name", name).at(call));
        }
    }
    if let Some(call) = library_calls(submission.files, "fflush").into_iter().find(|call| call.text().contains("stdin"))
    {
        let message = msg!(
            "fflush(stdin) is a Windows habit; on a judge, and in gabarito, it does not discard the rest of the line.",
            "fflush(stdin) é um hábito do Windows; no juiz, e no gabarito, ele não descarta o resto da linha."
        );
        findings.remark(Finding::note(Code::FlushStdin, message).at(call));
    }
}
