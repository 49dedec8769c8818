//! A compiler that is older than a judge's may refuse a right program.

use gabarito_message::msg;
use gabarito_runner::languages::{CPP, CSHARP};
use gabarito_runner::regex;

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::OldCompiler], stage: Stage::Source, needs: &[], check: Examine::Source(check) };

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let Some(output) = submission.refusal() else { return };
    let language = submission.sources.language;
    let lacks_dialect = regex!(r"(?:unrecognized command.line option|invalid value) .*-std=").is_match(output);
    if *language == CPP && lacks_dialect || *language == CSHARP {
        let message = msg!(
            "The compiler here does not know the newest {0}. If your program uses that, a judge with a newer compiler may accept it.",
            "O compilador daqui não conhece o {0} mais novo. Se o seu programa o usa, um juiz com um compilador mais recente pode aceitá-lo.",
            language.name
        );
        findings.remark(Finding::note(Code::OldCompiler, message));
    }
}
