//! The file that a student gets back.

use std::collections::HashSet;

use gabarito_engine::Verdict;
use gabarito_message::{Locale, escaped, tr};

use super::row::Row;

/// A name that Windows and macOS take too, and that no other student's equals in any case.
pub fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let safe = |found: char| if found.is_alphanumeric() || " -_().,'".contains(found) { found } else { '_' };
    let stem: String = student.chars().take(60).map(safe).collect();
    let mut names =
        (1..).map(|number| if number == 1 { format!("{stem}.txt") } else { format!("{stem} ({number}).txt") });
    names.find(|name| taken.insert(name.to_lowercase())).expect("the numbers never run out")
}

/// The name of the page that goes with the text of this name.
pub fn page_name(text_name: &str) -> String {
    format!("{}html", text_name.trim_end_matches("txt"))
}

/// The score, and how it was reached.
pub fn mark(row: &Row, locale: Locale) -> String {
    let mut text = String::new();
    text += &row.marks;
    if let Some(((passed, all), score)) = row.tests.zip(row.score).filter(|_| row.grade.is_none()) {
        let percentage = locale.decimal(row.rule_penalty, 2);
        let less =
            tr!(locale, ", less {percentage}% for a broken rule", ", menos {percentage}% por uma regra quebrada");
        let less = if row.rule_penalty > 0.0 { less.as_str() } else { "" };
        text += &tr!(
            locale,
            "Score: {} ({passed} of {all} tests{less})\n",
            "Nota: {} ({passed} de {all} testes{less})\n",
            locale.decimal(score, 1)
        );
    }
    if row.verdict == Verdict::PresentationError.key()
        && row.grade.is_none()
        && row.tests.is_some_and(|(passed, all)| passed == all)
    {
        text += &tr!(
            locale,
            "The fault below cost nothing here, but a judge may refuse it.\n",
            "A falha abaixo não tirou pontos aqui, mas um juiz pode recusá-la.\n"
        );
    }
    text
}

pub fn text(title: &str, row: &Row, locale: Locale) -> String {
    format!("{}\n{}", escaped(&row.student), section(title, row, locale))
}

/// All that is said of one problem.
pub fn section(title: &str, row: &Row, locale: Locale) -> String {
    let mut text = format!("{}\n{}\n{}", escaped(title), mark(row, locale), row.report);
    if let Some(input) = row.input.as_ref().filter(|input| input.len() <= 1 << 20) {
        text += &tr!(locale, "\nThe whole input, to copy:\n{input}", "\nA entrada completa, para copiar:\n{input}");
    }
    text
}
