//! Statements that are indented as a body, and have no braces around them.

use gabarito_message::msg;
use gabarito_syntax::{Edits, Family, Kind, Node};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::MissingBraces],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C, Family::Java, Family::JavaScript])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    for statement in case.subject.find(&[Kind::If, Kind::Loop]) {
        let mut deeper = statement.later_siblings().take_while(|next| next.column() > statement.column()).peekable();
        if statement.keyword() == "do"
            || !statement.parent().is_some_and(|up| up.is(Kind::Block))
            || deeper.peek().is_none()
        {
            continue;
        }
        let body = last_body(statement);
        let left_out: Vec<Node<'a>> =
            deeper.take_while(|next| next.column() == body.column() || next.line() == body.line()).collect();
        let Some(last) = left_out.last().filter(|_| !body.is(Kind::Block)) else { continue };
        let mut edits = Edits::default();
        edits.wrap_bytes(body.file, body.start()..last.end(), "{", "}");
        let message = msg!(
            "This is indented as part of what starts in line {0}, and is not: without braces, only one statement is.",
            "Isto está indentado como parte do que começa na linha {0}, mas não é: sem chaves, só um comando faz parte.",
            statement.line()
        );
        findings.propose(Code::MissingBraces, left_out[0], message, edits);
    }
}

/// The body of a loop, or the last branch of an `if`.
fn last_body(statement: Node<'_>) -> Node<'_> {
    let last = std::iter::successors(Some(statement), |link| link.otherwise()).last().unwrap_or(statement);
    last.body().unwrap_or(last)
}
