//! The option of comparison under which an output would pass.

use gabarito_judge::{Check, Comparison, Failure, Match, Tolerance, Verdict};
use gabarito_message::msg;

use crate::finding::Finding;

/// Adds it to the finding that tells of the prompt, or else of the difference. The built-in exercises mean just what they say.
pub(crate) fn name_in(findings: &mut [Finding], symptom: usize, check: &Check<'_>, failure: &Failure) {
    let (problem, trial, comparison) = (check.problem, &failure.trial, &failure.rules.comparison);
    let index = if findings.first().is_some_and(|first| first.code == "prompt") { 0 } else { symptom };
    let is_reordered = findings.iter().any(|finding| finding.code == "wrong-order");
    let Some(finding) =
        findings.get_mut(index).filter(|_| trial.verdict == Verdict::WrongAnswer && problem.hints.is_none())
    else {
        return;
    };
    let accepts = |other: Comparison| {
        other
            .compare(&trial.input, trial.expected.text(), &trial.execution.stdout)
            .is_ok_and(|matched| !matches!(matched, Match::Different(_)))
    };
    let is_words = matches!(comparison, Comparison::Words { .. });
    let bound = ["1e-6", "1e-4", "1e-2"]
        .into_iter()
        .filter(|_| is_words && trial.expected.text().contains(&b'.'))
        .find(|bound| {
            bound
                .parse()
                .ok()
                .and_then(Tolerance::either_way)
                // One part in a hundred is no small error.
                .map(|tolerance| if *bound == "1e-2" { Tolerance { relative: None, ..tolerance } } else { tolerance })
                .is_some_and(|tolerance| accepts(comparison.with_tolerance(tolerance)))
        });
    let (option, allowance) = if finding.code == "prompt" && !problem.ignores_prompts {
        ("--ignore-prompts".into(), msg!("your course allows prompts", "o seu curso permite essas mensagens"))
    } else if is_words && accepts(comparison.relaxed(true, false)) {
        ("--ignore-case".into(), msg!("the problem takes either case", "o problema aceita maiúsculas e minúsculas"))
    } else if is_words && is_reordered && accepts(comparison.relaxed(false, true)) {
        ("--any-order".into(), msg!("the problem takes any order", "o problema aceita qualquer ordem"))
    } else if let Some(bound) = bound {
        (
            format!("--float-tolerance {bound}"),
            msg!("the problem allows a small error", "o problema admite um pequeno erro"),
        )
    } else {
        return;
    };
    // A student who is graded cannot choose the options.
    if !check.is_for_class() {
        finding.message = msg!(locale => "{} If {}, use {option}.", "{} Se {}, use {option}.", finding.message.get(locale), allowance.get(locale));
    }
    finding.values.insert("option".into(), option.into());
}
