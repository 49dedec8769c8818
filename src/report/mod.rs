//! A check's report, in words and as JSON.

mod columns;

use gabarito_judge::{Failure, Note, Origin, Report, Trial, Verdict};
use serde_json::{Value, json};

use crate::exercises::Exercise;
use crate::language::{counted, grouped};
use crate::messages::{causes, faults, notes};
use crate::terminal::{BAD, GOOD, NOTICE, escaped, excerpt, filled};

/// A report, and the built-in exercise whose rules can word it better.
#[derive(Clone, Copy)]
pub struct Worded<'a> {
    pub report: &'a Report,
    pub exercise: Option<Exercise>,
}

impl Worded<'_> {
    /// The sentence that says why the verdict is not "accepted".
    pub fn cause(self) -> Option<String> {
        let report = self.report;
        let complaint = report.complaint.as_ref().map(|said| {
            let first_error = said
                .lines()
                .find(|line| line.contains("error") || line.contains("Error") || line.contains("undefined"));
            crate::terminal::clipped(first_error.or(said.lines().next()).unwrap_or_default().trim(), 200)
        });
        let failure = report.failure.as_ref().map(|failure| causes::failure(failure, self.exercise));
        report.fault.as_ref().map(faults::fault).or(complaint).or(failure)
    }

    pub fn notes(self) -> Vec<String> {
        let shrinking = self.report.failure.as_ref().and_then(|failure| notes::shrinking(failure.shrinking));
        shrinking.into_iter().chain(self.report.notes.iter().map(|note| notes::note(note, self.exercise))).collect()
    }

    pub fn json(self, seed: u64) -> Value {
        let report = self.report;
        let text = String::from_utf8_lossy;
        let failure = report.failure.as_ref().map(|Failure { trial, original_size, .. }| {
            json!({
                "input": text(&trial.input),
                "expected": text(&trial.expected),
                "actual": text(&trial.execution.stdout),
                "cause": self.cause(),
                "stderr": text(&trial.execution.stderr),
                "original_bytes": original_size.1,
            })
        });
        let reason = report.fault.as_ref().map(faults::fault).or(report.complaint.clone());
        let notes: Vec<String> = reason.into_iter().chain(self.notes()).collect();
        json!({"verdict": report.verdict.key(), "failure": failure, "notes": notes, "runs": report.runs, "seed": seed})
    }

    /// A line for each kind of input that was passed whole.
    pub fn tallies(self) -> String {
        let kinds = [
            tr!("examples", "exemplos"),
            tr!("tests", "testes"),
            tr!("generated inputs", "entradas geradas"),
            tr!("edge inputs", "casos-limite"),
        ];
        let is_settled = !self.report.verdict.is_grave();
        let shown = kinds
            .iter()
            .zip(self.report.tallies)
            .filter(|(_, (passed, all))| *all > 0 && (is_settled || passed == all));
        let line = |(kind, (passed, all)): (&String, (usize, usize))| {
            let mark = if passed == all { format!("{GOOD}✓{GOOD:#}") } else { format!("{NOTICE}!{NOTICE:#}") };
            format!("{mark} {kind} {}/{}\n", grouped(passed), grouped(all))
        };
        // Under a presentation error, "passed" would mislead.
        if self.report.verdict == Verdict::PresentationError { String::new() } else { shown.map(line).collect() }
    }

    /// The verdict, its evidence and the notes.
    pub fn text(self) -> String {
        let report = self.report;
        let verdict = causes::verdict(report.verdict);
        let tried = counted(report.runs, &tr!("input tried|inputs tried", "entrada testada|entradas testadas"));
        let mut text = match (&report.fault, &report.complaint, &report.failure) {
            (Some(fault), ..) => format!("{NOTICE}? {verdict}{NOTICE:#}\n{}", filled(&faults::fault(fault))),
            (_, Some(said), _) => format!("{BAD}✗ {verdict}{BAD:#}\n\n{}\n", excerpt(said, 30)),
            (.., Some(failure)) => {
                let cause = filled(&causes::failure(failure, self.exercise));
                format!(
                    "{BAD}✗ {verdict}{BAD:#} {}\n\n{}\n{cause}",
                    provenance(failure),
                    columns::side_by_side(&failure.trial)
                )
            }
            _ => match report.notes.iter().find_map(failed_edge) {
                Some(trial) => {
                    let heading = tr!(
                        "It fails this input, which is not an ordinary one",
                        "Falha nesta entrada, que não é comum"
                    );
                    format!("{NOTICE}! {heading}{NOTICE:#}\n\n{}", columns::side_by_side(trial))
                }
                None => format!("{GOOD}✓ {verdict}{GOOD:#}: {tried}\n"),
            },
        };
        for (nth, note) in self.notes().iter().enumerate() {
            let gap = if nth == 0 { "\n" } else { "" };
            text += &format!("{gap}{}", filled(&format!("{NOTICE}{}:{NOTICE:#} {note}", tr!("note", "obs."))));
        }
        text
    }
}

fn failed_edge(note: &Note) -> Option<&Trial> {
    match note {
        Note::GivenInputIsEdge(_, trial) if trial.verdict != Verdict::Accepted => Some(trial),
        _ => None,
    }
}

fn provenance(failure: &Failure) -> String {
    let origin = match &failure.origin {
        Origin::Example(name) => tr!("on example {}", "no exemplo {}", escaped(name)),
        Origin::Test(name) => tr!("on test {}", "no teste {}", escaped(name)),
        Origin::Generated(number) => tr!("on generated test {number}", "no teste gerado {number}"),
        Origin::Given => tr!("on the given input", "na entrada dada"),
    };
    let ((lines, bytes), input) = (failure.original_size, &failure.trial.input);
    let lines_now = input.split_inclusive(|&byte| byte == b'\n').count();
    if lines_now < lines {
        tr!(
            "{origin}, shrunk from {} lines to {}",
            "{origin}, reduzido de {} linhas para {}",
            grouped(lines),
            grouped(lines_now)
        )
    } else if input.len() < bytes {
        tr!(
            "{origin}, shrunk from {} bytes to {}",
            "{origin}, reduzido de {} bytes para {}",
            grouped(bytes),
            grouped(input.len())
        )
    } else {
        origin
    }
}
