//! A `main` that gabarito starts on any JDK, and that a judge's older Java would not.

use gabarito_message::msg;
use gabarito_runner::languages::needs_java_25;
use gabarito_syntax::Family;

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::Java25],
    stage: Stage::Source,
    needs: &[Need::Language(&[Family::Java])],
    check: Examine::Source(check),
};

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    if let Some(main) = submission.files.iter().find_map(needs_java_25) {
        let message = msg!(
            "this form of `main` needs Java 25. An older judge wants a class with `public static void main(String[] args)`.",
            "esta forma de `main` exige o Java 25. Um juiz mais antigo quer uma classe com `public static void main(String[] args)`."
        );
        findings.remark(Finding::note(Code::Java25, message).at(main));
    }
}
