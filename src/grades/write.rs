//! Writing a class's results.

use std::collections::HashSet;

use gabarito_engine::{Class, Grade, Side};
use gabarito_message::{Locale, Localize, clipped, shown_path, tr};
use gabarito_runner::Files;

use super::feedback::page_name;
use super::folder::{FEEDBACK, FEEDBACK_ZIP, Folder, OVERVIEW, SPREADSHEET, SUGGESTED, WORKSHEET};
use super::row::Row;
use super::worksheet::{Entry, Filled, Worksheet};
use super::{feedback, feedback_page, overview, spreadsheet};
use crate::fatal::{Fatal, Result};
use crate::{files, terminal};

/// Returns whether a worksheet got any mark.
pub fn write(
    folder: &Folder<'_>,
    title: &str,
    class: &Class,
    worksheet: Option<&Worksheet>,
    locale: Locale,
) -> Result<bool> {
    let rows: Vec<Row> = class.grades.iter().map(|grade| Row::new(grade, locale)).collect();
    let sheet = spreadsheet::csv(&rows, locale);
    make_room(folder, &sheet, worksheet.is_some(), locale)?;
    folder.write(SPREADSHEET, &sheet)?;
    let mut taken = HashSet::new();
    let names: Vec<String> = rows.iter().map(|row| feedback::file_name(&row.student, &mut taken)).collect();
    folder.write(OVERVIEW, overview::page(title, class, &rows, &names, locale).as_bytes())?;
    let write = |name: &str, content: &[u8]| write_or_warn(folder, name, content, locale);
    let entries = Vec::from_iter(class.grades.iter().zip(&rows).map(|(grade, row)| entry(grade, row, locale)));
    let filled = worksheet.map(|worksheet| worksheet.filled(&entries));
    let mut for_moodle = Files::new();
    for (index, ((grade, row), name)) in class.grades.iter().zip(&rows).zip(&names).enumerate() {
        let row = row.for_student(class.has_hidden_tests, locale);
        let page = feedback_page::page(title, grade, &row, locale).into_bytes();
        write(&format!("{FEEDBACK}/{name}"), feedback::text(title, &row, locale).as_bytes());
        write(&format!("{FEEDBACK}/{}", page_name(name)), &page);
        for (path, bytes) in &grade.files {
            write(&format!("sources/{}/{path}", name.trim_end_matches(".txt").trim_matches('.')), bytes);
        }
        if let Some(name) = filled.as_ref().and_then(|filled| filled.feedback_names.get(&index)) {
            for_moodle.insert(name.clone(), page);
        }
    }
    for (number, suggestion) in (1..).zip(&class.suggestions) {
        write(&format!("{SUGGESTED}/{number}.in"), suggestion.input.as_bytes());
        if suggestion.sides.is_empty() {
            write(&format!("{SUGGESTED}/{number}.ans"), suggestion.answer.as_bytes());
        }
        for (side, Side { answer, .. }) in (1..).zip(&suggestion.sides) {
            write(&format!("{SUGGESTED}/{number}.side{side}.txt"), answer.as_bytes());
        }
    }
    if let Some(filled) = &filled {
        write_for_moodle(folder, filled, &for_moodle, locale)?;
    }
    warn_of_stale_feedback(folder, &names, locale);
    Ok(filled.is_some_and(|filled| filled.has_marks))
}

fn entry<'a>(grade: &'a Grade, row: &Row, locale: Locale) -> Entry<'a> {
    let rules: String = grade.report.broken_rules().map(|finding| format!(" {}", finding.localize(locale))).collect();
    let comment = format!("{}. {}", grade.report.verdict().localize(locale), format!("{}{rules}", row.cause).trim());
    Entry { student: &grade.student, id: &grade.id, share: grade.share(), comment }
}

/// One file that the teacher edited does not hold up the others.
pub(super) fn write_or_warn(folder: &Folder<'_>, name: &str, content: &[u8], locale: Locale) {
    if let Err(Fatal::Message(why)) = folder.write(name, content) {
        terminal::warn(locale, why.get(locale));
    }
}

pub(super) fn write_for_moodle(folder: &Folder<'_>, filled: &Filled, pages: &Files, locale: Locale) -> Result<()> {
    folder.write(WORKSHEET, &filled.bytes)?;
    folder.write(FEEDBACK_ZIP, &files::zipped(pages))?;
    filled.doubts.iter().for_each(|doubt| terminal::warn(locale, doubt.get(locale)));
    Ok(())
}

pub(super) fn warn_of_stale_feedback(folder: &Folder<'_>, names: &[String], locale: Locale) {
    let feedback = folder.path.join(FEEDBACK);
    let present = feedback.read_dir().into_iter().flatten().flatten();
    let mut stale: Vec<String> = present.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    stale.retain(|name| name.ends_with(".txt") && !names.contains(name));
    stale.sort();
    if !stale.is_empty() {
        terminal::warn(
            locale,
            &tr!(
                locale,
                "{} also holds files from an earlier run, of students who are not in {SPREADSHEET} now: {}",
                "{} também tem arquivos de uma execução anterior, de estudantes que agora não estão em {SPREADSHEET}: {}",
                shown_path(&feedback),
                clipped(&stale.join(", "), 200)
            ),
        );
    }
}

/// Moves aside the files that nothing shows to be gabarito's own, and those for Moodle that would hold outdated marks.
pub(super) fn make_room(folder: &Folder<'_>, sheet: &[u8], has_worksheet: bool, locale: Locale) -> Result<()> {
    let names: &[&str] = if folder.lacks_receipts() {
        &[SPREADSHEET, OVERVIEW, FEEDBACK]
    } else if !has_worksheet && !folder.holds(SPREADSHEET, sheet) {
        &[WORKSHEET, FEEDBACK_ZIP]
    } else {
        &[]
    };
    if let Some(aside) = folder.move_aside(names)? {
        let (names, aside) = (names.join(", "), shown_path(&aside));
        let moved = tr!(
            locale,
            "an earlier run's files ({names}) were moved to {aside}",
            "os arquivos de uma execução anterior ({names}) foram movidos para {aside}"
        );
        terminal::warn(locale, &moved);
    }
    Ok(())
}
