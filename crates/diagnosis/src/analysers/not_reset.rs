//! A case that passes alone and fails after another: something is kept from one to the next.

use gabarito_judge::Verdict;
use gabarito_judge::compare::words;
use gabarito_judge::{AnswerSource, Expected};
use gabarito_message::msg;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{Edits, LOOPS, Spot, in_code, spots};

const MOST_LINES: usize = 24;
const MOST_TRIES: usize = 4;

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    if case.trial.verdict != Verdict::WrongAnswer || !passes_case_by_case(case) {
        return None;
    }
    let Some((name, looping, _)) =
        resets(case).into_iter().take(MOST_TRIES).find(|(.., edits)| case.passes_with(edits))
    else {
        let message = msg!(
            "Each case of this input passes alone, and they fail together. Something is kept from one case to the next: what is not reset?",
            "Cada caso desta entrada passa sozinho, e juntos eles falham. Algo fica de um caso para o outro: o que não é reiniciado?"
        );
        return Some(Clue::new(Weight::Observed, "not-reset", None, message));
    };
    let message = msg!(
        "{} keeps its value from one case to the next. Each case passes alone, and they pass together once it is reset at each turn of the loop in line {}.",
        "{} guarda o valor de um caso para o outro. Cada caso passa sozinho, e juntos eles passam se ela é reiniciada a cada volta do laço da linha {}.",
        in_code(name.text()),
        looping.line()
    );
    Some(Clue::defect(Weight::Proven, "not-reset", Some(name), message).with("name", name.text()))
}

/// Whether the input splits into two whose answers, in either order, only follow each other, and which both pass.
fn passes_case_by_case(case: &Case<'_>) -> bool {
    let (subject, problem) = (case.subject, case.subject.check.problem);
    let text = String::from_utf8_lossy(&case.trial.input);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    if lines.len() > MOST_LINES || problem.rules.validators.is_empty() {
        return false;
    }
    let answer = |input: &String| {
        problem.rules.rejection(input.as_bytes()).ok()?.is_none().then(|| problem.answer(input.as_bytes()).ok())?
    };
    let follow = |whole: &[u8], a: &[u8], b: &[u8]| words(whole).eq(words(a).chain(words(b)));
    let passes = |input: &String, answer: &[u8]| {
        let expected = Expected::Known(answer.into(), AnswerSource::Reference);
        subject
            .run(&subject.solution.program, input.as_bytes(), &[])
            .is_some_and(|execution| case.passes(input.as_bytes(), &expected, case.rules, execution))
    };
    // The cases may be counted by the first line, or ended by the last.
    let count = lines.first().and_then(|first| first.trim().parse::<usize>().ok()).filter(|count| *count > 1);
    let frames = [(0, 0), (0, 1)].into_iter().chain(count.map(|_| (1, 0)));
    frames.flat_map(|(head, tail)| (head + 1..lines.len().saturating_sub(tail)).map(move |cut| (head, cut, tail))).any(
        |(head, cut, tail)| {
            let end = lines.len() - tail;
            let input = |cases: usize, body: &[&[&str]]| {
                format!(
                    "{}{}{}",
                    if head > 0 { format!("{cases}\n") } else { String::new() },
                    body.concat().concat(),
                    lines[end..].concat()
                )
            };
            let (early, late, all) = (&lines[head..cut], &lines[cut..end], count.unwrap_or(2));
            let (first, second) = (input(all - 1, &[early]), input(1, &[late]));
            let Some((a, b)) = answer(&first).and_then(|a| Some((a, answer(&second)?))) else { return false };
            follow(case.trial.expected.text(), &a, &b)
                && answer(&input(all, &[late, early])).is_some_and(|swapped| follow(&swapped, &b, &a))
                && passes(&first, &a)
                && passes(&second, &b)
        },
    )
}

/// Each variable that is set up before an outermost loop and used in it, and the edit that sets it up at each turn.
fn resets<'a>(case: &Case<'a>) -> Vec<(Spot<'a>, Spot<'a>, Edits<'a>)> {
    let files = case.subject.files;
    let by_assignment =
        spots(files, &["assignment", "assignment_expression", "variable_declarator", "init_declarator"])
            .into_iter()
            .filter_map(|start| {
                let name = start
                    .field("left")
                    .or(start.field("name"))
                    .or(start.field("declarator"))
                    .filter(|name| name.kind() == "identifier")?;
                let value = start.field("right").or(start.field("value")).filter(|value| {
                    !gabarito_runner::regex!("input|read|next|Scanner|require").is_match(value.text())
                })?;
                Some((name, format!("{}={};", name.text(), value.text())))
            });
    let by_declaration = case
        .subject
        .variables
        .0
        .iter()
        .filter(|variable| variable.value.is_none() && !variable.is_field() && !variable.is_parameter())
        .filter_map(|variable| {
            let name = variable.name.text();
            let is_object = variable.type_name.contains('<') || variable.type_name.ends_with("string");
            let code =
                if is_object { format!("{name}={{}};") } else { format!("__builtin_memset(&{name},0,sizeof {name});") };
            (case.subject.is_native() && (is_object || !variable.is_automatic())).then_some((variable.name, code))
        });
    let mut outermost = spots(files, LOOPS);
    outermost
        .retain(|looping| looping.parent().and_then(|up| up.enclosing(LOOPS)).is_none() && case.may_have_run(*looping));
    let reset = |(name, code): (Spot<'a>, String)| {
        let looping = *outermost
            .iter()
            .find(|looping| name.node.end_byte() < looping.node.start_byte() && looping.mentions(name.text()))?;
        let first = *looping.field("body")?.children().first()?;
        let is_in_test = looping.condition().is_some_and(|test| test.mentions(name.text()));
        let code = if looping.file.tree.root().kind() == "module" {
            format!("{code}\n{}", " ".repeat(first.node.start_position().column))
        } else {
            code
        };
        (!is_in_test && name.enclosing(LOOPS).is_none()).then(|| (name, looping, Edits::wrapping(first, code, "")))
    };
    by_assignment.chain(by_declaration).filter_map(reset).collect()
}
