//! `overview.html`, which only the teacher reads.

use gabarito_engine::{Class, Grade, Lesson, Side, Suggestion};
use gabarito_message::{Locale, Localize, clipped, escaped, tr};
use serde_json::{Value, json};

use super::feedback::page_name;
use super::feedback_page::listings;
use super::folder::FEEDBACK;
use super::row::{Row, plain_text};

/// `files` are the names of the students' feedback.
pub fn page(title: &str, class: &Class, rows: &[Row], files: &[String], locale: Locale) -> String {
    let students = class.grades.iter().zip(rows).zip(files);
    let lesson =
        |lesson: &Lesson| json!({"title": lesson.title.get(locale), "test": lesson.test, "causes": lesson.causes});
    let suggestion =
        |suggestion: &Suggestion| json!({"input": suggestion.input, "words": describe(suggestion, locale)});
    let data = json!({
        "title": title,
        "rows": Vec::from_iter(students.map(|((grade, row), file)| student(grade, row, file, locale))),
        "lessons": Vec::from_iter(class.lessons.iter().map(lesson)),
        "failures": class.failures,
        "suggestions": Vec::from_iter(class.suggestions.iter().map(suggestion)),
    });
    crate::pages::overview(&data, locale)
}

fn student(grade: &Grade, row: &Row, file: &str, locale: Locale) -> Value {
    let report = grade.whole_report();
    json!({
        "student": escaped(&row.student),
        "feedback": [FEEDBACK, &page_name(file)],
        "verdict": row.verdict,
        "label": grade.report.verdict().localize(locale),
        "score": row.score,
        "language": row.language,
        "cause": report.explanation(locale).unwrap_or_default(),
        "notes": row.notes,
        "report": row.marks.clone() + &plain_text(report, locale),
        "sources": listings(grade, report),
        "summary": report.best_lead().map(|lead| lead.localize(locale)),
    })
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
