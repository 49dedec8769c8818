//! `#include <iostream>` in a file that is named as C.

use gabarito_message::msg;
use gabarito_syntax::{Family, Node, nodes};

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::CppInC],
    stage: Stage::Source,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Source(check),
};

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let is_of_cpp = |path: &Node<'_>| {
        let text = path.text();
        !path.file.is_cpp() && text.starts_with('<') && (!text.contains('.') || text == "<bits/stdc++.h>")
    };
    let mut paths = nodes(submission.files, "preproc_include").into_iter().filter_map(|include| include.field("path"));
    let Some(path) = paths.find(is_of_cpp) else { return };
    let message = msg!(
        "this header is C++, but the file is named as C; end its name with .cpp.",
        "este cabeçalho é de C++, mas o arquivo tem nome de C; termine o nome com .cpp."
    );
    let finding = Finding::note(Code::CppInC, message).at(path);
    if submission.first_error_says(&["no such file", "not found"]) && !findings.reaches(Proof::Confirmed) {
        findings.add(Proof::Confirmed, finding);
    } else {
        findings.remark(finding);
    }
}
