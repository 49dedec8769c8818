//! Moodle's offline grading worksheet.

use std::collections::BTreeMap;
use std::path::Path;

use gabarito_judge::Blob;
use gabarito_message::{Locale, Localize, Message, clipped, msg, quoted, shown_path};
use gabarito_runner::regex;

use super::feedback_page::html;
use super::owners::{self, Doubt, Participant, Submitter};
use super::spreadsheet::inert_html;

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
    /// Only there in a group assignment.
    group: Option<usize>,
}

/// What a comment on a list of exercises starts with, in English and in Portuguese.
pub const BY_EXERCISE: [&str; 2] = ["By exercise", "Por exercício"];

/// What goes in the rows of one submission.
pub struct Entry<'a> {
    pub student: &'a str,
    pub id: &'a str,
    /// With none, the rows stay as they are.
    pub share: Option<f64>,
    pub comment: String,
}

/// A worksheet with the grades in it.
pub struct Filled {
    pub bytes: Vec<u8>,
    /// Whether any student's row was found.
    pub has_marks: bool,
    /// What Moodle wants each feedback file to be called, by the index of its result.
    pub feedback_names: BTreeMap<usize, String>,
    /// What the teacher should see before uploading it.
    pub doubts: Vec<Message>,
}

fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0)
}

impl Worksheet {
    pub fn read(path: &Path) -> Result<Self, Message> {
        let text = Blob::file(path).text().map_err(|error| error.to_message())?;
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
        let group = column(&["Group", "Grupo"]);
        if let Some(row) = (1..records.len())
            .find(|&row| records[row].len() != records[0].len() || number(&records[row][maximum]).is_none())
        {
            return Err(msg!(
                "row {} lacks a maximum grade, or has other columns than the first",
                "a linha {} não tem a nota máxima, ou tem outras colunas que a primeira",
                row + 1
            ));
        }
        Ok(Self { records, delimiter, id, grade, maximum, comment, name, group })
    }

    fn participants(&self) -> Vec<Participant> {
        let participant = |record: &Vec<String>| {
            let identifier = record[self.id].trim();
            let id = identifier.trim_start_matches(|found: char| !found.is_ascii_digit());
            let cell = |column: Option<usize>| Some(record[column?].trim().to_owned());
            Participant {
                id: id.into(),
                label: identifier[..identifier.len() - id.len()].into(),
                name: cell(self.name),
                group: cell(self.group),
            }
        };
        self.records.iter().skip(1).map(participant).collect()
    }

