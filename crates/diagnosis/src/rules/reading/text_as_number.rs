//! What was read is used as a number, and was never converted.

use gabarito_message::{Message, msg};
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family, Kind, Node};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::TextAsNumber],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::Python, Family::JavaScript])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    if case.subject.family() == Family::JavaScript {
        // The last split is the one that gives single values.
        for call in case.subject.calls(regex!(r"\.split$")).into_iter().rev() {
            findings.propose(Code::TextAsNumber, call, message(), Edits::wrapping(call, "", ".map(Number)"));
        }
        return;
    }
    let reads: Vec<Node<'a>> =
        case.subject.find(Kind::Call).into_iter().filter(|call| is_kept_as_text(*call)).collect();
    let Some(&first) = reads.first() else { return };
    let mut edits = Edits::default();
    for read in reads {
        if read.callee().ends_with(".split") {
            edits.wrap(read, "list(map(int,", "))");
        } else {
            edits.wrap(read, "int(", ")");
        }
    }
    findings.propose(Code::TextAsNumber, first, message(), edits);
}

fn is_kept_as_text(call: Node<'_>) -> bool {
    let Some(user) = call.parent().filter(|_| call.text().starts_with("input(")) else { return false };
    let is_sorted = user.parent().is_some_and(|outer| outer.is(Kind::Call) && outer.callee() == "sorted");
    user.is("assignment") || is_sorted
}

fn message() -> Message {
    msg!(
        "What is read here stays text, and text does not behave as a number: \"2\" + \"3\" is \"23\", for one. Convert it.",
        "O que é lido aqui continua sendo texto, e texto não se comporta como número: \"2\" + \"3\" dá \"23\", por exemplo. Converta-o."
    )
}
