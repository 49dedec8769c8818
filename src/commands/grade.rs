//! `gabarito grade`.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use gabarito_judge::{Check, Fault, Shrinking, Test, Verdict, parallel};
use gabarito_runner::{Sources, digest};

use crate::cli::{self, Compare};
use crate::fatal::{Fatal, Result};
use crate::grading::roster::{self, Student};
use crate::grading::{Grade, outputs};
use crate::messages::{faults, notes};
use crate::problems::{self, Opened};
use crate::progress::ProgressLine;
use crate::{files, language, statement, terminal};

/// Shrinking changes no grade, so each student gets only this long.
const SHRINK_TIME: Duration = Duration::from_secs(3);
/// Inside the output folder: one finished result for each submission.
const MEMORY: &str = ".results";

pub fn run(arguments: &cli::Grade) -> Result<()> {
    let missing = gabarito_runner::missing_guards();
    if !missing.is_empty() && !arguments.no_sandbox {
        let advice = tr!(
            "To run the students' programs anyway, add --no-sandbox.",
            "Para executar os programas dos estudantes mesmo assim, use --no-sandbox."
        );
        return Err(format!("{}\n{advice}", notes::missing_guards(&missing)).into());
    }
    let opened = problems::open(&arguments.target.problem, &arguments.judging)?;
    let (students, out) = (read_class(arguments)?, &arguments.out);
    let memory = out.join(MEMORY);
    for name in [outputs::SPREADSHEET, outputs::OVERVIEW] {
        files::check_free(&out.join(name)).map_err(|_| {
            tr!(
                "{} already exists, and is not as gabarito wrote it; rename it to keep your changes, and run again",
                "{} já existe e não está como o gabarito o escreveu; renomeie-o para guardar suas mudanças e rode de novo",
                terminal::path(&out.join(name))
            )
        })?;
    }
    fs::create_dir_all(&memory).map_err(|error| Fatal::at(out, &error))?;

    let (runner, problem) = (&*opened.runner, &opened.package.problem);
    let check = Check {
        runner,
        problem,
        seed: arguments.judging.seed,
        runs: arguments.runs,
        shrink_time: SHRINK_TIME,
        progress: &|_| {},
    };
    let (conditions, suite) = (conditions(arguments, &opened)?, OnceLock::new());
    let is_strict = arguments.judging.compare == Some(Compare::Exact);
    let (line, done, reused) = (ProgressLine::new(), AtomicUsize::new(0), AtomicUsize::new(0));
    let earlier: HashSet<_> = fs::read_dir(&memory).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let grade = |student: &Student| {
        let sources = student.sources()?;
        let toolchain = runner.toolchain(sources.language).map(|toolchain| toolchain.identity()).unwrap_or_default();
        let stored = memory.join(digest([conditions.as_bytes(), toolchain.as_bytes(), sources.digest().as_bytes()]));
        if let Some(grade) = fs::read(&stored).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            reused.fetch_add(earlier.contains(&stored).into(), Relaxed);
            return Ok(grade);
        }
        let tests =
            suite.get_or_init(|| same_suite(&check, &memory.join(&conditions))).as_ref().map_err(faults::fault)?;
        let (mut report, verdicts) = check.grade(&sources, tests);
        if let Some(failure) = &mut report.failure {
            // How to shrink further is nothing that a student can act on.
            failure.shrinking = Shrinking::Skipped;
        }
        let passed = verdicts
            .iter()
            .filter(|&&verdict| if is_strict { verdict == Verdict::Accepted } else { !verdict.is_grave() })
            .count();
        let grade = Grade::new(&report, opened.exercise, sources.language.name, (passed, tests.len()));
        if grade.tests.is_some() {
            // If this fails or is cut short, the next run just grades it again.
            fs::write(stored, serde_json::to_vec(&grade).unwrap_or_default()).ok();
        }
        Ok(grade)
    };
    let grades = parallel::map(&students, |student| {
        let grade = grade(student).unwrap_or_else(Grade::not_judged);
        let (done, all) = (done.fetch_add(1, Relaxed) + 1, students.len());
        line.show(false, || tr!("graded {done}/{all}", "corrigidos {done}/{all}"));
        grade
    });
    drop(line);
    if let Some(Err(fault)) = suite.into_inner() {
        return Err(fault.into());
    }
    let class: Vec<(&Student, Grade)> = students.iter().zip(grades).collect();
    outputs::write(out, &statement::title(&opened.package, &arguments.target.problem), &class)?;
    Ok(terminal::print(&summary(&class, reused.into_inner(), out))?)
}

