//! Numbers that outgrow `int`.

use gabarito_judge::compare::number;
use gabarito_judge::compare::words;
use gabarito_message::{Message, msg};
use gabarito_runner::languages::Defect;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family, Kind, Node};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::c_types::retyped;
use crate::rules::{c_formats, wording};

pub static RULE: Rule = Rule {
    codes: &[Code::Overflow],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C, Family::Java])],
    check: Examine::Run(check),
};

/// The square of any larger number outgrows an `int`.
const MAX_SAFE: f64 = 46_340.0;

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let fix = if case.subject.family() == Family::C { in_c(case) } else { in_java(case) };
    if let Some((node, message, edits)) = fix {
        findings.propose(Code::Overflow, node, message, edits);
    }
}

fn has_large_numbers(case: &Case<'_>) -> bool {
    let texts = [&case.trial.input, case.trial.expected.text(), &case.trial.execution.stdout];
    texts.into_iter().flat_map(|text| words(text).take(10_000)).filter_map(number).any(|value| value.abs() > MAX_SAFE)
}

fn too_narrow(wider: &str) -> Message {
    msg!(
        "The numbers outgrow `int`, which ends at 2,147,483,647. With `{wider}` the program passes this input.",
        "Os números não cabem em `int`, que vai até 2.147.483.647. Com `{wider}` o programa passa nesta entrada."
    )
}

fn in_c<'a>(case: &Case<'a>) -> Option<(Node<'a>, Message, Edits<'a>)> {
    let caught = case.sanitizer_reports().iter().find_map(|report| {
        let Defect::Overflow { operation, type_name } = &report.defect else { return None };
        Some((case.subject.node_of(report)?, wording::overflow(operation, type_name)))
    });
    if caught.is_none() && (case.ended_badly() || !has_large_numbers(case)) {
        return None;
    }
    let (mut edits, declared) = retyped(case, "int", "long long")?;
    c_formats::rewrite(&case.subject.calls(regex!("f$")), &mut edits, |old| {
        let before_letter = old.text().strip_suffix(['d', 'i'])?;
        (!before_letter.contains(['l', 'h'])).then(|| format!("{before_letter}lld"))
    });
    let Some((node, message)) = caught else { return Some((declared, too_narrow("long long"), edits)) };
    let message = msg!(locale =>
        "{} With `long long` the program passes this input.",
        "{} Com `long long` o programa passa nesta entrada.",
        message.get(locale)
    );
    Some((node, message, edits))
}

/// Only sums, products and the variables that keep them are widened, since an index must stay an `int`.
fn in_java<'a>(case: &Case<'a>) -> Option<(Node<'a>, Message, Edits<'a>)> {
    if !has_large_numbers(case) {
        return None;
    }
    let variables = &case.subject.variables;
    let mut growing = [case.subject.find(Kind::Binary), case.subject.find(Kind::Assignment)].concat();
    growing.retain(|node| ["*", "+", "*=", "+="].contains(&node.operator()));
    growing.retain(|node| node.children().into_iter().all(|side| variables.is_integer(side)));
    growing.retain(|node| node.enclosing(&["array_access", "dimensions_expr"]).is_none());
    growing.retain(|node| node.parent().is_some_and(|up| !up.is(Kind::Loop)));
    let keeper_type = |node: Node<'a>| {
        let keeping = node.enclosing(&["assignment_expression", "variable_declarator"])?;
        variables.meant_by(keeping.field("left").or(keeping.field("name"))?)?.declaration.field("type")
    };
    let mut edits = Edits::default();
    let mut widened = Vec::new();
    for &node in &growing {
        if let Some(type_name) = keeper_type(node).filter(|name| name.text() == "int" && !widened.contains(name)) {
            edits.replace(type_name, "long");
            widened.push(type_name);
        }
        if node.is(Kind::Binary) {
            edits.wrap(node, "(long)", "");
        }
    }
    Some((*widened.first().or(growing.first())?, too_narrow("long"), edits))
}
