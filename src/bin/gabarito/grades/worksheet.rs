//! Moodle's offline grading worksheet.

use std::path::Path;

use gabarito::Grade;
use gabarito_judge::Blob;
use gabarito_message::{Locale, Localize, Message, clipped, msg, quoted, shown_path};

use super::feedback_page::html;
use super::row::Row;
use super::spreadsheet::inert;

pub struct Worksheet {
    /// The headings, then the students.
    records: Vec<Vec<String>>,
    delimiter: u8,
    id: usize,
    grade: usize,
    maximum: usize,
    /// Only there if the assignment takes feedback comments.
    comment: Option<usize>,
}

fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0)
}

impl Worksheet {
    pub fn read(path: &Path) -> Result<Self, Message> {
        let text = Blob::File(path.to_owned()).text().map_err(|error| error.to_message())?;
        Self::parse(&text).map_err(|why| Message::about(&shown_path(path), &why))
    }

    fn parse(text: &str) -> Result<Self, Message> {
        // A spreadsheet program may have saved it again, in its own way.
        let delimiter = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let mut records: Vec<Vec<String>> =
            reader.into_records().flatten().map(|record| record.iter().map(String::from).collect()).collect();
        records.retain(|record| record.iter().any(|cell| !cell.trim().is_empty()));
        let column = |names: &[&str]| {
            let headings: Vec<String> = records
                .first()?
                .iter()
                .map(|heading| {
                    icu_normalizer::ComposingNormalizerBorrowed::new_nfc().normalize(heading.trim()).to_lowercase()
                })
                .collect();
            names.iter().find_map(|name| headings.iter().position(|heading| *heading == name.to_lowercase()))
        };
        let required = |names: &[&str]| {
            column(names).ok_or_else(|| msg!(
            "it has no column {} or {}. Download the grading worksheet from the assignment, which must be graded by points",
            "não tem a coluna {} nem {}. Baixe a planilha de notas na tarefa, que deve ser avaliada por pontos",
            quoted(names[0]), quoted(names[1])
        ))
        };
        let (id, grade) = (required(&["Identifier", "Identificador"])?, required(&["Grade", "Nota", "Avaliação"])?);
        let maximum = required(&["Maximum grade", "Nota máxima"])?;
        let comment = column(&["Feedback comments", "Comentários de feedback", "Comentários do feedback"]);
        if let Some(row) = (1..records.len())
            .find(|&row| records[row].len() != records[0].len() || number(&records[row][maximum]).is_none())
        {
            return Err(msg!(
                "row {} lacks a maximum grade, or has other columns than the first",
                "a linha {} não tem a nota máxima, ou tem outras colunas que a primeira",
                row + 1
            ));
        }
        Ok(Self { records, delimiter, id, grade, maximum, comment })
    }

    /// The worksheet with the grades in it, and the judged students who have no row there.
    pub fn filled<'a>(&self, results: &[(&'a Grade, &Row)], locale: Locale) -> (Vec<u8>, Vec<&'a str>) {
        let (mut records, mut unmatched) = (self.records.clone(), Vec::new());
        for (grade, row, share) in results.iter().filter_map(|(grade, row)| Some((grade, row, grade.share()?))) {
            let is_theirs = |record: &&mut Vec<String>| {
                !grade.id.is_empty()
                    && record[self.id].trim_start_matches(|found: char| !found.is_ascii_digit()).trim() == grade.id
            };
            let Some(record) = records.iter_mut().skip(1).find(is_theirs) else {
                unmatched.push(grade.student.as_str());
                continue;
            };
            // Moodle reads decimals in the way that it wrote them.
            let separator = if record[self.maximum].contains(',') { "," } else { "." };
            let scaled = (share * number(&record[self.maximum]).unwrap_or(0.0) * 100.0 + 1e-7).floor() / 100.0;
            record[self.grade] = format!("{scaled:.2}").replace('.', separator);
            if let Some(column) = self.comment {
                let verdict = grade.report.verdict().localize(locale);
                // Moodle shows a comment as HTML.
                record[column] = inert(&html(&clipped(format!("{verdict}. {}", row.cause).trim(), 1000)));
            }
        }
        let mut sheet = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer("\u{FEFF}".as_bytes().to_vec());
        records.iter().try_for_each(|record| sheet.write_record(record)).expect("memory takes any write");
        (sheet.into_inner().expect("memory takes any write"), unmatched)
    }
}

/// The name by which Moodle gives a file of a zip to this student. It splits that at underscores.
pub fn feedback_name(grade: &Grade) -> Option<String> {
    let name: String =
        grade.student.chars().take(60).map(|found| if found.is_alphanumeric() { found } else { ' ' }).collect();
    (!grade.id.is_empty()).then(|| format!("{}_{}_assignsubmission_file_feedback.html", name.trim(), grade.id))
}
