//! A report for a terminal.

use gabarito_engine::{Finding, Headline, Level, Outcome, Report, Suspect, Tallies, Tally, Tone, Verdict};
use gabarito_message::{Locale, Localize, indented, snippet};

use super::columns::side_by_side;
use crate::terminal::{BAD, GOOD, NOTICE, filled};

/// A line for each kind of input that was passed whole.
pub fn tallies(report: &Report, locale: Locale) -> String {
    let Tallies { examples, tests, generated, answered, edges, .. } = report.tallies;
    let kinds = [
        (locale.pick("examples", "exemplos"), examples),
        (locale.pick("tests", "testes"), tests),
        (locale.pick("generated inputs", "entradas geradas"), generated),
        (locale.pick("your answers", "suas respostas"), answered),
        (locale.pick("edge inputs", "casos-limite"), edges),
    ];
    let is_settled = report.verdict() == Verdict::Accepted;
    let shown = kinds.into_iter().filter(|(_, tally)| tally.total > 0 && (is_settled || tally.passed == tally.total));
    let line = |(kind, Tally { passed, total })| {
        let mark = if passed == total { format!("{GOOD}✓{GOOD:#}") } else { format!("{NOTICE}!{NOTICE:#}") };
        format!("{mark} {kind} {}/{}\n", locale.grouped(passed), locale.grouped(total))
    };
    if let Some(mark) = &report.mark {
        return super::marks(mark, locale) + "\n";
    }
    // Under a presentation error, "passed" would mislead.
    if report.verdict() == Verdict::PresentationError { String::new() } else { shown.map(line).collect() }
}

/// The headline and the failing input, which are known before the cause is.
pub fn verdict(report: &Report, locale: Locale) -> String {
    let input = match (&report.outcome, &report.suspect) {
        (Outcome::Accepted, Some(suspect)) => {
            let doubt = suspect.doubt.as_ref().map(|doubt| filled(doubt.get(locale))).unwrap_or_default();
            format!("{doubt}\n{}\n", side_by_side(&suspect.run, locale))
        }
        (Outcome::FailsUnusualInput(run), _) => format!("\n{}", side_by_side(run, locale)),
        (Outcome::Failed(failure), suspect) => {
            let smaller = suspect.as_ref().map(|suspect| smaller_input(suspect, locale)).unwrap_or_default();
            format!("\n{smaller}{}\n", side_by_side(&failure.run, locale))
        }
        _ => String::new(),
    };
    headline(&report.headline, locale) + &input
}

/// What follows the verdict: what the run shows, and its cause.
pub fn reasons(report: &Report, locale: Locale) -> String {
    let drawn =
        |finding: Option<&Finding>| finding.map(|finding| with_excerpt("", finding, locale)).unwrap_or_default();
    let cause = drawn(report.lead().filter(|&cause| Some(cause) != report.symptom()));
    let explanation = || filled(&report.explanation(locale).unwrap_or_default());
    match (&report.outcome, &report.suspect) {
        (Outcome::Accepted, Some(suspect)) => paragraphs([drawn(suspect.symptom.as_ref()), cause]),
        (Outcome::Accepted | Outcome::FailsUnusualInput(_), _) => String::new(),
        (Outcome::Failed(failure), _) => {
            let assumption = failure.assumption.as_ref().map(|assumption| filled(assumption.get(locale)));
            paragraphs([drawn(report.symptom()) + &assumption.unwrap_or_default(), cause])
        }
        (Outcome::FailedHidden { .. }, _) => format!("\n{}", explanation()),
        (Outcome::DoesNotCompile { .. }, _) if report.lacks_main() => format!("\n{cause}"),
        (Outcome::DoesNotCompile { output }, _) => format!("\n{}\n", paragraphs([cause, indented(output, 30)])),
        (Outcome::NotJudged { .. } | Outcome::Cancelled, _) => explanation(),
    }
}

/// Those that are not empty, with a blank line between them.
fn paragraphs(texts: [String; 2]) -> String {
    texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

fn headline(Headline { tone, title, detail }: &Headline, locale: Locale) -> String {
    let style = match tone {
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Doubt | Tone::Notice | Tone::Open => NOTICE,
    };
    format!("{style}{} {}{style:#}{}\n", tone.mark(), title.get(locale), detail.get(locale))
}

fn smaller_input(suspect: &Suspect, locale: Locale) -> String {
    let [first, then] = locale.pick(
        ["It also fails this smaller input, made by guessing the format:", "The test itself:"],
        ["Ele também falha nesta entrada menor, feita adivinhando o formato:", "O teste em si:"],
    );
    format!("{first}\n\n{}\n{then}\n\n", side_by_side(&suspect.run, locale))
}

/// The warnings and the notes, after a blank line.
pub fn other_findings(report: &Report, locale: Locale) -> String {
    let drawn = report.other_findings().map(|finding| {
        let label =
            if finding.level == Level::Note { locale.pick("note", "obs.") } else { locale.pick("warning", "aviso") };
        with_excerpt(&format!("{NOTICE}{label}:{NOTICE:#} "), finding, locale)
    });
    let text: String = drawn.collect();
    if text.is_empty() { text } else { format!("\n{text}") }
}

fn with_excerpt(label: &str, finding: &Finding, locale: Locale) -> String {
    let excerpt = finding.location.as_ref().map(|at| snippet(at.line, &at.text, at.span.clone()) + "\n");
    filled(&format!("{label}{}", finding.localize(locale))) + &excerpt.unwrap_or_default()
}
