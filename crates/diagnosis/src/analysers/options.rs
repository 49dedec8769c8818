//! The option of comparison under which an output would pass.

use gabarito_judge::{Comparison, Failure, Match, Problem, Tolerance, Verdict};
use gabarito_message::{Message, msg};

use crate::finding::Finding;

/// Adds it to the first finding. The built-in exercises mean just what they say.
pub(crate) fn name_in(findings: &mut [Finding], problem: &Problem, failure: &Failure) {
    let (trial, comparison) = (&failure.trial, &failure.comparison);
    let is_reordered = findings.iter().any(|finding| finding.code == "wrong-order");
    let Some(first) = findings.first_mut().filter(|_| trial.verdict == Verdict::WrongAnswer && problem.hints.is_none())
    else {
        return;
    };
    let accepts = |other: Comparison| {
        other
            .compare(&trial.input, &trial.expected, &trial.execution.stdout)
            .is_ok_and(|matched| !matches!(matched, Match::Different(_)))
    };
    let is_words = matches!(comparison, Comparison::Words { .. });
    let bound =
        ["1e-6", "1e-4", "1e-2"].into_iter().filter(|_| is_words && trial.expected.contains(&b'.')).find(|bound| {
            bound
                .parse()
                .ok()
                .and_then(Tolerance::either_way)
                // One part in a hundred is no small error.
                .map(|tolerance| if *bound == "1e-2" { Tolerance { relative: None, ..tolerance } } else { tolerance })
                .is_some_and(|tolerance| accepts(comparison.with_tolerance(tolerance)))
        });
    let advice = if first.code == "prompt" && !problem.ignores_prompts {
        msg!(
            "If your course allows prompts, use --ignore-prompts.",
            "Se o seu curso permite essas mensagens, use --ignore-prompts."
        )
    } else if is_words && accepts(comparison.relaxed(true, false)) {
        msg!(
            "If the problem takes either case, use --ignore-case.",
            "Se o problema aceita maiúsculas e minúsculas, use --ignore-case."
        )
    } else if is_words && is_reordered && accepts(comparison.relaxed(false, true)) {
        msg!(
            "If the problem takes any order, use --any-order.",
            "Se o problema aceita qualquer ordem, use --any-order."
        )
    } else if let Some(bound) = bound {
        msg!(
            "If the problem allows a small error, use --float-tolerance {bound}.",
            "Se o problema admite um pequeno erro, use --float-tolerance {bound}."
        )
    } else {
        return;
    };
    first.message = Message::new(|locale| format!("{} {}", first.message.get(locale), advice.get(locale)));
}
