//! `gabarito grade`.

use std::collections::BTreeMap;
use std::path::Path;

use gabarito_engine::{Class, Code, GradeOptions, List, Problem};
use gabarito_message::{Locale, Localize, clipped, escaped, msg, shown_path, tr};

use crate::cli::Grade;
use crate::fatal::Result;
use crate::grades::{self, FEEDBACK, Folder, ListResults, OVERVIEW, SPREADSHEET, SUGGESTED, Worksheet};
use crate::progress::Progress;
use crate::terminal;

pub fn run(arguments: &Grade, locale: Locale) -> Result<()> {
    let options = GradeOptions { out: arguments.out.clone(), runs: arguments.runs, no_sandbox: arguments.no_sandbox };
    let (summary, has_marks_for_moodle) = match List::at(&arguments.target.problem)? {
        Some(list) => grade_list(&list, arguments, &options, locale)?,
        None => grade_problem(arguments, &options, locale)?,
    };
    let [sheet, page, feedback, worksheet, zip] = [SPREADSHEET, OVERVIEW, FEEDBACK, "worksheet.csv", "feedback.zip"]
        .map(|name| shown_path(&arguments.out.join(name)));
    let mut text = summary
        + &tr!(locale, "Wrote {sheet}, {page} and {feedback}/\n", "Resultados em {sheet}, {page} e {feedback}/\n");
    if has_marks_for_moodle {
        text += &tr!(locale, "Upload {worksheet} and {zip} to Moodle.\n", "Envie {worksheet} e {zip} ao Moodle.\n");
    }
    Ok(terminal::print(&text)?)
}

/// Returns what to tell the teacher, and whether a worksheet got any mark.
fn grade_problem(arguments: &Grade, options: &GradeOptions, locale: Locale) -> Result<(String, bool)> {
    let progress = Progress::of_class(locale);
    let problem = Problem::open(&arguments.target.problem, arguments.judging.options(), &progress)?;
    let worksheet = arguments.worksheet.as_deref().map(Worksheet::read).transpose()?;
    let folder = Folder::open(&arguments.out)?;
    let class = problem.grade(&arguments.class, options, &progress)?;
    drop(progress);
    let has_marks = grades::write(&folder, &problem.title(locale), &class, worksheet.as_ref(), locale)?;
    Ok((summary(&class, &arguments.out, locale), has_marks))
}

/// The same for a list.
fn grade_list(list: &List, arguments: &Grade, options: &GradeOptions, locale: Locale) -> Result<(String, bool)> {
    let judging = arguments.judging.options();
    if judging.against.is_some() || judging.generator.is_some() || judging.checker.is_some() {
        return Err(msg!(
            "--against, --generator and --checker are for one problem; in a list, put each program in its exercise's folder",
            "--against, --generator e --checker valem para um só problema; em uma lista, ponha cada programa na pasta do seu exercício"
        )
        .into());
    }
    let worksheet = arguments.worksheet.as_deref().map(Worksheet::read).transpose()?;
    let folder = Folder::open(&arguments.out)?;
    list.exercises.iter().try_for_each(|name| Folder::open(&arguments.out.join(name)).map(drop))?;
    let progress = Progress::of_class(locale);
    let mut results = ListResults::default();
    let mut text = String::new();
    let totals =
        list.grade(&arguments.class, (&judging, options), &progress, |name, problem, class| -> Result<()> {
            let out = arguments.out.join(name);
            progress.suspend(|| grades::write(&Folder { path: &out }, &problem.title(locale), class, None, locale))?;
            results.add(name, class, locale);
            text += &format!("{}: {}", escaped(name), summary(class, &out, locale));
            Ok(())
        })?;
    drop(progress);
    for total in &totals {
        text.extend(
            total
                .notes
                .iter()
                .map(|note| terminal::filled(&format!("{}: {}", escaped(&total.student), note.get(locale)))),
        );
    }
    Ok((text, results.write(&folder, list, &totals, worksheet.as_ref(), locale)?))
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
    text += &course_rules(class, locale);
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
    text
}

/// The rules that were broken, and those that could not be checked.
fn course_rules(class: &Class, locale: Locale) -> String {
    let mut students: BTreeMap<(bool, &str), Vec<&str>> = BTreeMap::new();
    for grade in &class.grades {
        for finding in grade
            .report
            .findings
            .iter()
            .filter(|finding| matches!(finding.code, Code::BrokenRule | Code::UncheckedRule))
        {
            let rule = finding.values.get("kind").and_then(|kind| kind.as_str()).unwrap_or_default();
            students.entry((finding.code == Code::UncheckedRule, rule)).or_default().push(&grade.student);
        }
    }
    let line = |((is_unchecked, rule), names): ((bool, &str), Vec<&str>)| {
        let names = clipped(&names.join(", "), 300);
        terminal::filled(&match is_unchecked {
            true => tr!(
                locale,
                "? The rule `{rule}` could not be checked, and cost nothing, for: {names}",
                "? A regra `{rule}` não pôde ser conferida, e não tirou pontos, de: {names}"
            ),
            false => tr!(locale, "The rule `{rule}` is broken by: {names}", "A regra `{rule}` é quebrada por: {names}"),
        })
    };
    students.into_iter().map(line).collect()
}
