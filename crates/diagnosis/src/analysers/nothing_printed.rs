//! Output that ends too early: the test that kept a printing line from running.

use gabarito_message::msg;
use gabarito_runner::{SourceFile, regex};

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, FUNCTIONS, LOOPS, Spot, in_code, spots};
use crate::probe::Stop;

pub(crate) fn find<'a>(case: &Case<'a>) -> Option<Clue> {
    let trial = case.trial;
    let trace = case
        .trace
        .as_ref()
        .filter(|trace| trace.stop == Stop::Ended && trial.exception.is_none() && trace.looks_like(&trial.execution))?;
    case.ends_early().then_some(())?;
    let may_print = |file: &SourceFile| {
        let mut code = Spot::root(file)
            .descendants()
            .filter(|part| part.kind().ends_with("identifier") || part.is(&["preproc_arg"]));
        code.any(|name| regex!(r"(?i)print|^f?put|write|out$|^log$|^exec|^eval$|^system$").is_match(name.text()))
    };
    if trial.execution.stdout.is_empty() && !case.subject.files.iter().any(may_print) {
        let main = case.subject.main_function();
        let last = main.and_then(|main| main.field("body")?.children().into_iter().rfind(|part| part.is_statement()));
        let message = msg!(
            "Nothing in the program prints. A judge sees only what is printed, and not what is worked out or returned.",
            "Nada no programa imprime. O juiz só vê o que é impresso, e não o que é calculado ou retornado."
        );
        return Some(Clue::new(Weight::Observed, "never-prints", last, message));
    }
    let is_print = |spot: &Spot<'a>| {
        spot.is(CALLS) && regex!(r"print|^puts$|^putchar$|\.log$").is_match(&spot.callee())
            || spot.text().ends_with("cout") && spot.kind() == "identifier"
    };
    let mut skipped: Vec<Spot<'a>> = case
        .subject
        .files
        .iter()
        .flat_map(|file| Spot::root(file).descendants())
        .filter(|spot| is_print(spot) && !trace.ran(*spot))
        .collect();
    let answer = String::from_utf8_lossy(trial.expected.text());
    skipped.sort_by_key(|print| !answer.split_whitespace().last().is_some_and(|word| print.text().contains(word)));
    let print = *skipped.first()?;
    if let Some(guard) =
        print.outwards().find(|up| (up.is(LOOPS) || up.is(&["if_statement", "switch_statement"])) && trace.ran(*up))
    {
        guard.condition().is_none_or(|test| !test.find(&["identifier"]).is_empty()).then_some(())?;
        let message = msg!(
            "Line {}, which prints, never ran: this condition kept it from running.",
            "A linha {}, que imprime, nunca rodou: esta condição a impediu.",
            print.line()
        );
        return Some(Clue::new(Weight::Trail, "print-skipped", Some(guard.condition().unwrap_or(guard)), message));
    }
    let function = print.enclosing(FUNCTIONS).filter(|function| function.function_name() != "main")?;
    let is_called = spots(case.subject.files, &["identifier"])
        .iter()
        .any(|name| name.text() == function.function_name() && !function.contains(*name) && trace.ran(*name));
    let message =
        msg!("{} prints, and was never called.", "{} imprime, e nunca foi chamada.", in_code(function.function_name()));
    (!is_called).then(|| Clue::new(Weight::Hint, "never-called", Some(function), message))
}
