//! Where a `nan` or an `inf` in the output of C or C++ came from.

use gabarito_message::{msg, quoted};
use gabarito_runner::regex;
use gabarito_syntax::c::is_evaluated;
use gabarito_syntax::{Edits, Family, Kind, Node};
use regex::Regex;

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::NotANumber],
    stage: Stage::LastResort,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

/// An operation that has no result for some values of an operand.
struct Risk<'a> {
    operation: Node<'a>,
    operand: Node<'a>,
    /// How those values compare with zero.
    comparison: &'static str,
}

fn special() -> &'static Regex {
    regex!(r"-?\b(?:nan|inf)\b")
}

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let output = String::from_utf8_lossy(&case.trial.execution.stdout);
    let Some(printed) = special().find(&output) else { return };
    if special().is_match(&String::from_utf8_lossy(case.trial.expected.text())) {
        return;
    }
    let met = operations_without_result(case).unwrap_or_default();
    // A test that should have caught the case is more at fault than the division that it guards.
    let is_in_test =
        |node: &&Node<'a>| node.statement().and_then(Node::condition).is_some_and(|test| test.contains(**node));
    let Some(&node) = met.iter().find(is_in_test).or(met.first()) else { return };
    let shown = quoted(printed.as_str());
    let message = if node.is(Kind::Call) {
        msg!(
            "{} takes the root of a negative number on this input, and the output has {shown}. Test for that case first.",
            "{} tira a raiz de um número negativo nesta entrada, e a saída tem {shown}. Trate esse caso antes.",
            node.shown()
        )
    } else {
        msg!(
            "{} divides by zero on this input, and the output has {shown}. With real numbers that does not crash: it gives inf, or nan, which equals nothing. Test the divisor first.",
            "{} divide por zero nesta entrada, e a saída tem {shown}. Com números reais o programa não quebra: o resultado é inf, ou nan, que não é igual a nada. Teste o divisor antes.",
            node.shown()
        )
    };
    findings.add(Proof::Observed, Finding::note(Code::NotANumber, message).at(node));
}

fn risk(operation: Node<'_>) -> Option<Risk<'_>> {
    if ["/", "/="].contains(&operation.operator()) {
        return Some(Risk { operation, operand: operation.field("right")?, comparison: "==" });
    }
    let is_root = operation.is(Kind::Call) && regex!(r"\bsqrt[fl]?$").is_match(&operation.callee());
    is_root.then_some(Risk { operation, operand: *operation.arguments().first()?, comparison: "<" })
}

/// Those that ran before the first such value was printed. A copy marks each in its output.
fn operations_without_result<'a>(case: &Case<'a>) -> Option<Vec<Node<'a>>> {
    let subject = case.subject;
    let mut risks: Vec<Risk<'a>> =
        subject.find(&[Kind::Binary, Kind::Assignment, Kind::Call]).into_iter().filter_map(risk).collect();
    risks.retain(|risk| {
        is_evaluated(risk.operation) && risk.operand.statement().is_some() && !risk.operand.has_effects()
    });
    let mut edits = Edits::default();
    for (nth, Risk { operand, comparison, .. }) in risks.iter().enumerate() {
        let mark = format!("({}){comparison}0&&__builtin_printf(\"<gabarito {nth}>\")", operand.text());
        edits.wrap(*operand, format!("((void)({mark}),"), ")");
    }
    let copy = subject.build_unoptimised(subject.sources().edited(&edits)).ok()?;
    let marked = String::from_utf8_lossy(&subject.run(&copy, &case.trial.input)?.stdout).into_owned();
    let marks = regex!(r"<gabarito (\d+)>").captures_iter(&marked[..special().find(&marked)?.start()]);
    Some(marks.filter_map(|mark| Some(risks.get(mark[1].parse::<usize>().ok()?)?.operation)).collect())
}
