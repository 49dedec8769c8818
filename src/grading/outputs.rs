//! What the teacher gets: a spreadsheet, a page, and a file for each student.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde_json::json;

use super::Grade;
use super::roster::Student;
use crate::fatal::{Fatal, Result};
use crate::language::{self, Language, decimal};
use crate::terminal::escaped;
use crate::{files, pages};

pub const SPREADSHEET: &str = "grades.csv";
pub const OVERVIEW: &str = "overview.html";
pub const FEEDBACK: &str = "feedback";

pub fn write(out: &Path, title: &str, class: &[(&Student, Grade)]) -> Result<()> {
    let folder = out.join(FEEDBACK);
    fs::create_dir_all(&folder).map_err(|error| Fatal::at(&folder, &error))?;
    files::write_own(&out.join(SPREADSHEET), &spreadsheet(class))?;
    let mut taken = HashSet::new();
    let names: Vec<String> = class.iter().map(|(student, _)| file_name(&student.name, &mut taken)).collect();
    let row = |((student, grade), file): (&(&Student, Grade), &String)| {
        json!({
            "student": escaped(&student.name), "feedback": [FEEDBACK, file], "verdict": grade.verdict, "label": grade.label, "score": grade.score(),
            "language": grade.language, "cause": grade.cause, "notes": grade.notes, "fault": grade.fault, "report": grade.report,
        })
    };
    let rows: Vec<_> = class.iter().zip(&names).map(row).collect();
    files::write_own(&out.join(OVERVIEW), pages::overview(&json!({"title": title, "rows": rows})).as_bytes())?;
    for ((student, grade), name) in class.iter().zip(&names) {
        if let Err(Fatal::Message(why)) =
            files::write_own(&folder.join(name), feedback(title, student, grade).as_bytes())
        {
            crate::terminal::warn(&why);
        }
    }
    let present = fs::read_dir(&folder).into_iter().flatten().flatten();
    let mut stale: Vec<String> = present.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    stale.retain(|name| name.ends_with(".txt") && !names.contains(name));
    stale.sort();
    if !stale.is_empty() {
        crate::terminal::warn(&tr!(
            "{} also holds files from an earlier run, of students who are not in {SPREADSHEET} now: {}",
            "{} também tem arquivos de uma execução anterior, de estudantes que agora não estão em {SPREADSHEET}: {}",
            crate::terminal::path(&folder),
            crate::terminal::clipped(&stale.join(", "), 200)
        ));
    }
    Ok(())
}

/// A name that Windows and macOS take too, and that no other student's equals in any case.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let safe = |found: char| if found.is_alphanumeric() || " -_().,'".contains(found) { found } else { '_' };
    let stem: String = student.chars().take(60).map(safe).collect();
    let mut names =
        (1..).map(|number| if number == 1 { format!("{stem}.txt") } else { format!("{stem} ({number}).txt") });
    names.find(|name| taken.insert(name.to_lowercase())).expect("the numbers never run out")
}

fn feedback(title: &str, student: &Student, grade: &Grade) -> String {
    let mut text = format!("{}\n{}\n", escaped(&student.name), escaped(title));
    if let Some(((passed, all), score)) = grade.tests.zip(grade.score()) {
        text +=
            &tr!("Score: {} ({passed} of {all} tests)\n", "Nota: {} ({passed} de {all} testes)\n", decimal(score, 1));
    }
    if grade.verdict == gabarito_judge::Verdict::PresentationError.key()
        && grade.tests.is_some_and(|(passed, all)| passed == all)
    {
        text += &tr!(
            "The fault below cost nothing here, but a judge may refuse it.\n",
            "A falha abaixo não tirou pontos aqui, mas um juiz pode recusá-la.\n"
        );
    }
    text += &format!("\n{}", grade.report);
    if let Some(input) = grade.input.as_ref().filter(|input| input.len() <= 1 << 20) {
        text += &tr!("\nThe whole input, to copy:\n{input}", "\nA entrada completa, para copiar:\n{input}");
    }
    text
}

/// Excel needs the byte order mark to see UTF-8, and in Brazil it splits at semicolons.
fn spreadsheet(class: &[(&Student, Grade)]) -> Vec<u8> {
    let delimiter = if language::current() == Language::Pt { b';' } else { b',' };
    let mut sheet = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{FEFF}".as_bytes().to_vec());
    let header =
        ["student", "verdict", "score", "cause", "passed", "tests", "language", "id", "notes"].map(String::from);
    let rows = class.iter().map(|(student, grade)| {
        let score = grade.score().map(|score| decimal(score, 1)).unwrap_or_default();
        let (passed, all) = grade.tests.map(|(passed, all)| (passed.to_string(), all.to_string())).unwrap_or_default();
        [
            &student.name,
            &grade.verdict,
            &score,
            &grade.cause,
            &passed,
            &all,
            &grade.language,
            &student.id,
            &grade.notes.join(" "),
        ]
        .map(|cell| inert(cell))
    });
    for row in [header].into_iter().chain(rows) {
        sheet.write_record(row).expect("memory takes any write");
    }
    sheet.into_inner().expect("memory takes any write")
}

/// One line of text that no spreadsheet runs as a formula, even if it splits at the other delimiter.
fn inert(cell: &str) -> String {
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
