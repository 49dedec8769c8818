//! Slips that several languages share.

use gabarito_judge::compare::{number, words};
use gabarito_message::{Message, msg};

use super::slip::Slip;
use crate::case::Case;
use crate::code::{Edits, Spot, spots};

pub(crate) fn stray_semicolon(keyword: &str) -> Message {
    msg!(
        "This `;` ends the `{keyword}`, so what follows is not part of it.",
        "Este `;` encerra o `{keyword}`, então o que vem depois não faz parte dele."
    )
}

/// `if (a > b);` and `for (...);`.
pub(super) fn stray_semicolons<'a>(case: &Case<'a>) -> impl Iterator<Item = Slip<'a>> {
    let mut slips: Vec<Slip<'a>> = each_stray_semicolon(case).collect();
    // Whoever does it once often does it everywhere.
    if let [first, _, ..] = &slips[..] {
        let mut edits = Edits::default();
        slips.iter().for_each(|slip| edits.replace(slip.spot, " "));
        slips.insert(0, Slip { edits, message: first.message.clone(), ..*first });
    }
    slips.into_iter()
}

fn each_stray_semicolon<'a>(case: &Case<'a>) -> impl Iterator<Item = Slip<'a>> {
    spots(case.subject.files, &["if_statement", "for_statement", "while_statement"]).into_iter().filter_map(
        |statement| {
            let spot = statement.field("body").or(statement.field("consequence")).filter(|body| body.text() == ";")?;
            let message = stray_semicolon(statement.kind().trim_end_matches("_statement"));
            Some(Slip { code: "stray-semicolon", spot, message, edits: Edits::replacing(spot, " ") })
        },
    )
}

/// Statements indented as a body, and with no braces around them.
pub(super) fn missing_braces<'a>(case: &Case<'a>) -> impl Iterator<Item = Slip<'a>> {
    spots(case.subject.files, &["if_statement", "for_statement", "while_statement"]).into_iter().filter_map(|statement| {
        let last = std::iter::successors(Some(statement), |link| link.field("alternative").map(|other| if other.kind() == "else_clause" { other.children().pop().unwrap_or(other) } else { other })).last()?;
        let body = last.field("body").or(last.field("consequence")).unwrap_or(last);
        let column = |spot: Spot<'a>| spot.node.start_position().column;
        let later = statement.parent()?.children().into_iter().skip_while(|sibling| *sibling != statement).skip(1);
        let indented: Vec<Spot<'a>> = later.take_while(|next| !body.text().starts_with('{') && column(*next) > column(statement) && (column(*next) == column(body) || next.line() == body.line())).collect();
        let mut edits = Edits::default();
        edits.wrap_bytes(body.file, body.node.start_byte()..indented.last()?.node.end_byte(), "{", "}");
        let message = msg!(
            "This is indented as part of what starts in line {0}, and is not: without braces, only one statement is.",
            "Isto está indentado como parte do que começa na linha {0}, mas não é: sem chaves, só um comando faz parte.",
            statement.line()
        );
        Some(Slip { code: "missing-braces", spot: indented[0], message, edits })
    })
}

pub(crate) fn integer_division(division: &str) -> Message {
    msg!(
        "{division} divides integers, which drops the fraction: 7 / 2 is 3.",
        "{division} divide inteiros, o que descarta a fração: 7 / 2 dá 3."
    )
}

pub(super) fn text_as_number() -> Message {
    msg!(
        "What is read here stays text, and text does not behave as a number: \"2\" + \"3\" is \"23\", for one. Convert it.",
        "O que é lido aqui continua sendo texto, e texto não se comporta como número: \"2\" + \"3\" dá \"23\", por exemplo. Converta-o."
    )
}

pub(super) fn leftover_newline(read: &str) -> Message {
    msg!(
        "{read} takes the line break that the read before it left behind, and not what comes next in the input.",
        "{read} pega a quebra de linha que a leitura anterior deixou, e não o que vem a seguir na entrada."
    )
}

pub(super) fn stops_at_space(read: &str) -> Message {
    msg!(
        "{read} stops at the first space, and this line of the input has more words. Read the whole line.",
        "{read} para no primeiro espaço, e esta linha da entrada tem mais palavras. Leia a linha inteira."
    )
}

pub(super) fn too_narrow(wider: &str) -> Message {
    msg!(
        "The numbers outgrow `int`, which ends at 2,147,483,647. With `{wider}` the program passes this input.",
        "Os números não cabem em `int`, que vai até 2.147.483.647. Com `{wider}` o programa passa nesta entrada."
    )
}

/// Whether the run has a number whose square no `int` holds.
pub(super) fn has_large_numbers(case: &Case<'_>) -> bool {
    let texts = [&case.trial.input[..], case.trial.expected.text(), &case.trial.execution.stdout];
    texts.into_iter().flat_map(|text| words(text).take(10_000)).filter_map(number).any(|value| value.abs() > 46_340.0)
}

/// `"/n"` for a line break.
pub(super) fn wrong_slash<'a>(case: &Case<'a>) -> Option<Slip<'a>> {
    let literals = case.subject.literals();
    let (found, mut edits) =
        (Vec::from_iter(literals.filter(|literal| literal.text().contains("/n"))), Edits::default());
    found.iter().for_each(|literal| edits.replace(*literal, literal.text().replace("/n", "\\n")));
    let message = msg!(
        "`/n` prints those two characters. A line break is `\\n`, with the other slash.",
        "`/n` imprime esses dois caracteres. A quebra de linha é `\\n`, com a outra barra."
    );
    let printed = found.iter().find(|literal| case.printer().is_some_and(|printer| printer.contains(**literal)));
    Some(Slip { code: "wrong-slash", spot: *printed.or(found.first())?, message, edits })
}

/// `x ^ 2` for a square. `power` is `**`, or code that names the language's function.
pub(super) fn caret_as_power<'a>(case: &Case<'a>, power: &str) -> Option<Slip<'a>> {
    let operations = spots(case.subject.files, &["binary_expression", "binary_operator"]);
    let (mut edits, mut first) = (Edits::default(), None);
    for operation in operations.into_iter().filter(|operation| operation.operator() == "^") {
        // `^` binds loosely, so the tree's operands hold more than the base and the exponent.
        let nearest =
            |side: &str, inner: &str| std::iter::successors(operation.field(side), |part| part.field(inner)).last();
        let (base, exponent, caret) =
            (nearest("left", "right")?, nearest("right", "left")?, operation.field("operator")?);
        if power == "**" {
            edits.replace(caret, "**");
        } else {
            edits.wrap(base, format!("{power}("), "");
            edits.replace(caret, ",");
            edits.wrap(exponent, "", ")");
        }
        first = first.or(Some(caret).filter(|_| case.may_have_run(operation)));
    }
    let right = power.trim_start_matches("__builtin_").trim_start_matches("(int)");
    let message = msg!(
        "`^` is not a power: it is the exclusive or of the bits, so 3 ^ 2 is 1. Multiply, or use `{right}`.",
        "`^` não é potência: é o ou exclusivo dos bits, e 3 ^ 2 dá 1. Multiplique, ou use `{right}`."
    );
    Some(Slip { code: "caret-as-power", spot: first?, message, edits })
}
