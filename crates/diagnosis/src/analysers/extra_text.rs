//! A line whose output is no part of the answer: a prompt, or a print left from debugging.

use gabarito_judge::compare::readable;
use gabarito_message::{msg, quoted};
use gabarito_runner::Execution;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::Spot;
use crate::finding::Finding;
use crate::probe::Trace;
use crate::samples::small_answers;
use crate::symptoms::symptom;

/// The line, and if the rest of the output is wrong too, how.
pub(crate) fn find<'a>(case: &Case<'a>) -> Option<(Clue, Option<Finding>)> {
    let trace =
        case.faithful_trace().filter(|trace| trace.looks_like(&case.trial.execution) && trace.prints.len() < 2000)?;
    let mut printers: Vec<(Spot<'a>, String)> = Vec::new();
    for (spot, bytes) in &trace.prints {
        let text = readable(trace.execution.stdout[bytes.clone()].trim_ascii());
        if !text.is_empty() && !printers.iter().any(|(known, _)| known == spot) {
            printers.push((*spot, text.into_owned()));
        }
    }
    let prompts: Vec<&(Spot<'a>, String)> =
        printers.iter().filter(|(spot, text)| is_prompt(case, trace, *spot, text)).collect();
    if let Some((spot, text)) = prompts.first().filter(|_| prompts.len() < printers.len()) {
        let message = msg!(
            "This line prints {}, which is not part of the answer. A judge takes any prompt as part of the output.",
            "Esta linha imprime {}, que não faz parte da resposta. Para o juiz, qualquer mensagem faz parte da saída.",
            quoted(text)
        );
        let rest = without(trace, &prompts.iter().map(|(spot, _)| *spot).collect::<Vec<_>>());
        let (solution, trial) = (case.subject.solution, case.trial);
        let rest = solution
            .assess(&trial.input, &trial.expected, rest, case.rules)
            .ok()
            .filter(|rest| rest.verdict.is_worse_than_layout());
        let rest = rest.map(|rest| symptom(solution, &rest, case.rules, &gabarito_judge::Origin::Given).finding).map(|found| Finding {
            message: msg!(locale => "Leaving that text aside: {}", "Tirando esse texto: {}", found.message.get(locale)),
            ..found
        });
        return Some((Clue::new(Weight::Proven, "prompt", Some(*spot), message).with("text", text), rest));
    }
    let (spot, text) =
        printers.iter().take(20).find(|(spot, _)| printers.len() > 1 && case.is_mended_by(without(trace, &[*spot])))?;
    let message = msg!(
        "Without what this line prints ({}), the output would be right. It should not print, at least on this input.",
        "Sem o que esta linha imprime ({}), a saída estaria certa. Ela não deveria imprimir, ao menos nesta entrada.",
        quoted(text)
    );
    Some((Clue::new(Weight::Observed, "extra-print", Some(*spot), message), None))
}

fn without<'a>(trace: &Trace<'a>, dropped: &[Spot<'a>]) -> Execution {
    let mut execution = trace.execution.clone();
    for (_, bytes) in trace.prints.iter().rev().filter(|(spot, _)| dropped.contains(spot)) {
        execution.stdout.drain(bytes.start.min(execution.stdout.len())..bytes.end.min(execution.stdout.len()));
    }
    execution
}

/// Fixed words that no answer has, and that ask for something or come before a read.
fn is_prompt<'a>(case: &Case<'a>, trace: &Trace<'a>, spot: Spot<'a>, text: &str) -> bool {
    let words: Vec<String> =
        text.split(|found: char| !found.is_alphabetic()).filter(|word| word.len() > 2).map(str::to_lowercase).collect();
    let source = spot.literals().into_iter().map(Spot::text).collect::<String>().to_lowercase();
    let answers = small_answers(case).to_lowercase();
    let precedes_read = trace.reads.iter().any(|read| {
        read.spot == spot
            || (spot.line()..=spot.line() + 2).contains(&read.spot.line())
                && read.spot.node.start_byte() > spot.node.start_byte()
    });
    let is_foreign = |word: &String| {
        !answers
            .split(|found: char| !found.is_alphabetic())
            .take(5000)
            .any(|other| strsim::osa_distance(word, other) <= word.len() / 4)
    };
    let asks =
        precedes_read || text.ends_with([':', '?']) && trace.prints[0].0 == spot && !answers.contains([':', '?']);
    asks && words.iter().all(|word| source.contains(word)) && words.first().is_some_and(is_foreign)
}