/// The tests. Where a slow reference cut them short, a later run stops at the same one.
fn same_suite(check: &Check<'_>, memo: &Path) -> std::result::Result<Vec<Test>, Fault> {
    let mut tests = check.suite()?;
    match fs::read_to_string(memo).ok().and_then(|count| count.parse().ok()) {
        Some(count) => tests.truncate(count),
        None => drop(fs::write(memo, tests.len().to_string())),
    }
    Ok(tests)
}

fn read_class(arguments: &cli::Grade) -> Result<Vec<Student>> {
    let mut tree = problems::tree(&arguments.class)?;
    // The results may be kept inside the class's folder, and are no student.
    let [class, out] = [&arguments.class, &arguments.out]
        .map(|path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default());
    if let Ok(inside) = out.strip_prefix(class) {
        if inside.as_os_str().is_empty() || out.exists() && !out.join(MEMORY).exists() {
            return Err(tr!(
                "--out must not be the class's folder, or a student's",
                "--out não pode ser a pasta da turma nem a de um estudante"
            )
            .into());
        }
        tree.files.retain(|path, _| !Path::new(path).starts_with(inside));
        tree.folders.retain(|path| !Path::new(path).starts_with(inside));
    }
    let students = roster::students(tree, !arguments.class.is_dir());
    if students.is_empty() {
        return Err(tr!(
            "{}: there are no submissions in it",
            "{}: não há nenhuma entrega aqui",
            terminal::path(&arguments.class)
        )
        .into());
    }
    Ok(students)
}

/// Everything besides the submission that a stored result depends on.
fn conditions(arguments: &cli::Grade, opened: &Opened) -> Result<String> {
    let judging = &arguments.judging;
    let binary =
        std::env::current_exe().and_then(|path| path.metadata()).map(|file| (file.len(), file.modified().ok())).ok();
    let mut parts = vec![format!("{binary:?} {judging:?} {:?} {:?}", arguments.runs, language::current())];
    for (name, blob) in opened.package.tree.files.iter().filter(|(name, _)| !gabarito_runner::is_clutter(name)) {
        // The class and its results may be kept inside the problem's folder.
        let path = std::path::absolute(arguments.target.problem.join(name)).unwrap_or_default();
        if [&arguments.class, &arguments.out]
            .iter()
            .all(|other| std::path::absolute(other).is_ok_and(|other| !path.starts_with(other)))
        {
            parts.push(digest([name.as_bytes(), &blob.bytes()?]));
        }
    }
    for path in judging.against.iter().chain(&judging.generator) {
        parts.push(
            Sources::gather(std::slice::from_ref(path))
                .map_err(|error| Fault::Sources(gabarito_judge::Role::Reference, error))?
                .digest(),
        );
    }
    Ok(digest(parts.iter().map(String::as_bytes)))
}

fn summary(class: &[(&Student, Grade)], reused: usize, out: &Path) -> String {
    let mut counts: BTreeMap<(&str, &str), usize> = BTreeMap::new();
    for (_, grade) in class {
        *counts.entry((&grade.verdict, &grade.label)).or_default() += 1;
    }
    let mut text = language::counted(class.len(), &tr!("student|students", "estudante|estudantes"));
    if reused > 0 {
        text += &format!(", {}", language::counted(reused, &tr!("already graded", "já corrigido|já corrigidos")));
    }
    text.extend(counts.iter().map(|((_, label), count)| format!("\n{count:>5}  {label}")));
    text += "\n";
    for (student, grade) in class.iter().filter(|(_, grade)| grade.tests.is_none()) {
        text += &terminal::filled(&format!("? {}: {}", terminal::escaped(&student.name), grade.cause));
    }
    let [sheet, page, feedback] =
        [outputs::SPREADSHEET, outputs::OVERVIEW, outputs::FEEDBACK].map(|name| terminal::path(&out.join(name)));
    text + &tr!("Wrote {sheet}, {page} and {feedback}/\n", "Resultados em {sheet}, {page} e {feedback}/\n")
}
