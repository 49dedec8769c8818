//! `grades.csv`.

use gabarito_message::{Locale, escaped};
use gabarito_runner::regex;

use super::row::Row;

/// In Brazil, Excel splits at semicolons.
fn delimiter(locale: Locale) -> u8 {
    locale.pick(b',', b';')
}

/// Excel needs the byte order mark to see UTF-8.
pub fn table(records: impl IntoIterator<Item = Vec<String>>, locale: Locale) -> Vec<u8> {
    let mut sheet = csv::WriterBuilder::new()
        .delimiter(delimiter(locale))
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{FEFF}".as_bytes().to_vec());
    for record in records {
        sheet.write_record(record.iter().map(|cell| inert(cell))).expect("memory takes any write");
    }
    sheet.into_inner().expect("memory takes any write")
}

pub fn csv(rows: &[Row], locale: Locale) -> Vec<u8> {
    let header =
        ["student", "verdict", "score", "cause", "passed", "tests", "language", "id", "notes"].map(String::from);
    // Only a problem with points of its own adds a column.
    let grades = rows
        .iter()
        .any(|row| row.grade.is_some())
        .then(|| rows.iter().map(|row| row.grade.map(|grade| locale.decimal(grade, 2)).unwrap_or_default()));
    let mut last = grades.into_iter().flat_map(|grades| ["grade".to_owned()].into_iter().chain(grades));
    let rows = rows.iter().map(|row| {
        let score = row.score.map(|score| locale.decimal(score, 1)).unwrap_or_default();
        let (passed, all) = row.tests.map(|(passed, all)| (passed.to_string(), all.to_string())).unwrap_or_default();
        [&row.student, &row.verdict, &score, &row.cause, &passed, &all, &row.language, &row.id, &row.notes.join(" ")]
            .map(String::clone)
    });
    table([header].into_iter().chain(rows).map(|row| row.into_iter().chain(last.next()).collect()), locale)
}

/// One line of text that no spreadsheet runs as a formula, even if it splits at the other delimiter.
fn inert(cell: &str) -> String {
    guarded(cell, |sign| format!("'{sign}"))
}

/// The same for a line of HTML, which reads as it did.
pub fn inert_html(cell: &str) -> String {
    guarded(cell, |sign| format!("&#{};", u32::from(sign)))
}

/// The cell on one line, with `harmless` applied to each sign that could start a formula.
fn guarded(cell: &str, harmless: impl Fn(char) -> String) -> String {
    // A number, and then something that no formula goes on with.
    let plain_number = regex!(r#"^[-+]\d[-+\d., ]*(?:$|&quot;|["”)…;])|^[-+]\d[\d.,]* [A-Za-z]+ "#);
    let text = escaped(&cell.split_whitespace().collect::<Vec<_>>().join(" "));
    let mut result = String::new();
    let mut may_start_cell = true;
    for (at, found) in text.char_indices() {
        let is_sign = matches!(found, '=' | '+' | '-' | '@');
        if may_start_cell && is_sign && (at == 0 || !plain_number.is_match(&text[at..])) {
            result += &harmless(found);
        } else {
            result.push(found);
        }
        may_start_cell = matches!(found, ',' | ';') || may_start_cell && matches!(found, '"' | ' ');
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_guarded_and_numbers_are_not() {
        assert_eq!(inert("=1+1"), "'=1+1");
        assert_eq!(inert("a; -2+cmd|x, @SUM(1)"), "a; '-2+cmd|x, '@SUM(1)");
        assert_eq!(inert("it has \"1, -5\", -3 and -7"), "it has \"1, -5\", -3 and -7");
        assert_eq!(inert_html("it has &quot;-5&quot;"), "it has &quot;-5&quot;");
        assert_eq!(inert_html("it has &quot;=A1&quot;"), "it has &quot;&#61;A1&quot;");
    }
}
