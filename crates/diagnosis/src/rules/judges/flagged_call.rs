//! Calls that the problem asks students not to make, such as a library's sort.

use gabarito_message::{Message, escaped, msg};
use gabarito_syntax::library_calls;

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::FlaggedCall], stage: Stage::Source, needs: &[], check: Examine::Source(check) };

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let problem = submission.check.problem;
    for name in &problem.flagged_calls {
        let Some(&call) = library_calls(submission.files, name).first() else { continue };
        let message = problem.hints.and_then(|hints| hints.flagged_call(name)).unwrap_or_else(|| usual(name));
        findings.remark(Finding::note(Code::FlaggedCall, message).with("name", name).at(call));
    }
}

fn usual(name: &str) -> Message {
    msg!(
        "calls {}, which this problem asks you not to use.",
        "chama {}, que este problema pede para não usar.",
        escaped(name)
    )
}
