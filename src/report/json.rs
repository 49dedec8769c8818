//! `check --json`.

use gabarito_engine::{Finding, Locale, Localize, Outcome, Question, Report, Run};
use serde_json::{Value, json};

pub fn json(report: &Report, seed: u64, locale: Locale) -> Value {
    let failure =
        report.failure().map(|failure| json_of(&failure.run, report.explanation(locale), failure.original_bytes));
    let suspect = report.suspect.as_ref().map(|suspect| {
        let mut json = json_of(&suspect.run, report.suspicion(locale), suspect.original_bytes);
        json["doubt"] = suspect.doubt.as_ref().map(|doubt| doubt.get(locale)).into();
        json
    });
    let reason = match &report.outcome {
        Outcome::DoesNotCompile { output } => Some(output.clone()),
        Outcome::NotJudged { .. } | Outcome::Cancelled => report.explanation(locale),
        _ => None,
    };
    let notes: Vec<String> =
        reason.into_iter().chain(report.other_findings().map(|finding| finding.localize(locale))).collect();
    let findings: Vec<Value> = report.findings.iter().map(|found| finding(found, locale)).collect();
    let question = |question: &Question| {
        let Question { input, output, why, line, opinion } = question;
        json!({"input": input, "output": output, "why": why.get(locale), "line": line, "opinion": opinion})
    };
    json!({
        "verdict": report.verdict().key(), "failure": failure, "suspect": suspect, "notes": notes, "findings": findings,
        "runs": report.tallies.runs, "seed": seed,
        "mark": report.mark, "questions": Vec::from_iter(report.questions.iter().map(question)),
    })
}

fn json_of(run: &Run, cause: Option<String>, original_bytes: usize) -> Value {
    json!({
        "input": run.input, "expected": run.expected, "actual": run.actual, "cause": cause,
        "stderr": run.stderr, "original_bytes": original_bytes, "answer_from": run.answer_from,
    })
}

fn finding(finding: &Finding, locale: Locale) -> Value {
    let place = finding.location.as_ref();
    json!({
        "code": finding.code, "level": finding.level, "message": finding.message.get(locale),
        "file": place.map(|place| &place.file), "line": place.map(|place| place.line), "values": finding.values,
    })
}
