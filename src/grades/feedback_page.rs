//! A student's feedback as a page that a phone can read. It has no script, since Moodle and mail readers run none.

use gabarito_engine::{Grade, Report};
use gabarito_judge::Blob;
use gabarito_message::{Locale, escaped};

use super::feedback;
use super::row::Row;

const MOST_CHARACTERS: usize = 40_000;

/// Text as it reads, in HTML.
pub fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The same, with what is between backticks as code.
fn with_code(text: &str) -> String {
    gabarito_runner::regex!("`([^`]*)`").replace_all(&html(text), "<code>$1</code>").into_owned()
}

/// The name of each of the student's files, its lines, and the numbers of those that a finding names.
pub fn listings(grade: &Grade, report: &Report) -> Vec<(String, Vec<String>, Vec<usize>)> {
    let listing = |(name, bytes): (&String, &Vec<u8>)| {
        let text: String = Blob::from(bytes.clone()).text().ok()?.chars().take(MOST_CHARACTERS).collect();
        let places =
            report.findings.iter().filter_map(|finding| finding.location.as_ref()).filter(|place| place.file == *name);
        Some((
            escaped(name),
            text.lines().map(|line| escaped(&line.replace('\t', "    "))).collect(),
            places.map(|place| place.line).take(1).collect(),
        ))
    };
    grade.files.iter().filter(|(name, _)| gabarito_runner::is_source_name(name)).take(10).filter_map(listing).collect()
}

pub fn page(title: &str, grade: &Grade, row: &Row, locale: Locale) -> String {
    whole_page(&row.student, &format!("<p>{}</p>\n{}", html(&escaped(title)), section(grade, row, locale)), locale)
}

/// A student's page, from what follows their name.
pub fn whole_page(student: &str, body: &str, locale: Locale) -> String {
    let name = html(&escaped(student));
    crate::pages::feedback(&name, &format!("<h1>{name}</h1>{body}"), locale)
}

/// All that is said of one problem.
pub fn section(grade: &Grade, row: &Row, locale: Locale) -> String {
    let report = &grade.report;
    let (headline, rest) = row.report.split_once('\n').unwrap_or_default();
    let block = |heading: &str, text: &str| {
        let shown: String = text.chars().take(MOST_CHARACTERS).collect();
        let lines: Vec<String> =
            shown.lines().map(escaped).chain((shown.len() < text.len()).then(|| "…".into())).collect();
        format!("<h2>{}</h2><pre>\n{}</pre>\n", html(heading), html(&lines.join("\n")))
    };
    let mut body = String::new();
    body.extend(feedback::mark(row, locale).lines().map(|line| format!("<div>{}</div>\n", html(line))));
    body += &format!("<h2 class=\"{}\">{}</h2>\n", row.verdict, html(headline));
    match report.failure().map(|failure| &failure.run) {
        Some(run) if run.is_dialogue => {
            body += &format!(
                "<p>{}</p>{}",
                with_code(&row.cause),
                block(locale.pick("The dialogue", "O diálogo"), &run.actual)
            )
        }
        Some(run) => {
            let headings = match run.is_call() {
                true => locale.pick(["Call", "Expected", "Your result"], ["Chamada", "Esperado", "Seu resultado"]),
                false => locale.pick(["Input", "Expected", "Your output"], ["Entrada", "Esperado", "Sua saída"]),
            };
            body += &format!("<p>{}</p>\n", with_code(&row.cause));
            body.extend(
                headings
                    .into_iter()
                    .zip([&run.input, &run.expected, &run.actual])
                    .map(|(heading, text)| block(heading, text)),
            );
        }
        None if !rest.trim().is_empty() => body += &format!("<pre>{}</pre>\n", html(rest.trim())),
        None => {}
    }
    body.extend(
        row.notes.iter().filter(|_| report.failure().is_some()).map(|note| format!("<p>{}</p>\n", with_code(note))),
    );
    for (name, lines, marked) in listings(grade, report) {
        let items = (1..).zip(lines).map(|(number, line)| {
            format!("<li{}>{}</li>", if marked.contains(&number) { " class=\"marked\"" } else { "" }, html(&line))
        });
        body += &format!("<h2>{}</h2><ol class=\"source\">{}</ol>\n", html(&name), items.collect::<String>());
    }
    body
}
