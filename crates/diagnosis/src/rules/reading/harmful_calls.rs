//! Calls about the input and the output that a program does better without.

use gabarito_message::{Message, msg};
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family, Kind, Node};
use regex::Regex;

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::RedirectsToFile, Code::DiscardsInput, Code::StreamsOutOfStep],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let calls = case.subject.find(Kind::Call);
    let mut propose_without = |code, pattern: &Regex, stand_in, message| {
        let found: Vec<Node<'a>> = calls.iter().copied().filter(|call| pattern.is_match(call.text())).collect();
        let Some(&first) = found.first() else { return };
        let mut edits = Edits::default();
        found.iter().for_each(|call| edits.replace(*call, stand_in));
        findings.propose(code, first, message, edits);
    };
    propose_without(Code::RedirectsToFile, regex!(r"^freopen\s*\("), "stdin", redirects());
    propose_without(Code::DiscardsInput, regex!(r"^(?:setv?buf|__fpurge|fpurge|rewind)\s*\(\s*stdin"), "0", discards());
    if !case.subject.calls(regex!("^(?:printf|scanf|puts|getchar)$")).is_empty() {
        propose_without(Code::StreamsOutOfStep, regex!(r"sync_with_stdio\s*\("), "0", mixes());
    }
}

fn redirects() -> Message {
    msg!(
        "freopen sends the input or the output to a file. A judge uses the standard ones, so remove it before you submit.",
        "freopen desvia a entrada ou a saída para um arquivo. O juiz usa a entrada e a saída padrão, então tire-o antes de submeter."
    )
}

fn discards() -> Message {
    msg!(
        "This throws away input that was not read yet. On a keyboard that is the rest of a line; on a judge it may be all the rest.",
        "Isto joga fora a entrada ainda não lida. No teclado é só o resto da linha; no juiz pode ser todo o resto."
    )
}

fn mixes() -> Message {
    msg!(
        "After this call, cin and cout cannot be mixed with scanf and printf.",
        "Depois desta chamada, cin e cout não podem ser misturados com scanf e printf."
    )
}
