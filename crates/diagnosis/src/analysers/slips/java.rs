//! Slips of Java.

use gabarito_message::msg;

use super::common::{self, has_large_numbers, integer_division, missing_braces, stray_semicolons};
use super::slip::Slip;
use crate::case::Case;
use crate::code::{CALLS, Edits, Spot, spots};

pub(crate) fn find<'a>(case: &Case<'a>) -> Vec<Slip<'a>> {
    let (files, variables) = (case.subject.files, &case.subject.variables);
    let (calls, operations) = (spots(files, CALLS), spots(files, &["binary_expression"]));
    let mut slips = Vec::from_iter(compared_strings(case, &operations));
    let is_token_read =
        |call: &Spot<'a>| call.field_text("name").starts_with("next") && call.field_text("name") != "nextLine";
    for &spot in calls
        .iter()
        .filter(|call| call.field_text("name") == "nextLine" && !call.is_discarded() && calls.iter().any(is_token_read))
    {
        let edits = spot
            .field("object")
            .map(|scanner| Edits::wrapping(scanner, "", r#".skip("[ \\t]*\\R?")"#))
            .unwrap_or_default();
        let message = msg!(
            "nextLine() after nextInt() or next() reads the empty rest of that line, and not the next one.",
            "nextLine() depois de nextInt() ou next() lê o resto vazio daquela linha, e não a próxima."
        );
        slips.push(Slip { code: "leftover-newline", spot, message, edits });
    }
    slips.extend(common::wrong_slash(case).into_iter().chain(common::caret_as_power(case, "(int)Math.pow")));
    slips.extend(stray_semicolons(case).chain(missing_braces(case)));
    for &spot in operations.iter().filter(|spot| {
        spot.operator() == "/" && variables.is_integer(**spot) && case.trial.expected.text().contains(&b'.')
    }) {
        slips.push(Slip {
            code: "integer-division",
            spot,
            message: integer_division(&spot.shown()),
            edits: Edits::wrapping(spot, "(1.0*", ")"),
        });
    }
    slips.extend(narrow_integers(case, &operations));
    for &spot in calls.iter().filter(|call| call.field_text("name") == "next" && call.arguments().is_empty()) {
        let edits = Edits::replacing(spot, format!(r#"{}.skip("\\s*").nextLine()"#, spot.field_text("object")));
        slips.push(Slip { code: "stops-at-space", spot, message: common::stops_at_space("next()"), edits });
    }
    slips
}

fn compared_strings<'a>(case: &Case<'a>, operations: &[Spot<'a>]) -> Option<Slip<'a>> {
    let is_string = |side: &Spot<'a>| {
        side.kind() == "string_literal"
            || case
                .subject
                .variables
                .indexed_by(*side)
                .is_some_and(|(variable, _)| variable.type_name.starts_with("String"))
    };
    let is_comparison = |spot: &&Spot<'a>| {
        ["==", "!="].contains(&spot.operator())
            && spot.children().iter().any(is_string)
            && !spot.text().ends_with("null")
    };
    let mut edits = Edits::default();
    for spot in operations.iter().filter(is_comparison) {
        let not = if spot.operator() == "!=" { "!" } else { "" };
        edits.replace(
            *spot,
            format!("{not}java.util.Objects.equals({},{})", spot.field_text("left"), spot.field_text("right")),
        );
    }
    let message = msg!(
        "`==` asks whether two Strings are the same object, and not whether they have the same letters: that is equals().",
        "`==` pergunta se duas Strings são o mesmo objeto, e não se têm as mesmas letras: para isso há equals()."
    );
    Some(Slip {
        code: "text-compared-by-address",
        spot: *operations.iter().filter(is_comparison).find(|spot| case.may_have_run(**spot))?,
        message,
        edits,
    })
}

/// Only sums, products and the variables that keep them are widened, since an index must stay an `int`.
fn narrow_integers<'a>(case: &Case<'a>, operations: &[Spot<'a>]) -> Option<Slip<'a>> {
    let variables = &case.subject.variables;
    let is_growing = |spot: &Spot<'a>| {
        ["*", "+", "*=", "+="].contains(&spot.operator())
            && spot.children().into_iter().all(|side| variables.is_integer(side))
    };
    let is_value = |spot: &Spot<'a>| {
        spot.enclosing(&["array_access", "dimensions_expr"]).is_none()
            && spot.parent().is_some_and(|up| up.kind() != "for_statement")
    };
    let growing: Vec<Spot<'a>> = operations
        .iter()
        .copied()
        .chain(spots(case.subject.files, &["assignment_expression"]))
        .filter(|spot| is_growing(spot) && is_value(spot))
        .collect();
    let (mut edits, mut widened) = (Edits::default(), Vec::new());
    for spot in &growing {
        let keeper = spot
            .enclosing(&["assignment_expression", "variable_declarator"])
            .and_then(|up| variables.meant_by(up.field("left").or(up.field("name"))?));
        if let Some(type_name) = keeper
            .and_then(|keeper| keeper.declaration.field("type"))
            .filter(|name| name.text() == "int" && !widened.contains(name))
        {
            edits.replace(type_name, "long");
            widened.push(type_name);
        }
        if spot.kind() == "binary_expression" {
            edits.wrap(*spot, "(long)", "");
        }
    }
    let spot = widened.first().or(growing.first()).copied().filter(|_| has_large_numbers(case))?;
    Some(Slip { code: "overflow", spot, message: common::too_narrow("long"), edits })
}
