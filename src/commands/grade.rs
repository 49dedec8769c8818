//! `gabarito grade`.

use std::collections::BTreeMap;
use std::path::Path;

use gabarito_engine::{Class, GradeOptions, Problem};
use gabarito_message::{Locale, Localize, escaped, shown_path, tr};

use crate::cli::Grade;
use crate::fatal::Result;
use crate::grades::{self, FEEDBACK, Folder, OVERVIEW, SPREADSHEET, SUGGESTED, Worksheet};
use crate::progress::Progress;
use crate::terminal;

pub fn run(arguments: &Grade, locale: Locale) -> Result<()> {
    let progress = Progress::of_class(locale);
    let problem = Problem::open(&arguments.target.problem, arguments.judging.options(), &progress)?;
    let worksheet = arguments.worksheet.as_deref().map(Worksheet::read).transpose()?;
    let folder = Folder::open(&arguments.out)?;
    let options = GradeOptions { out: arguments.out.clone(), runs: arguments.runs, no_sandbox: arguments.no_sandbox };
    let class = problem.grade(&arguments.class, &options, &progress)?;
    drop(progress);
    let has_marks_for_moodle = grades::write(&folder, &problem.title(locale), &class, worksheet.as_ref(), locale)?;
    let [sheet, zip] = ["worksheet.csv", "feedback.zip"].map(|name| shown_path(&arguments.out.join(name)));
    let for_moodle = has_marks_for_moodle
        .then(|| tr!(locale, "Upload {sheet} and {zip} to Moodle.\n", "Envie {sheet} e {zip} ao Moodle.\n"));
    Ok(terminal::print(&(summary(&class, &arguments.out, locale) + &for_moodle.unwrap_or_default()))?)
}

fn summary(class: &Class, out: &Path, locale: Locale) -> String {
    let mut counts: BTreeMap<(&str, String), usize> = BTreeMap::new();
    for verdict in class.grades.iter().map(|grade| grade.report.verdict()) {
        *counts.entry((verdict.key(), verdict.localize(locale))).or_default() += 1;
    }
    let mut text = locale.counted(class.grades.len(), "student|students", "estudante|estudantes");
    if class.reused > 0 {
        text += &format!(", {}", locale.counted(class.reused, "already graded", "já corrigido|já corrigidos"));
    }
    text.extend(counts.iter().map(|((_, label), count)| format!("\n{count:>5}  {label}")));
    text += "\n";
    for grade in class.grades.iter().filter(|grade| grade.tests.is_none()) {
        text += &terminal::filled(&format!(
            "? {}: {}",
            escaped(&grade.student),
            grade.report.explanation(locale).unwrap_or_default()
        ));
    }
    let mut options: BTreeMap<&str, usize> = BTreeMap::new();
    let findings = class.grades.iter().flat_map(|grade| &grade.report.findings);
    for option in findings.filter_map(|finding| finding.values.get("option")?.as_str()) {
        *options.entry(option).or_default() += 1;
    }
    for (option, count) in options {
        text += &terminal::filled(&tr!(
            locale,
            "For {}, the failure shown is of a kind that {option} allows.",
            "Para {}, a falha mostrada é de um tipo que {option} permite.",
            locale.counted(count, "student|students", "estudante|estudantes")
        ));
    }
    for (number, suggestion) in (1..).zip(&class.suggestions) {
        text += &terminal::filled(&format!(
            "{}: {}",
            shown_path(&out.join(SUGGESTED).join(format!("{number}.in"))),
            grades::describe(suggestion, locale)
        ));
    }
    let [sheet, page, feedback] = [SPREADSHEET, OVERVIEW, FEEDBACK].map(|name| shown_path(&out.join(name)));
    text + &tr!(locale, "Wrote {sheet}, {page} and {feedback}/\n", "Resultados em {sheet}, {page} e {feedback}/\n")
}
