//! The same tests for every student.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use gabarito_diagnosis::{diagnose, missing_guards};
use gabarito_judge::{Budget, Check, Event, Events, Outcome, Shrinking, Sink, Tally, Test, Verdict};
use gabarito_message::{clipped, msg, shown_path};
use gabarito_runner::Sources;
use rayon::prelude::*;
use serde::Serialize;

use super::roster::{self, Student};
use super::stored::{Graded, RESULTS_FOLDER, Store};
use super::submission;
use crate::error::Error;
use crate::problem::{Compare, Problem, read_tree};
use crate::report::Report;

/// Shrinking changes no grade, so each student gets only this much.
const SHRINKING: Budget = Budget::Estimated(Duration::from_secs(3));

/// How to grade.
#[derive(Clone, Debug, Default)]
pub struct GradeOptions {
    /// The output folder. Results are kept in its [`RESULTS_FOLDER`], and used again by later runs.
    pub out: PathBuf,
    /// How many tests to generate, if not the usual number.
    pub runs: Option<usize>,
    /// Go on even if this system lacks part of the sandbox.
    pub no_sandbox: bool,
}

/// A graded class.
#[derive(Clone, Debug, Serialize)]
pub struct Class {
    /// In alphabetical order.
    pub grades: Vec<Grade>,
    /// How many of them an earlier run had left.
    pub reused: usize,
}

/// One student's result.
#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    /// Unique in the class.
    pub student: String,
    /// Moodle's number for them, or nothing.
    pub id: String,
    /// Their program's language, or nothing.
    pub language: &'static str,
    /// `None` when it was not judged.
    pub tests: Option<Tally>,
    /// The report on their first failure.
    pub report: Report,
}

impl Grade {
    /// The share of tests passed, from 0 to 100, rounded down so that only a full pass shows as 100.
    pub fn score(&self) -> Option<f64> {
        self.tests.map(|Tally { passed, total }| (1000 * passed / total.max(1)) as f64 / 10.0)
    }

    /// The same for students who have the same fault. `None` if no cause was found.
    pub fn group(&self) -> Option<String> {
        let verdict = self.report.verdict();
        self.report
            .cause()
            .map(|cause| cause.group())
            .or_else(|| (verdict == Verdict::CompileError).then(|| verdict.key().into()))
    }
}

impl Problem {
    /// Grades the submissions in a folder or a zip.
    pub fn grade(&self, class: &Path, options: &GradeOptions, sink: &dyn Sink) -> Result<Class, Error> {
        if let Some(missing) = missing_guards().filter(|_| !options.no_sandbox) {
            return Err(msg!(locale =>
                "{}\nGrade on Linux, or on Windows inside WSL 2 (wsl --install). To run the students' programs here anyway, add --no-sandbox.",
                "{}\nCorrija no Linux ou, no Windows, dentro do WSL 2 (wsl --install). Para executar os programas dos estudantes aqui mesmo assim, use --no-sandbox.",
                missing.message.get(locale)
            )
            .into());
        }
        let events = Events::new(sink);
        let students = read_class(class, &options.out, &events)?;
        let store = Store::open(self, class, &options.out, options.runs)?;
        let check = Check { runs: options.runs, shrinking: SHRINKING, ..self.usual_check(&events) };
        let programs: Vec<_> = students.par_iter().map(submission::sources).collect();
        let reused = programs.iter().flatten().filter(|sources| store.get(sources).is_some()).count();
        let tests =
            if reused < programs.iter().flatten().count() { store.same_suite(check.suite()?) } else { Vec::new() };

        let (done, total) = (AtomicUsize::new(0), students.len());
        let grade = |(student, program): (Student, Result<Sources, _>)| {
            let language = program.as_ref().map_or("", |sources| sources.language.name);
            let Graded { report, tests } = match program {
                Ok(sources) => store.get(&sources).unwrap_or_else(|| self.grade_one(&check, &sources, &tests, &store)),
                Err(reason) => Graded { report: Error::Failed(reason).into(), tests: None },
            };
            events.send(Event::Graded { done: done.fetch_add(1, Relaxed) + 1, total })?;
            Ok(Grade { student: student.name, id: student.id, language, tests, report })
        };
        let grades = students.into_par_iter().zip(programs).with_max_len(1).map(grade).collect::<Result<_, Error>>()?;
        Ok(Class { grades, reused })
    }

    fn grade_one(&self, check: &Check<'_>, sources: &Sources, tests: &[Test], store: &Store<'_>) -> Graded {
        if tests.is_empty() {
            let reason = msg!(
                "its earlier result was deleted during this run; run again",
                "o resultado anterior foi apagado durante esta execução; rode de novo"
            );
            return Graded { report: Error::Failed(reason).into(), tests: None };
        }
        let (judged, mut judgement) = self.judge_fairly(sources, |sources| check.grade(sources, tests));
        if let Outcome::Failed(failure) = &mut judgement.outcome {
            // How to shrink further is nothing that a student can act on.
            failure.shrinking = Shrinking::Skipped;
        }
        let is_strict = self.options.compare == Some(Compare::Exact);
        let passes = |verdict: &&Verdict| {
            if is_strict { **verdict == Verdict::Accepted } else { !verdict.is_worse_than_layout() }
        };
        let tally = Tally { passed: judgement.verdicts.iter().filter(passes).count(), total: tests.len() };
        let report = Report::new(check.problem, &judgement, diagnose(check, &judged, &judgement, None));
        let graded = Graded {
            tests: (report.verdict() != Verdict::NotJudged && !check.events.is_cancelled()).then_some(tally),
            report,
        };
        store.put(sources, &graded);
        graded
    }
}

fn read_class(path: &Path, out: &Path, events: &Events<'_>) -> Result<Vec<Student>, Error> {
    let mut tree = read_tree(path, events)?;
    // The results may be kept inside the class's folder, and are no student.
    let [class, out] =
        [path, out].map(|path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default());
    if out
        .strip_prefix(&class)
        .is_ok_and(|inside| inside.as_os_str().is_empty() || out.exists() && !out.join(RESULTS_FOLDER).exists())
    {
        return Err(msg!(
            "--out must not be the class's folder, or a student's",
            "--out não pode ser a pasta da turma nem a de um estudante"
        )
        .into());
    }
    let results: Vec<String> =
        tree.folders.iter().filter(|folder| class.join(folder).join(RESULTS_FOLDER).is_dir()).cloned().collect();
    let is_work = |path: &String| !results.iter().any(|folder| Path::new(path).starts_with(folder));
    tree.files.retain(|path, _| is_work(path));
    tree.folders.retain(is_work);
    let (students, strays) = roster::students(tree, !path.is_dir());
    if !strays.is_empty() {
        let names = clipped(&strays.join(", "), 400);
        events
            .warn(msg!("not taken for a student's work: {names}", "não considerado entrega de estudante: {names}"))?;
    }
    if students.is_empty() {
        return Err(
            msg!("{}: there are no submissions in it", "{}: não há nenhuma entrega aqui", shown_path(path)).into()
        );
    }
    Ok(students)
}
