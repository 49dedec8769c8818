//! A condition that no value meets, or that every value does: `c >= '9' && c <= '0'`, `x != 1 || x != 2`.

use gabarito_message::{Message, msg};
use gabarito_syntax::{Edits, Kind, Node};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::ImpossibleCondition], stage: Stage::Slip, needs: &[], check: Examine::Run(check) };

/// A comparison of something with a fixed number or character.
struct Bound<'a> {
    subject: &'a str,
    operator: &'a str,
    literal: Node<'a>,
    value: f64,
}

impl<'a> Bound<'a> {
    fn of(comparison: Node<'a>) -> Option<Self> {
        let [subject, literal] = comparison.children()[..] else { return None };
        let value = match literal.text().as_bytes() {
            [b'\'' | b'"', character, b'\'' | b'"'] => f64::from(*character),
            _ => literal.text().parse().ok()?,
        };
        let is_plain = comparison.is_comparison() && !subject.has_effects();
        is_plain.then_some(Self { subject: subject.text(), operator: comparison.operator(), literal, value })
    }

    fn holds_for(&self, value: f64) -> bool {
        match self.operator {
            "<" => value < self.value,
            "<=" => value <= self.value,
            ">" => value > self.value,
            ">=" => value >= self.value,
            "==" | "===" => value == self.value,
            _ => value != self.value,
        }
    }

    fn shown(&self) -> String {
        let sign = self.operator.replace(">=", "≥").replace("<=", "≤");
        format!(
            "{} {}",
            if sign.starts_with('!') { "≠" } else { &sign[..sign.len().min(3)] },
            gabarito_message::clipped(self.literal.text(), 20)
        )
    }
}

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    for joined in case.subject.find(Kind::Binary) {
        let (other, is_or) = match joined.operator() {
            "&&" => ("||", false),
            "and" => ("or", false),
            "||" => ("&&", true),
            "or" => ("and", true),
            _ => continue,
        };
        let [left, right] = joined.children()[..] else { continue };
        let Some((a, b)) = Bound::of(left.bare()).zip(Bound::of(right.bare())).filter(|(a, b)| a.subject == b.subject)
        else {
            continue;
        };
        // Each part changes only at its own bound, so these stand for all values.
        let values =
            [a.value, b.value, a.value.midpoint(b.value), a.value.min(b.value) - 1.0, a.value.max(b.value) + 1.0];
        if !values.iter().all(|&value| a.holds_for(value) == is_or || b.holds_for(value) == is_or) {
            continue;
        }
        let mut swapped = Edits::replacing(a.literal, b.literal.text());
        swapped.replace(b.literal, a.literal.text());
        for edits in [Some(swapped), joined.sign().map(|sign| Edits::replacing(sign, other))].into_iter().flatten() {
            findings.propose(Code::ImpossibleCondition, joined, describe(&a, &b, is_or), edits);
        }
    }
}

fn describe(a: &Bound<'_>, b: &Bound<'_>, is_or: bool) -> Message {
    let is_character = a.literal.is(&[Kind::Character, Kind::String]);
    let (a, b) = (a.shown(), b.shown());
    let what = if is_character { msg!("character", "caractere") } else { msg!("number", "número") };
    if is_or {
        return msg!(locale =>
            "Every {0} is either {a} or {b}, so this condition is always true.",
            "Todo {0} é {a} ou {b}, então esta condição é sempre verdadeira.",
            what.get(locale)
        );
    }
    msg!(locale =>
        "No {0} is both {a} and {b}, so this condition is never true.",
        "Nenhum {0} é {a} e {b} ao mesmo tempo, então esta condição nunca é verdadeira.",
        what.get(locale)
    )
}
