//! `grades.csv`.

use gabarito_message::{Locale, escaped};

use super::row::Row;

/// In Brazil, Excel splits at semicolons.
pub fn delimiter(locale: Locale) -> u8 {
    locale.pick(b',', b';')
}

/// Excel needs the byte order mark to see UTF-8.
pub fn csv(rows: &[Row], locale: Locale) -> Vec<u8> {
    let mut sheet = csv::WriterBuilder::new()
        .delimiter(delimiter(locale))
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{FEFF}".as_bytes().to_vec());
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
            .map(|cell| inert(cell))
    });
    for row in [header].into_iter().chain(rows) {
        sheet.write_record(row.into_iter().chain(last.next())).expect("memory takes any write");
    }
    sheet.into_inner().expect("memory takes any write")
}

/// One line of text that no spreadsheet runs as a formula, even if it splits at the other delimiter.
pub fn inert(cell: &str) -> String {
    let text = escaped(&cell.split_whitespace().collect::<Vec<_>>().join(" "));
    let guarded = |piece: &str| {
        if piece.trim_start_matches(['"', ' ']).starts_with(['=', '+', '-', '@']) {
            format!("'{piece}")
        } else {
            piece.to_owned()
        }
    };
    text.split_inclusive([',', ';']).map(guarded).collect()
}
