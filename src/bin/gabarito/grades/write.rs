//! Writing a class's results.

use std::collections::HashSet;

use gabarito::{Class, Grade};
use gabarito_message::{Locale, Localize, clipped, escaped, shown_path, tr};
use serde_json::json;

use super::folder::{FEEDBACK, Folder, OVERVIEW, SPREADSHEET};
use super::row::Row;
use super::{feedback, spreadsheet};
use crate::fatal::{Fatal, Result};
use crate::{pages, terminal};

pub fn write(folder: &Folder<'_>, title: &str, class: &Class, locale: Locale) -> Result<()> {
    let rows: Vec<Row> = class.grades.iter().map(|grade| Row::new(grade, locale)).collect();
    folder.write(SPREADSHEET, &spreadsheet::csv(&rows, locale))?;
    let mut taken = HashSet::new();
    let names: Vec<String> = rows.iter().map(|row| feedback::file_name(&row.student, &mut taken)).collect();
    let data = |((grade, row), file): ((&Grade, &Row), &String)| {
        json!({
            "student": escaped(&row.student), "feedback": [FEEDBACK, file], "verdict": row.verdict, "label": grade.report.verdict().localize(locale),
            "score": row.score, "language": row.language, "cause": row.cause, "notes": row.notes, "report": row.report,
            "fault": grade.group(), "summary": grade.report.cause().map_or("", |cause| cause.message.get(locale)),
        })
    };
    let data: Vec<_> = class.grades.iter().zip(&rows).zip(&names).map(data).collect();
    folder.write(OVERVIEW, pages::overview(&json!({"title": title, "rows": data}), locale).as_bytes())?;
    for (row, name) in rows.iter().zip(&names) {
        if let Err(Fatal::Message(why)) =
            folder.write(&format!("{FEEDBACK}/{name}"), feedback::text(title, row, locale).as_bytes())
        {
            terminal::warn(locale, why.get(locale));
        }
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
    Ok(())
}
