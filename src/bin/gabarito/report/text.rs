//! A report for a terminal.

use gabarito::{Failure, Finding, Level, Origin, Outcome, Report, Run, Tallies, Tally, Verdict};
use gabarito_message::{Locale, Localize, escaped, indented, snippet, tr};

use super::columns::side_by_side;
use crate::terminal::{BAD, GOOD, NOTICE, filled};

/// A line for each kind of input that was passed whole.
pub fn tallies(report: &Report, locale: Locale) -> String {
    let Tallies { examples, tests, generated, edges, .. } = report.tallies;
    let kinds = [
        (locale.pick("examples", "exemplos"), examples),
        (locale.pick("tests", "testes"), tests),
        (locale.pick("generated inputs", "entradas geradas"), generated),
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

/// The verdict, its cause and its evidence.
pub fn verdict(report: &Report, locale: Locale) -> String {
    let verdict = report.verdict().localize(locale);
    let cause = report.lead().filter(|&cause| Some(cause) != report.symptom());
    let cause = cause.map(|cause| with_excerpt("", cause, locale) + "\n").unwrap_or_default();
    match &report.outcome {
        Outcome::Accepted if let Some(suspect) = &report.suspect => {
            let (fault, shrunk) = (
                suspect.fault.get(locale),
                shrunk(&suspect.run, suspect.original_lines, suspect.original_bytes, "reduzida", locale),
            );
            let heading = match (&suspect.origin, report.tallies.examples.total + report.tallies.tests.total) {
                (Origin::Given, _) | (_, 0) => {
                    tr!(locale, "It {fault} on this input", "O programa {fault} nesta entrada")
                }
                _ if report.tallies.tests.total == 0 => tr!(
                    locale,
                    "Passes the examples, but {fault} on this input",
                    "Passa nos exemplos, mas {fault} nesta entrada"
                ),
                _ => tr!(
                    locale,
                    "Passes the tests, but {fault} on this input",
                    "Passa nos testes, mas {fault} nesta entrada"
                ),
            };
            let symptom = suspect.symptom.as_ref().map(|symptom| with_excerpt("", symptom, locale)).unwrap_or_default();
            let doubt = match suspect.origin {
                Origin::Guessed => tr!(
                    locale,
                    "This input is a guess: see whether the statement allows it.\n",
                    "Esta entrada é um palpite: veja se o enunciado a permite.\n"
                ),
                _ if matches!(suspect.run.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) => tr!(
                    locale,
                    "The problem states no limit, so the judge's may be higher.\n",
                    "O problema não dá um limite, então o do juiz pode ser maior.\n"
                ),
                _ => String::new(),
            };
            format!(
                "{NOTICE}? {heading}{NOTICE:#}{shrunk}\n{doubt}\n{cause}{}\n{symptom}",
                side_by_side(&suspect.run, locale)
            )
        }
        Outcome::Accepted => {
            let Tallies { examples, tests, generated, guessed, .. } = report.tallies;
            let is_unanswered = report.findings.iter().any(|finding| finding.code == "no-reference");
            let verdict = match (examples.total + tests.total, generated.total) {
                (0, 0) if guessed.total > 0 => tr!(
                    locale,
                    "No crash, and no answer was checked",
                    "Nenhum erro de execução, e nenhuma resposta foi conferida"
                ),
                (1.., 0) if tests.total == 0 && (is_unanswered || guessed.total == 0) => tr!(
                    locale,
                    "{verdict}, but only the examples' answers were checked",
                    "{verdict}, mas só as respostas dos exemplos foram conferidas"
                ),
                (stored @ 1..=3, 0) if is_unanswered => tr!(
                    locale,
                    "{verdict}, but only {} checked",
                    "{verdict}, mas só {}",
                    locale.counted(
                        stored,
                        "answer was|answers were",
                        "resposta foi conferida|respostas foram conferidas"
                    )
                ),
                _ => verdict,
            };
            let tried =
                locale.counted(report.tallies.runs, "input tried|inputs tried", "entrada testada|entradas testadas");
            format!("{GOOD}✓ {verdict}{GOOD:#}: {tried}\n")
        }
        Outcome::FailsUnusualInput(run) => {
            let heading = locale
                .pick("It fails this input, which is not an ordinary one", "Falha nesta entrada, que não é comum");
            format!("{NOTICE}! {heading}{NOTICE:#}\n\n{}", side_by_side(run, locale))
        }
        Outcome::Failed(failure) => {
            let symptom = report.symptom().map(|symptom| with_excerpt("", symptom, locale)).unwrap_or_default();
            let assumption =
                failure.assumption.as_ref().map(|assumption| filled(assumption.get(locale))).unwrap_or_default();
            let (origin, table) = (provenance(failure, locale), side_by_side(&failure.run, locale));
            let smaller = report.suspect.as_ref().map(|suspect| {
                let [first, then] = locale.pick(
                    ["It also fails this smaller input, made by guessing the format:", "The test itself:"],
                    ["Ele também falha nesta entrada menor, feita adivinhando o formato:", "O teste em si:"],
                );
                format!("{first}\n\n{}\n{then}\n\n", side_by_side(&suspect.run, locale))
            });
            let table = smaller.unwrap_or_default() + &table;
            format!("{BAD}✗ {verdict}{BAD:#} {origin}\n\n{cause}{table}\n{symptom}{assumption}")
        }
        Outcome::FailedHidden { .. } => {
            format!("{BAD}✗ {verdict}{BAD:#}\n\n{}", filled(&report.explanation(locale).unwrap_or_default()))
        }
        Outcome::DoesNotCompile { .. } if report.lacks_main() => format!("{BAD}✗ {verdict}{BAD:#}\n\n{cause}"),
        Outcome::DoesNotCompile { output } => format!("{BAD}✗ {verdict}{BAD:#}\n\n{cause}{}\n", indented(output, 30)),
        Outcome::NotJudged { .. } | Outcome::Cancelled => {
            format!("{NOTICE}? {verdict}{NOTICE:#}\n{}", filled(&report.explanation(locale).unwrap_or_default()))
        }
    }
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
    let excerpt = finding.place.as_ref().map(|place| snippet(place.line, &place.text, place.span.clone()) + "\n");
    filled(&format!("{label}{}", finding.localize(locale))) + &excerpt.unwrap_or_default()
}

fn provenance(failure: &Failure, locale: Locale) -> String {
    let origin = match &failure.origin {
        Origin::Example(name) => tr!(locale, "on example {}", "no exemplo {}", escaped(name)),
        Origin::Test(name) => tr!(locale, "on test {}", "no teste {}", escaped(name)),
        Origin::Generated(number) => tr!(locale, "on generated test {number}", "no teste gerado {number}"),
        Origin::Given | Origin::Guessed => tr!(locale, "on the given input", "na entrada dada"),
    };
    origin + &shrunk(&failure.run, failure.original_lines, failure.original_bytes, "reduzido", locale)
}

/// `participle` is the Portuguese one, which agrees with what was shrunk: a test, or an input.
fn shrunk(run: &Run, lines: usize, bytes: usize, participle: &str, locale: Locale) -> String {
    let lines_now = run.input.split_inclusive('\n').count();
    if lines_now < lines {
        tr!(
            locale,
            ", shrunk from {} lines to {}",
            ", {participle} de {} linhas para {}",
            locale.grouped(lines),
            locale.grouped(lines_now)
        )
    } else if run.input.len() < bytes {
        tr!(
            locale,
            ", shrunk from {} bytes to {}",
            ", {participle} de {} bytes para {}",
            locale.grouped(bytes),
            locale.grouped(run.input.len())
        )
    } else {
        String::new()
    }
}
