//! Expressions that the compiler warns of, and that never mean what they seem to: `if (a = 1)`, `a < b < c`.

use gabarito_message::{Message, msg};
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family, Kind, Node};
use regex::Regex;

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::compiler_warnings::{matching, proof_by_fix};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    codes: &[
        Code::AssignmentInCondition,
        Code::ChainedComparison,
        Code::TextComparedByAddress,
        Code::StraySemicolon,
        Code::NoEffect,
    ],
    stage: Stage::Defect,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

/// The expression, what is wrong with it, and the edits that undo that, if there are any.
struct Fault<'a> {
    node: Node<'a>,
    message: Message,
    fix: Option<Edits<'a>>,
}

/// Finds the fault from where the compiler points.
type Finder = for<'a> fn(Node<'a>) -> Option<Fault<'a>>;

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let kinds: [(Code, &Regex, Finder); 5] = [
        (Code::AssignmentInCondition, regex!("assignment (?:used )?as (?:truth value|a condition)"), assignment),
        (Code::ChainedComparison, regex!("mathematical meaning"), chain),
        (Code::TextComparedByAddress, regex!("comparison (?:with|against a) string literal"), compared_text),
        (Code::StraySemicolon, regex!("empty body in an 'if'|if statement has empty body"), empty_body),
        (Code::NoEffect, regex!("statement (?:with|has) no effect|equality comparison result unused"), idle_statement),
    ];
    for (code, pattern, find) in kinds {
        for Fault { node, message, fix } in matching(case, pattern).iter().filter_map(|warning| find(warning.node)) {
            let proof = fix.map_or(Proof::Unrelated, |edits| proof_by_fix(case, node, &edits));
            findings.add(proof, Finding::defect(code, message).at(node));
        }
    }
}

fn assignment(pointed: Node<'_>) -> Option<Fault<'_>> {
    let assignment = pointed.enclosing(Kind::If)?.condition()?;
    // `if (c = getchar())` may well be meant.
    if !assignment.is(Kind::Assignment) || !assignment.contains(pointed) || assignment.field("right")?.has_effects() {
        return None;
    }
    let message = msg!(
        "{} gives a value, and does not compare: that is `==`.",
        "{} atribui um valor, e não compara: para comparar é `==`.",
        assignment.shown()
    );
    Some(Fault { node: assignment, message, fix: Some(Edits::replacing(assignment.field("operator")?, "==")) })
}

fn chain(pointed: Node<'_>) -> Option<Fault<'_>> {
    let chain = pointed.outwards().filter(|up| up.is_comparison() && up.operator().starts_with(['<', '>'])).last()?;
    let inner = chain.field("left")?;
    let message = msg!(
        "{} is not the range that it is in mathematics: {} gives 0 or 1, and that is compared next. Join two comparisons with `&&`.",
        "{} não é o intervalo que é na matemática: {} dá 0 ou 1, e é isso que se compara depois. Junte duas comparações com `&&`.",
        chain.shown(),
        inner.shown()
    );
    Some(Fault {
        node: chain,
        message,
        fix: Some(Edits::wrapping(inner, "", format!("&&{}", inner.field_text("right")))),
    })
}

fn compared_text(pointed: Node<'_>) -> Option<Fault<'_>> {
    let node = pointed.enclosing(Kind::Binary).or_else(|| pointed.statement()?.find(Kind::Binary).first().copied())?;
    let message = msg!(
        "`==` compares where two texts are in memory, and not their letters: that is strcmp.",
        "`==` compara onde dois textos estão na memória, e não suas letras: para isso há strcmp."
    );
    Some(Fault { node, message, fix: None })
}

fn empty_body(node: Node<'_>) -> Option<Fault<'_>> {
    Some(Fault { node, message: wording::stray_semicolon("if"), fix: Some(Edits::replacing(node, " ")) })
}

fn idle_statement(pointed: Node<'_>) -> Option<Fault<'_>> {
    let idle = pointed.enclosing(Kind::ExpressionStatement)?.children().pop().filter(|idle| idle.is(Kind::Binary))?;
    let message = msg!(
        "{} works out a value and drops it: no variable changes.",
        "{} calcula um valor e o descarta: nenhuma variável muda.",
        idle.shown()
    );
    let assigning = if idle.operator() == "==" { "=".into() } else { format!("{}=", idle.operator()) };
    Some(Fault { node: idle, message, fix: Some(Edits::replacing(idle.field("operator")?, assigning)) })
}
