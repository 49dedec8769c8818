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
    name: Option<usize>,
}

/// A worksheet with the grades in it.
pub struct Filled {
    pub bytes: Vec<u8>,
    /// Whether any student's row was found.
    pub has_marks: bool,
    /// What the teacher should see before uploading it.
    pub doubts: Vec<Message>,
}

/// Whether two ways of writing a name share a word. Moodle may drop accents from the names of files.
fn may_be_one_person(a: &str, b: &str) -> bool {
    let words = |name: &str| -> Vec<String> {
        let bare = icu_normalizer::DecomposingNormalizerBorrowed::new_nfd().normalize(name).to_lowercase();
        bare.split([' ', '_', '-', ','])
            .map(|word| word.replace(|found: char| !found.is_ascii_alphabetic(), ""))
            .filter(|word| word.len() > 2)
            .collect()
    };
    let (a, b) = (words(a), words(b));
    a.is_empty() || b.is_empty() || a.iter().any(|word| b.contains(word))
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
        // A line such as `sep=;` only tells Excel the delimiter, and Moodle would not take it back.
        records.retain(|record| record.iter().any(|cell| !["", "sep="].contains(&cell.trim())));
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
        let name = column(&["Full name", "Nome completo"]);
        if let Some(row) = (1..records.len())
            .find(|&row| records[row].len() != records[0].len() || number(&records[row][maximum]).is_none())
        {
            return Err(msg!(
                "row {} lacks a maximum grade, or has other columns than the first",
                "a linha {} não tem a nota máxima, ou tem outras colunas que a primeira",
                row + 1
            ));
        }
        Ok(Self { records, delimiter, id, grade, maximum, comment, name })
    }

    pub fn filled(&self, results: &[(&Grade, &Row)], locale: Locale) -> Filled {
        let mut records = self.records.clone();
        let [mut unmatched, mut misnamed, mut replaced]: [Vec<&str>; 3] = Default::default();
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
            let maximum = &record[self.maximum];
            let separator =
                if maximum.contains(',') || self.delimiter == b';' && !maximum.contains('.') { "," } else { "." };
            let scaled = (share * number(&record[self.maximum]).unwrap_or(0.0) * 100.0 + 1e-7).floor() / 100.0;
            let verdict = grade.report.verdict().localize(locale);
            // Moodle shows a comment as HTML.
            let comment = inert(&html(&clipped(format!("{verdict}. {}", row.cause).trim(), 1000)));
            let mut was_filled = false;
            for (column, text) in
                [(Some(self.grade), format!("{scaled:.2}").replace('.', separator)), (self.comment, comment)]
            {
                let Some(cell) = column.map(|column| &mut record[column]) else { continue };
                was_filled |= !["", "-", &text].contains(&cell.trim());
                *cell = text;
            }
            replaced.extend(was_filled.then_some(grade.student.as_str()));
            let is_misnamed = self.name.is_some_and(|column| !may_be_one_person(&record[column], &grade.student));
            misnamed.extend(is_misnamed.then_some(grade.student.as_str()));
        }
        let mut sheet = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer("\u{FEFF}".as_bytes().to_vec());
        records.iter().try_for_each(|record| sheet.write_record(record)).expect("memory takes any write");
        let has_marks = results.iter().filter(|(grade, _)| grade.share().is_some()).count() > unmatched.len();
        let [unmatched, misnamed, replaced] =
            [unmatched, misnamed, replaced].map(|names| (!names.is_empty()).then(|| clipped(&names.join(", "), 400)));
        let doubts = [
            unmatched.map(|names| msg!(
                "the worksheet has no row for: {names}. Students are matched by the number in the names of Moodle's download",
                "a planilha não tem linha para: {names}. Os estudantes são identificados pelo número que há nos nomes do download do Moodle"
            )),
            misnamed.map(|names| msg!(
                "the worksheet has another name at the number of: {names}. See whether it is this assignment's",
                "a planilha tem outro nome no número de: {names}. Veja se ela é desta tarefa"
            )),
            replaced.map(|names| msg!(
                "uploading worksheet.csv will replace the grade or the comment that Moodle has for: {names}",
                "enviar worksheet.csv vai substituir a nota ou o comentário que o Moodle tem para: {names}"
            )),
        ];
        Filled {
            bytes: sheet.into_inner().expect("memory takes any write"),
            has_marks,
            doubts: doubts.into_iter().flatten().collect(),
        }
    }
}

/// The name by which Moodle gives a file of a zip to this student. It splits that at underscores.
pub fn feedback_name(grade: &Grade) -> Option<String> {
    let name: String =
        grade.student.chars().take(60).map(|found| if found.is_alphanumeric() { found } else { ' ' }).collect();
    (!grade.id.is_empty()).then(|| format!("{}_{}_assignsubmission_file_feedback.html", name.trim(), grade.id))
}
