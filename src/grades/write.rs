//! Writing a class's results.

use std::collections::HashSet;

use gabarito_engine::{Class, Grade, Side, Suggestion};
use gabarito_message::{Locale, Localize, clipped, escaped, shown_path, tr};
use serde_json::json;

use super::folder::{FEEDBACK, FEEDBACK_ZIP, Folder, OVERVIEW, SPREADSHEET, SUGGESTED, WORKSHEET};
use super::row::Row;
use super::worksheet::Worksheet;
use super::{feedback, feedback_page, spreadsheet};
use crate::fatal::{Fatal, Result};
use crate::{files, pages, terminal};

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
    let data = |((grade, row), file): ((&Grade, &Row), &String)| {
        json!({
            "student": escaped(&row.student), "feedback": [FEEDBACK, &page_name(file)], "verdict": row.verdict, "label": grade.report.verdict().localize(locale),
            "score": row.score, "language": row.language, "cause": row.cause, "notes": row.notes, "report": row.marks.clone() + &row.report, "sources": feedback_page::listings(grade),
            "fault": grade.group(), "summary": grade.report.cause().map_or("", |cause| cause.message.get(locale)),
        })
    };
    let data: Vec<_> = class.grades.iter().zip(&rows).zip(&names).map(data).collect();
    let suggestions: Vec<_> = class
        .suggestions
        .iter()
        .map(|suggestion| json!({"input": suggestion.input, "words": describe(suggestion, locale)}))
        .collect();
    folder.write(
        OVERVIEW,
        pages::overview(&json!({"title": title, "rows": data, "suggestions": suggestions}), locale).as_bytes(),
    )?;
    // One file that the teacher edited does not hold up the others.
    let write = |name: &str, content: &[u8]| {
        if let Err(Fatal::Message(why)) = folder.write(name, content) {
            terminal::warn(locale, why.get(locale));
        }
    };
    let filled =
        worksheet.map(|worksheet| worksheet.filled(&class.grades.iter().zip(&rows).collect::<Vec<_>>(), locale));
    let mut for_moodle = gabarito_runner::Files::new();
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
        folder.write(WORKSHEET, &filled.bytes)?;
        folder.write(FEEDBACK_ZIP, &files::zipped(&for_moodle))?;
        filled.doubts.iter().for_each(|doubt| terminal::warn(locale, doubt.get(locale)));
    }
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
    Ok(filled.is_some_and(|filled| filled.has_marks))
}

/// Moves aside the files that nothing shows to be gabarito's own, and those for Moodle that would hold outdated marks.
fn make_room(folder: &Folder<'_>, sheet: &[u8], has_worksheet: bool, locale: Locale) -> Result<()> {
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

fn page_name(text_name: &str) -> String {
    format!("{}html", text_name.trim_end_matches("txt"))
}

/// Whom a suggested test catches.
pub fn describe(suggestion: &Suggestion, locale: Locale) -> String {
    let (count, names) = (suggestion.students.len(), clipped(&suggestion.students.join(", "), 200));
    let doubt = locale.pick(
        " Its format is a guess: see whether the statement allows it.",
        " O formato dela é um palpite: veja se o enunciado a permite.",
    );
    if !suggestion.sides.is_empty() {
        let sides: String = suggestion.sides.iter().map(|side| describe_side(side, locale)).collect();
        return tr!(
            locale,
            "The programs that pass your tests disagree on this input, and the majority may be wrong.{sides}{}",
            "Os programas que passam nos seus testes discordam nesta entrada, e a maioria pode estar errada.{sides}{}",
            if suggestion.is_guess { doubt } else { "" }
        );
    }
    tr!(
        locale,
        "This input breaks {count} of the programs that pass your tests: {names}.{}",
        "Esta entrada quebra {count} dos programas que passam nos seus testes: {names}.{}",
        if suggestion.is_guess { doubt } else { "" }
    )
}

fn describe_side(Side { answer, students }: &Side, locale: Locale) -> String {
    let (answer, names) = (gabarito_message::quoted(answer.trim()), clipped(&students.join(", "), 120));
    tr!(locale, " {answer} from {}: {names}.", " {answer} vem de {}: {names}.", students.len())
}
