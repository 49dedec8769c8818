//! A program without what it prints to ask for input.

use gabarito_judge::Problem;
use gabarito_runner::{Sources, regex};

use crate::code::{CALLS, Edits, LOOPS, Spot};

/// The sources with their prompts left out and every line in its place, or `None` if they have none.
///
/// A prompt is a text that reads as a request, comes just before a read, and is in none of the stored answers.
pub fn without_prompts(sources: &Sources, problem: &Problem) -> Option<Sources> {
    let small = problem.tests.iter().filter(|test| test.answer.size() < 1 << 20);
    let (answers, files): (String, _) = (small.filter_map(|test| test.answer.text().ok()).collect(), sources.parse());
    let is_request = |spot: Spot<'_>| {
        let literals: Vec<&str> = spot.literals().into_iter().map(Spot::text).collect();
        let longest = literals
            .iter()
            .flat_map(|text| regex!(r#"\\.|%\w+|\{.*?\}|["'`]"#).split(text))
            .map(str::trim)
            .max_by_key(|piece| piece.len());
        let asks = regex!(
            r#"(?i)[:?=>]\s*(?:\\n)?\s*["'`]$|\b(?:digite|informe|insira|entre|escreva|forne[cç]a|enter|input|type|please|give)\b"#
        );
        longest.is_some_and(|text| text.contains(char::is_alphabetic) && !answers.contains(text))
            && literals.iter().any(|text| asks.is_match(text))
    };
    let mut edits = Edits::default();
    for spot in files.iter().flat_map(|file| Spot::root(file).descendants()) {
        let breaks = "\n".repeat(spot.text().matches('\n').count());
        if spot.is(CALLS) && ["input", "IO.readln"].contains(&spot.callee().as_str()) {
            // Whatever these are given is a prompt by definition.
            let given = spot.field("arguments").filter(|given| {
                !spot.arguments().is_empty()
                    && !spot.literals().iter().any(|text| {
                        text.text().len() > 4
                            && answers.contains(text.text().trim_matches(['"', '\'']))
                            && given.contains(*text)
                    })
            });
            given.into_iter().for_each(|given| edits.replace(given, format!("({breaks})")));
        } else if is_print(spot) && is_request(spot) && precedes_read(spot) {
            edits.replace(spot, if spot.text().ends_with(';') { format!(";{breaks}") } else { format!("({breaks}0)") });
        }
    }
    (!edits.is_empty()).then(|| edits.applied(sources))
}

fn is_print(spot: Spot<'_>) -> bool {
    spot.kind() == "expression_statement"
        && regex!(r"^(?:printf|puts|print|(?:std::)?cout|System\.out\.print\w*|console\.log|process\.stdout\.write)\b")
            .is_match(spot.text())
}

fn precedes_read(print: Spot<'_>) -> bool {
    let reads = |spot: Spot<'_>| {
        regex!(r"\b(?:scanf|f?gets|getchar|getline|input|readLine|readline|readln)\s*\(|\bcin\s*>>|\.next\w*\(")
            .is_match(spot.text())
    };
    let later = print
        .parent()
        .map(Spot::children)
        .unwrap_or_default()
        .into_iter()
        .skip_while(|sibling| *sibling != print)
        .skip(1);
    let is_idle = |spot: &Spot<'_>| {
        !reads(*spot) && (spot.kind().ends_with("declaration") || spot.text().contains("flush") || is_print(*spot))
    };
    match later.into_iter().find(|next| !is_idle(next)) {
        Some(next) => reads(next),
        // The read may be the loop's own test.
        None => print.enclosing(LOOPS).and_then(Spot::condition).is_some_and(reads),
    }
}
