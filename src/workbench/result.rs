//! A check's result, as the page takes it.

use gabarito_engine::{
    AnswerSource, Finding, Headline, Locale, Localize, Outcome, Question, Report, Run, Suspect, Verdict,
};
use serde_json::{Value, json};

use super::advice::for_page;
use crate::report;

/// Of each text, the page gets this much.
const MAX_SHOWN: usize = 20_000;

pub fn report_json(report: &Report, locale: Locale) -> Value {
    let finding = |finding: &Finding| finding_json(finding, locale);
    let Headline { tone, title, detail } = &report.headline;
    // The findings speak of the failure, so a smaller guess beside it is left out.
    let suspect = report.suspect.as_ref().filter(|_| report.failure().is_none());
    let run = match &report.outcome {
        Outcome::Failed(failure) => Some(&failure.run),
        _ => suspect.map(|suspect| &suspect.run),
    };
    let symptom = report.symptom().or(suspect.and_then(|suspect| suspect.symptom.as_ref()));
    let main = report.lead().into_iter().chain(symptom.filter(|&symptom| Some(symptom) != report.lead()));
    let is_suspect_s = |question: &&Question| suspect.is_some_and(|suspect| suspect.run.input == question.input);
    let questions = report.questions.iter().filter(|question| !is_suspect_s(question));
    json!({
        "mark": tone.mark(),
        "headline": format!("{}{}", title.get(locale), detail.get(locale)),
        "said": match &report.outcome {
            Outcome::DoesNotCompile { output } => Some(output.clone()),
            Outcome::NotJudged { reason } => Some(for_page(reason.get(locale), locale)),
            _ => None,
        },
        "doubt": suspect.and_then(|suspect| doubt_json(suspect, locale)),
        "run": run.map(|run| run_json(run, locale)),
        "questions": Vec::from_iter(questions.map(|question| question_json(question, locale))),
        "opinions": report.opinions,
        "marks": report.mark.as_ref().map(|mark| anstream::adapter::strip_str(&report::marks(mark, locale)).to_string()),
        "findings": Vec::from_iter(main.map(finding)),
        "notes": Vec::from_iter(report.other_findings().map(finding)),
    })
}

fn finding_json(finding: &Finding, locale: Locale) -> Value {
    // The page counts as JavaScript does.
    let place = finding.location.as_ref().map(|location| {
        let units = |end: usize| location.text.get(..end).unwrap_or_default().encode_utf16().count();
        json!({"file": location.file, "line": location.line, "from": units(location.span.start), "to": units(location.span.end)})
    });
    json!({"level": finding.level, "text": for_page(finding.message.get(locale), locale), "place": place})
}

fn question_json(question: &Question, locale: Locale) -> Value {
    json!({"input": question.input, "output": question.output, "why": question.why.get(locale), "opinion": question.opinion})
}

/// Its kind says which answers the page offers.
fn doubt_json(suspect: &Suspect, locale: Locale) -> Option<Value> {
    let doubt = suspect.doubt.as_ref()?.get(locale);
    let (kind, text) = match (suspect.run.answer_from, suspect.origin.test_name()) {
        (Some(AnswerSource::Opinion), _) => ("opinion", doubt),
        (Some(AnswerSource::Student), _) => (
            "own",
            locale.pick(
                "This answer is yours, and not the judge's. If it is wrong, change it under “Tests”.",
                "Esta resposta é sua, e não do juiz. Se estiver errada, mude-a em “Testes”.",
            ),
        ),
        (_, Some(_)) => (
            "example",
            locale.pick(
                "This example may have been read wrongly. Hold it against the page, under “Tests”.",
                "Este exemplo pode ter sido mal lido. Confira-o com a página, em “Testes”.",
            ),
        ),
        _ if suspect.origin == gabarito_engine::Origin::Guessed => ("input", doubt),
        _ => ("limit", doubt),
    };
    Some(json!({"kind": kind, "text": text, "question": suspect.question.as_ref().map(ToString::to_string)}))
}

pub fn run_json(run: &Run, locale: Locale) -> Value {
    let has_answer = run.answer_from.is_some();
    let (in_expected, in_actual) =
        run.first_difference.filter(|_| has_answer && run.verdict != Verdict::Accepted).unzip();
    json!({
        "passes": run.verdict == Verdict::Accepted,
        "verdict": run.verdict.localize(locale),
        "hasAnswer": has_answer,
        "input": split(&run.input, None),
        "expected": split(&run.expected, in_expected),
        "actual": split(&run.actual, in_actual),
        "differs": in_expected.is_some(),
    })
}

/// A text, cut in two where it first differs from the other.
fn split(text: &str, at: Option<usize>) -> Value {
    let at = text.floor_char_boundary(at.unwrap_or(MAX_SHOWN));
    let start = text.ceil_char_boundary(at.saturating_sub(MAX_SHOWN));
    let end = text.floor_char_boundary(at + MAX_SHOWN);
    json!({"before": &text[start..at], "after": &text[at..end], "isCut": start > 0 || end < text.len()})
}
