//! `"C:\Users"`, whose backslashes are escapes to the compiler.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::Location;

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::WindowsPath], stage: Stage::Compiling, needs: &[], check: Examine::Source(check) };

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let Some(error) = submission.compile_error() else { return };
    let about_escapes = regex!("unicodeescape|escape (?:character|sequence)|unicode escape|universal character");
    let Some(file) = error.file.filter(|_| about_escapes.is_match(&error.text)) else { return };
    let Some(path) = regex!(r#"\b[A-Za-z]:\\[^\\\s"'][^\s"']*"#).find(file.text()) else { return };
    let message = msg!(
        "The backslashes of this Windows path are read as escapes, such as \\U and \\n. Delete the path, or write it with / instead.",
        "As barras invertidas deste caminho do Windows são lidas como escapes, como \\U e \\n. Apague o caminho, ou escreva-o com /."
    );
    let location = Location::of_bytes(file, path.range());
    findings.add(Proof::Confirmed, Finding::note(Code::WindowsPath, message).located(location));
}
