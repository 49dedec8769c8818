//! Writing the results of a list: each exercise has a folder, and the whole has its own spreadsheet and feedback.

use std::collections::{BTreeMap, HashSet};

use gabarito_engine::{Class, List, Part, Total, score_of};
use gabarito_message::{Locale, escaped, tr};
use gabarito_runner::Files;
use serde_json::{Value, json};

use super::feedback::{self, page_name};
use super::feedback_page::{self, html};
use super::folder::{FEEDBACK, Folder, OVERVIEW, SPREADSHEET};
use super::row::Row;
use super::spreadsheet;
use super::worksheet::{BY_EXERCISE, Entry, Worksheet};
use super::write::{make_room, warn_of_stale_feedback, write_for_moodle, write_or_warn};
use crate::fatal::Result;

/// How many of an exercise's lessons the list's own page shows.
const MAX_LESSONS: usize = 3;

/// The little that is kept of each exercise once it is written.
#[derive(Default)]
pub struct ListResults {
    /// By exercise, student and id.
    sections: BTreeMap<(String, String, String), Section>,
    exercises: Vec<Value>,
}

/// One student's feedback on one exercise.
struct Section {
    text: String,
    html: String,
    /// Why it was not judged, for the teacher.
    doubt: Option<String>,
}

impl ListResults {
    pub fn add(&mut self, exercise: &str, class: &Class, locale: Locale) {
        for grade in &class.grades {
            let whole = Row::new(grade, locale);
            let row = whole.for_student(class.has_hidden_tests, locale);
            let section = Section {
                text: feedback::section(exercise, &row, locale),
                html: feedback_page::section(grade, &row, locale),
                doubt: whole.tests.is_none().then_some(whole.cause),
            };
            self.sections.insert((exercise.into(), grade.student.clone(), grade.id.clone()), section);
        }
        let lessons = Vec::from_iter(class.lessons.iter().take(MAX_LESSONS).map(|lesson| lesson.title.get(locale)));
        self.exercises.push(json!({"name": exercise, "lessons": lessons}));
    }

    fn section(&self, exercise: &str, total: &Total) -> Option<&Section> {
        self.sections.get(&(exercise.into(), total.student.clone(), total.id.clone()))
    }

    /// What the teacher should look at, of one student.
    pub fn notes(&self, list: &List, total: &Total, locale: Locale) -> Vec<String> {
        let doubt = |exercise: &String| {
            Some(format!("{}: {}.", escaped(exercise), self.section(exercise, total)?.doubt.as_ref()?))
        };
        list.exercises
            .iter()
            .filter_map(doubt)
            .chain(total.notes.iter().map(|note| note.get(locale).to_owned()))
            .collect()
    }

    /// Returns whether a worksheet got any mark.
    pub fn write(
        &self,
        folder: &Folder<'_>,
        list: &List,
        totals: &[Total],
        worksheet: Option<&Worksheet>,
        locale: Locale,
    ) -> Result<bool> {
        let sheet = self.spreadsheet(list, totals, locale);
        make_room(folder, &sheet, worksheet.is_some(), locale)?;
        folder.write(SPREADSHEET, &sheet)?;
        let mut taken = HashSet::new();
        let names: Vec<String> = totals.iter().map(|total| feedback::file_name(&total.student, &mut taken)).collect();
        folder.write(OVERVIEW, self.overview(list, totals, &names, locale).as_bytes())?;
        let entries = Vec::from_iter(totals.iter().map(|total| entry(list, total, locale)));
        let filled = worksheet.map(|worksheet| worksheet.filled(&entries));
        let mut for_moodle = Files::new();
        for (index, (total, name)) in totals.iter().zip(&names).enumerate() {
            let (text, page) = self.feedback(list, total, locale);
            write_or_warn(folder, &format!("{FEEDBACK}/{name}"), text.as_bytes(), locale);
            write_or_warn(folder, &format!("{FEEDBACK}/{}", page_name(name)), page.as_bytes(), locale);
            let for_upload = filled.as_ref().and_then(|filled| filled.feedback_names.get(&index));
            for_moodle.extend(for_upload.map(|name| (name.clone(), page.into_bytes())));
        }
        warn_of_stale_feedback(folder, &names, locale);
        let Some(filled) = filled else { return Ok(false) };
        write_for_moodle(folder, &filled, &for_moodle, locale).map(|()| filled.has_marks)
    }

    fn spreadsheet(&self, list: &List, totals: &[Total], locale: Locale) -> Vec<u8> {
        let header =
            [vec!["student".into(), "score".into()], list.exercises.clone(), vec!["id".into(), "notes".into()]];
        let record = |total: &Total| {
            let shares = [total.share()].into_iter().chain(total.parts.iter().map(|part| part.share()));
            let scores = shares.map(|share| share.map(|share| locale.decimal(score_of(share), 1)).unwrap_or_default());
            let ending = [total.id.clone(), self.notes(list, total, locale).join(" ")];
            [total.student.clone()].into_iter().chain(scores).chain(ending).collect()
        };
        spreadsheet::table([header.concat()].into_iter().chain(totals.iter().map(record)), locale)
    }

    fn overview(&self, list: &List, totals: &[Total], files: &[String], locale: Locale) -> String {
        let row = |(total, file): (&Total, &String)| {
            json!({
                "student": escaped(&total.student),
                "feedback": [FEEDBACK, &page_name(file)],
                "total": total.share().map(score_of),
                "parts": Vec::from_iter(total.parts.iter().map(|&part| described(part, locale))),
                "notes": self.notes(list, total, locale),
            })
        };
        let rows = Vec::from_iter(totals.iter().zip(files).map(row));
        crate::pages::list_overview(&json!({"title": list.title(), "exercises": self.exercises, "rows": rows}), locale)
    }

    /// As text, and as a page.
    fn feedback(&self, list: &List, total: &Total, locale: Locale) -> (String, String) {
        let whole = described(total.share().map_or(Part::NotJudged, Part::Graded), locale);
        let summary = tr!(locale, "Score: {whole}. {}", "Nota: {whole}. {}", by_exercise(list, total, locale));
        let title = escaped(&list.title());
        let mut text = format!("{}\n{title}\n{summary}\n", escaped(&total.student));
        let mut body = format!("<p>{}</p><p>{}</p>\n", html(&title), html(&summary));
        for exercise in &list.exercises {
            let Some(section) = self.section(exercise, total) else { continue };
            text += &format!("\n{}\n{}", "=".repeat(60), section.text);
            body += &format!("<hr><h1>{}</h1>\n{}", html(&escaped(exercise)), section.html);
        }
        (text, feedback_page::whole_page(&total.student, &body, locale))
    }
}

fn described(part: Part, locale: Locale) -> String {
    match part {
        Part::Missing => tr!(locale, "not handed in", "não entregue"),
        Part::NotJudged => tr!(locale, "not judged", "não julgado"),
        Part::Graded(share) => locale.decimal(score_of(share), 1),
    }
}

fn by_exercise(list: &List, total: &Total, locale: Locale) -> String {
    let part = |(name, part): (&String, &Part)| format!("{}: {}", escaped(name), described(*part, locale));
    Vec::from_iter(list.exercises.iter().zip(&total.parts).map(part)).join("; ")
}

fn entry<'a>(list: &List, total: &'a Total, locale: Locale) -> Entry<'a> {
    let comment = format!("{}. {}", locale.pick(BY_EXERCISE[0], BY_EXERCISE[1]), by_exercise(list, total, locale));
    Entry { student: &total.student, id: &total.id, share: total.share(), comment }
}
