//! `#include <conio.h>`, `getch()` and the like, which a judge does not have.

use gabarito_message::msg;
use gabarito_syntax::{Family, library_calls, nodes};

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::{Finding, Level};
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::WindowsOnly],
    stage: Stage::Source,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Source(check),
};

const HEADERS: [&str; 3] = ["conio.h", "windows.h", "dos.h"];
const FUNCTIONS: [&str; 9] =
    ["getch", "getche", "clrscr", "scanf_s", "gets_s", "strlwr", "strupr", "stricmp", "strcmpi"];

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let paths = nodes(submission.files, "preproc_include").into_iter().filter_map(|include| include.field("path"));
    let headers = paths.filter_map(|path| {
        let header = path.text().trim_matches(['<', '>', '"']);
        Some((HEADERS.into_iter().find(|name| name.eq_ignore_ascii_case(header))?, path))
    });
    let calls = FUNCTIONS.into_iter().filter_map(|name| Some((name, *library_calls(submission.files, name).first()?)));
    for (name, node) in headers.chain(calls) {
        let message = msg!(
            "{name} exists only on Windows, and judges run Linux.",
            "{name} só existe no Windows, e os juízes usam Linux."
        );
        // On Windows it compiles, so nothing else would tell that the judge refuses it.
        let level = if cfg!(windows) { Level::Warning } else { Level::Note };
        let finding = Finding { level, ..Finding::note(Code::WindowsOnly, message) }.with("name", name).at(node);
        if submission.first_error_says(&[name]) && !findings.reaches(Proof::Confirmed) {
            findings.add(Proof::Confirmed, finding);
        } else {
            findings.remark(finding);
        }
    }
}
