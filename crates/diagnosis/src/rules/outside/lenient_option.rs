//! The option of comparison under which the output would pass. It is added to the finding that tells of the prompt, or
//! else of the difference.

use gabarito_judge::{Comparison, Failure, Match, Outcome, Tolerance, Verdict};
use gabarito_message::{Message, msg};

use crate::code::Code;
use crate::evidence::Submission;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule = Rule { codes: &[], stage: Stage::Advice, needs: &[], check: Examine::Source(check) };

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let Outcome::Failed(failure) = &submission.judgement.outcome else { return };
    let problem = submission.check.problem;
    // The built-in exercises mean just what they say, and no option is the answer to a mistake of logic.
    if failure.trial.verdict != Verdict::WrongAnswer || problem.hints.is_some() || findings.has(Code::SmallChange) {
        return;
    }
    let is_reordered = findings.symptom.as_ref().is_some_and(|symptom| symptom.finding.code == Code::WrongOrder);
    let is_prompt = findings.strongest().is_some_and(|first| first.code == Code::Prompt);
    let found = if is_prompt && !problem.ignores_prompts {
        Some(("--ignore-prompts".into(), msg!("your course allows prompts", "o seu curso permite essas mensagens")))
    } else {
        option_of_comparison(failure, is_reordered)
    };
    let Some((option, allowance)) = found else { return };
    let finding =
        if is_prompt { findings.strongest() } else { findings.symptom.as_mut().map(|symptom| &mut symptom.finding) };
    let Some(finding) = finding else { return };
    // A student who is graded cannot choose the options.
    if !submission.check.is_for_class() {
        finding.message = msg!(locale =>
            "{} If {}, use {option}.",
            "{} Se {}, use {option}.",
            finding.message.get(locale), allowance.get(locale)
        );
    }
    finding.values.insert("option".into(), option.into());
}

/// The option, and when it is right to use it.
fn option_of_comparison(failure: &Failure, is_reordered: bool) -> Option<(String, Message)> {
    let Failure { trial, rules, .. } = failure;
    let comparison @ Comparison::Words(_) = &rules.comparison else { return None };
    let accepts = |other: Comparison| {
        let matched = other.compare(&trial.input, trial.expected.text(), &trial.execution.stdout);
        matched.is_ok_and(|matched| !matches!(matched, Match::Different(_)))
    };
    if accepts(comparison.relaxed(true, false)) {
        return Some((
            "--ignore-case".into(),
            msg!("the problem takes either case", "o problema aceita maiúsculas e minúsculas"),
        ));
    }
    if is_reordered && accepts(comparison.relaxed(false, true)) {
        return Some(("--any-order".into(), msg!("the problem takes any order", "o problema aceita qualquer ordem")));
    }
    if !trial.expected.text().contains(&b'.') {
        return None;
    }
    let allows = |&bound: &f64| {
        // One part in a hundred is no small error.
        let relative = (bound < 1e-2).then_some(bound);
        accepts(comparison.with_tolerance(Tolerance { absolute: Some(bound), relative, inside_words: true }))
    };
    let bound = [1e-6, 1e-4, 1e-2].into_iter().find(allows)?;
    Some((
        format!("--float-tolerance {bound:e}"),
        msg!("the problem allows a small error", "o problema admite um pequeno erro"),
    ))
}