    pub fn filled(&self, results: &[Entry<'_>]) -> Filled {
        let participants = self.participants();
        let submitters: Vec<_> = results.iter().map(|entry| Submitter { name: entry.student, id: entry.id }).collect();
        let owners = owners::rows(&submitters, &participants);
        let mut records = self.records.clone();
        let mut has_marks = false;
        let mut feedback_names = BTreeMap::new();
        let mut remarks: BTreeMap<Remark, Vec<&str>> = BTreeMap::new();
        for (index, (grade, owners)) in results.iter().zip(owners).enumerate() {
            let Some(share) = grade.share else { continue };
            let mut remark = |remark| remarks.entry(remark).or_default().push(grade.student);
            let owners = match owners {
                Ok(owners) => owners,
                Err(doubt) => {
                    remark(Remark::Unmarked(doubt));
                    continue;
                }
            };
            has_marks = true;
            let mut has_replaced = false;
            for owner in &owners {
                has_replaced |= self.fill(&mut records[owner + 1], share, &grade.comment);
            }
            if has_replaced {
                remark(Remark::Replaced);
            }
            // Some versions of Moodle take the number in a file's name for a participant's, even in a group assignment.
            let mut others = (0..participants.len()).filter(|other| !owners.contains(other));
            if others.any(|other| participants[other].id == grade.id) {
                remark(Remark::FeedbackWithheld);
            } else if !grade.id.is_empty() {
                feedback_names.insert(index, feedback_name(grade));
            }
        }
        let mut sheet = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer("\u{FEFF}".as_bytes().to_vec());
        records.iter().try_for_each(|record| sheet.write_record(record)).expect("memory takes any write");
        Filled {
            bytes: sheet.into_inner().expect("memory takes any write"),
            has_marks,
            feedback_names,
            doubts: remarks.into_iter().map(|(remark, names)| remark.about(&clipped(&names.join(", "), 400))).collect(),
        }
    }

    /// Writes the grade and the comment. Returns whether that changed any that was there.
    fn fill(&self, record: &mut [String], share: f64, comment: &str) -> bool {
        // Moodle reads decimals in the way that it wrote them.
        let maximum = &record[self.maximum];
        let uses_comma = maximum.contains(',') || self.delimiter == b';' && !maximum.contains('.');
        let scaled = (share * number(maximum).unwrap_or(0.0) * 100.0 + 1e-7).floor() / 100.0;
        let grade = format!("{scaled:.2}").replace('.', if uses_comma { "," } else { "." });
        let mut has_replaced = replace(&mut record[self.grade], grade);
        if let Some(column) = self.comment.filter(|&column| !is_by_teacher(&record[column])) {
            // Moodle shows a comment as HTML.
            has_replaced |= replace(&mut record[column], inert_html(&html(&clipped(comment.trim(), 1000))));
        }
        has_replaced
    }
}

fn is_blank(cell: &str) -> bool {
    ["", "-"].contains(&cell.trim())
}

/// Returns whether the cell held something else.
fn replace(cell: &mut String, text: String) -> bool {
    let held_other = !is_blank(cell) && cell.trim() != text;
    *cell = text;
    held_other
}

/// Whether a comment is not one of gabarito's own, which start with a verdict or with [`BY_EXERCISE`].
fn is_by_teacher(comment: &str) -> bool {
    let first_sentence = regex!(r"^[^.]*").find(comment.trim()).map_or("", |found| found.as_str());
    let mut labels = gabarito_engine::Verdict::ALL
        .iter()
        .flat_map(|verdict| [Locale::En, Locale::Pt].map(|locale| verdict.localize(locale)));
    !is_blank(comment) && !BY_EXERCISE.contains(&first_sentence) && !labels.any(|label| label == first_sentence)
}

/// The name by which Moodle gives a file of a zip to this student or group. It splits that at underscores.
fn feedback_name(grade: &Entry<'_>) -> String {
    let name: String =
        grade.student.chars().take(60).map(|found| if found.is_alphanumeric() { found } else { ' ' }).collect();
    format!("{}_{}_assignsubmission_file_feedback.html", name.trim(), grade.id)
}

/// What the teacher is told of a submission.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    Unmarked(Doubt),
    FeedbackWithheld,
    Replaced,
}

impl Remark {
    fn about(self, names: &str) -> Message {
        match self {
            Self::Unmarked(Doubt::NoRow) => msg!(
                "the worksheet has no row for: {names}. Students are matched by the number in the names of Moodle's download, and groups by their names",
                "a planilha não tem linha para: {names}. Os estudantes são identificados pelo número que há nos nomes do download do Moodle, e os grupos, pelo nome"
            ),
            Self::Unmarked(Doubt::OtherName) => msg!(
                "the worksheet has another name at the number of: {names}, so no mark was written. See whether it is this assignment's",
                "a planilha tem outro nome no número de: {names}, então nenhuma nota foi escrita. Veja se ela é desta tarefa"
            ),
            Self::Unmarked(Doubt::Ambiguous) => msg!(
                "it is not certain which rows belong to: {names}, so no mark was written. Their marks are in grades.csv",
                "não há certeza de quais linhas são de: {names}, então nenhuma nota foi escrita. As notas estão em grades.csv"
            ),
            Self::FeedbackWithheld => msg!(
                "feedback.zip has no page for: {names}. A student outside the group has its number, and Moodle might give the page to them. The pages are in the folder feedback",
                "feedback.zip não tem a página de: {names}. Um estudante de fora do grupo tem o mesmo número, e o Moodle poderia entregar a página a ele. As páginas estão na pasta feedback"
            ),
            Self::Replaced => msg!(
                "uploading worksheet.csv will replace the grade or the comment that Moodle has for: {names}",
                "enviar worksheet.csv vai substituir a nota ou o comentário que o Moodle tem para: {names}"
            ),
        }
    }
}
