//! Statements that are meant as one body, and have no braces around them.

use gabarito_message::{Message, msg};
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
        let body = last_body(statement);
        let is_in_block = statement.parent().is_some_and(|up| up.is(Kind::Block));
        if statement.keyword() == "do" || !is_in_block || body.is(Kind::Block) {
            continue;
        }
        let indented = indented_as_body(statement, body);
        let (left_out, message) = match rest_of_swap(statement, body) {
            Some(steps) if indented.is_empty() => (steps.to_vec(), half_a_swap(statement)),
            _ => (indented, only_indented(statement)),
        };
        let Some(last) = left_out.last() else { continue };
        let mut edits = Edits::default();
        edits.wrap_bytes(body.file, body.start()..last.end(), "{", "}");
        findings.propose(Code::MissingBraces, left_out[0], message, edits);
    }
}

/// The statements after `statement` that are lined up with its body.
fn indented_as_body<'a>(statement: Node<'a>, body: Node<'a>) -> Vec<Node<'a>> {
    let deeper = statement.later_siblings().take_while(|next| next.column() > statement.column());
    deeper.take_while(|next| next.column() == body.column() || next.line() == body.line()).collect()
}

/// The other two steps, where the body is the `t = a` of `t = a; a = b; b = t;`. They belong together however they are
/// indented.
fn rest_of_swap<'a>(statement: Node<'a>, body: Node<'a>) -> Option<[Node<'a>; 2]> {
    let mut later = statement.later_siblings();
    let rest = [later.next()?, later.next()?];
    let (spare, _) = sides(body)?;
    let (_, restored) = sides(rest[1])?;
    (sides(rest[0]).is_some() && spare == restored).then_some(rest)
}

/// The two sides of a statement that is an assignment.
fn sides(statement: Node<'_>) -> Option<(&str, &str)> {
    let assignment = statement.children().into_iter().find(|part| part.is(Kind::Assignment))?;
    Some((assignment.target()?.text(), assignment.field("right")?.text()))
}

fn only_indented(statement: Node<'_>) -> Message {
    msg!(
        "This is indented as part of what starts in line {0}, and is not: without braces, only one statement is.",
        "Isto está indentado como parte do que começa na linha {0}, mas não é: sem chaves, só um comando faz parte.",
        statement.line()
    )
}

fn half_a_swap(statement: Node<'_>) -> Message {
    msg!(
        "Without braces, only the first step of this swap is part of what starts in line {0}. The other two always run.",
        "Sem chaves, só o primeiro passo desta troca faz parte do que começa na linha {0}. Os outros dois sempre executam.",
        statement.line()
    )
}

/// The body of a loop, or the last branch of an `if`.
fn last_body(statement: Node<'_>) -> Node<'_> {
    let last = std::iter::successors(Some(statement), |link| link.otherwise()).last().unwrap_or(statement);
    last.body().unwrap_or(last)
}
