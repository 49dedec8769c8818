//! The same tests for every student.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use gabarito_diagnosis::{diagnose, missing_guards};
use gabarito_judge::marking::TestResult;
use gabarito_judge::{
    Budget, Check, CourseRules, Event, Events, JudgeError, Outcome, Shrinking, Sink, Suite, Tally, Test, Verdict,
};
use gabarito_message::{Localize, Message, clipped, msg, shown_path};
use gabarito_runner::{BuildError, Sources};
use rayon::prelude::*;
use serde::Serialize;

use super::grade::{FailedTest, Grade};
use super::lessons::{self, Lesson, TestFailures};
use super::roster::{self, Student};
use super::stored::{Graded, RESULTS_FOLDER, Store};
use super::suggestion::Suggestion;
use super::{splits, strength, submission};
use crate::audit::Remark;
use crate::error::Error;
use crate::problem::{Problem, read_tree};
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
    /// Inputs that would have caught programs which pass every stored test.
    pub suggestions: Vec<Suggestion>,
    /// Whether students may not see some of the tests.
    pub has_hidden_tests: bool,
    /// Every student who fails, in the groups in which to go over it. The largest is first.
    pub lessons: Vec<Lesson>,
    /// The tests that somebody fails, from the one that most do.
    pub failures: Vec<TestFailures>,
}

/// A student, and their program or why there is none.
pub(super) struct Entrant {
    pub name: String,
    pub id: String,
    pub program: Result<Sources, Message>,
}

impl Problem {
    /// Grades the submissions in a folder or a zip.
    pub fn grade(&self, class: &Path, options: &GradeOptions, sink: &dyn Sink) -> Result<Class, Error> {
        let entrants = |events: &Events<'_>| {
            let entrant = |student: Student| Entrant {
                program: submission::sources(&student),
                name: student.name,
                id: student.id,
            };
            Ok(read_class(class, &options.out, events)?.into_par_iter().map(entrant).collect())
        };
        self.grade_entrants(entrants, class, options, sink)
    }

    /// `entrants` is asked only once it is sure that this problem can be graded here.
    pub(super) fn grade_entrants(
        &self,
        entrants: impl FnOnce(&Events<'_>) -> Result<Vec<Entrant>, Error>,
        class: &Path,
        options: &GradeOptions,
        sink: &dyn Sink,
    ) -> Result<Class, Error> {
        require_sandbox(options)?;
        if let Some(why) = &self.package.unknown_marks {
            return Err(why.clone().into());
        }
        let events = Events::new(sink);
        let problem = &self.package.problem;
        if problem.included.has_flags_or_drivers()
            && let Err(error @ JudgeError::Build(_, BuildError::Rejected(_))) = problem.check_reference()
        {
            return Err(msg!(locale =>
                "the problem's own solution does not compile with the compiler_flags and the driver in gabarito.yaml, so nobody was graded.\n{}",
                "a solução do próprio problema não compila com compiler_flags e o driver de gabarito.yaml, então ninguém foi corrigido.\n{}",
                error.localize(locale)
            )
            .into());
        }
        let (students, programs): (Vec<_>, Vec<_>) =
            entrants(&events)?.into_iter().map(|entrant| ((entrant.name, entrant.id), entrant.program)).unzip();
        let check = Check { runs: options.runs, shrinking: SHRINKING, ..self.usual_check(&events) };
        let suite = check.suite()?;
        let store = Store::open(self, &suite, class, &options.out)?;
        let unhidden = self.with_nothing_hidden(&suite)?;
        let reused = programs.iter().flatten().filter(|sources| store.get(sources).is_some()).count();
        if let Some(unchecked) = Remark::unchecked_answers(&suite) {
            events.warn(unchecked)?;
        }
        if reused < programs.iter().flatten().count() && self.exercise.is_none() {
            self.warn_of_faults(&suite, &events)?;
        }
        let (done, total) = (AtomicUsize::new(0), students.len());
        let grade = |((student, id), program): ((String, String), &Result<Sources, Message>)| {
            let language = program.as_ref().map_or("", |sources| sources.language.name);
            let Graded { report, tests, missed, failed, for_teacher } = match program {
                Ok(sources) => store.get(sources).unwrap_or_else(|| {
                    let graded = self.grade_one(&check, sources, &suite, unhidden.as_ref());
                    store.put(sources, &graded);
                    graded
                }),
                Err(reason) => Graded {
                    report: Error::Failed(reason.clone()).into(),
                    tests: None,
                    missed: None,
                    failed: Vec::new(),
                    for_teacher: None,
                },
            };
            events.send(Event::Graded { done: done.fetch_add(1, Relaxed) + 1, total })?;
            let files = program.as_ref().map(|sources| sources.files.clone()).unwrap_or_default();
            Ok((Grade { student, id, language, tests, report, failed, for_teacher, files }, missed))
        };
        let graded: Vec<_> =
            students.into_par_iter().zip(&programs).with_max_len(1).map(grade).collect::<Result<_, Error>>()?;
        let passers = graded.iter().zip(&programs).filter_map(|((grade, missed), program)| {
            Some((grade.student.as_str(), program.as_ref().ok()?, missed.as_ref()?))
        });
        let mut suggestions = strength::best(&check, &passers.collect::<Vec<_>>());
        let accepted =
            graded.iter().zip(&programs).filter(|((grade, _), _)| grade.report.verdict() == Verdict::Accepted);
        let accepted = accepted.filter_map(|((grade, _), program)| {
            Some((grade.student.as_str(), self.as_judged(&check, program.as_ref().ok()?, &suite)))
        });
        let accepted: Vec<(&str, Sources)> = accepted.collect();
        suggestions.extend(splits::best(&check, &Vec::from_iter(accepted.iter().map(|(name, own)| (*name, own)))));
        let has_hidden_tests = suite.tests.iter().any(|test| test.is_hidden);
        let grades: Vec<Grade> = graded.into_iter().map(|(grade, _)| grade).collect();
        let (lessons, failures) = lessons::of(&grades, &suite);
        Ok(Class { grades, lessons, failures, reused, suggestions, has_hidden_tests })
    }

    /// A program that passes, without the trial code or the prompts that were set aside to judge it.
    fn as_judged(&self, check: &Check<'_>, sources: &Sources, suite: &Suite) -> Sources {
        let problem = &self.package.problem;
        if !problem.ignores_prompts && problem.included.without_trial_code(sources).is_none() {
            return sources.clone();
        }
        let first_test = Suite::of(suite.tests.iter().take(1).cloned().collect());
        self.judge_fairly(sources, |own| check.grade(own, &first_test)).0
    }

    /// The quick part of an audit, which stops nothing.
    fn warn_of_faults(&self, suite: &Suite, events: &Events<'_>) -> Result<(), Error> {
        let problem = &self.package.problem;
        if problem
            .scheme
            .iter()
            .flat_map(|scheme| &scheme.root.groups)
            .any(|group| group.has_generated && group.tests.is_empty())
            && !suite.tests.iter().any(|test| test.is_generated)
        {
            events.warn(msg!(
                "no test could be generated, so that group is left out of the mark",
                "nenhum teste pôde ser gerado, então esse grupo fica fora da nota"
            ))?;
        }
        let lacks = [JudgeError::NoReference.to_message(), Remark::no_validator()];
        for remark in self.audit_tests().unwrap_or_default() {
            match remark {
                Remark::Doubt(message) | Remark::Fault(message) if !lacks.contains(&message) => events.warn(message)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn grade_one(&self, check: &Check<'_>, sources: &Sources, suite: &Suite, unhidden: Option<&Self>) -> Graded {
        let (judged, mut judgement) = self.judge_fairly(sources, |sources| check.grade(sources, suite));
        if let Outcome::Failed(failure) = &mut judgement.outcome {
            // How to shrink further is nothing that a student can act on.
            failure.shrinking = Shrinking::Skipped;
        }
        let passed = judgement.results.iter().filter(|result| result.passes(self.is_strict())).count();
        let tally = Tally { passed, total: judgement.results.len() };
        let diagnosis = diagnose(check, &judged, &judgement, None);
        let report = Report::new(check.problem, &judgement, diagnosis, Vec::new()).marked(self.mark(&judgement));
        let failures = judgement.results.iter().filter(|result| result.verdict != Verdict::Accepted);
        let as_failed = |result: &TestResult| FailedTest {
            name: result.name.clone(),
            verdict: result.verdict,
            printed: result.printed.clone(),
        };
        let failed: Vec<FailedTest> = failures.map(as_failed).collect();
        let unhidden = unhidden.filter(|_| matches!(judgement.outcome, Outcome::FailedHidden(_)));
        let for_teacher = unhidden.and_then(|problem| problem.hidden_report(check, &judged, suite, &failed));
        let missed = self.exercise.is_none().then(|| strength::missed(check, &judged, &judgement)).flatten();
        Graded {
            missed,
            failed,
            for_teacher,
            tests: (report.verdict() != Verdict::NotJudged && !check.events.is_cancelled()).then_some(tally),
            report,
        }
    }

    /// The problem as its teacher sees it, if that is not as students do.
    fn with_nothing_hidden(&self, suite: &Suite) -> Result<Option<Self>, Error> {
        if !suite.tests.iter().any(|test| test.is_hidden) {
            return Ok(None);
        }
        let mut problem = Self::open(&self.path, self.options.clone(), &|_| ControlFlow::Continue(()))?;
        let gabarito_judge::Problem { tests, scheme, course_rules, .. } = &mut problem.package.problem;
        tests.iter_mut().for_each(|test| test.is_hidden = false);
        *scheme = None;
        *course_rules = CourseRules::default();
        Ok(Some(problem))
    }

    /// The report on the smallest of the hidden tests that a program fails.
    fn hidden_report(
        &self,
        usual: &Check<'_>,
        sources: &Sources,
        suite: &Suite,
        failed: &[FailedTest],
    ) -> Option<Report> {
        let is_failed = |test: &&Test| test.is_hidden && failed.iter().any(|own| own.name == test.name);
        let test = suite.tests.iter().filter(is_failed).min_by_key(|test| test.input.size())?.clone().hidden_if(false);
        let check = Check {
            executor: usual.executor,
            runs: usual.runs,
            shrinking: SHRINKING,
            ..self.usual_check(usual.events)
        };
        let mut judgement = check.grade(sources, &Suite::of(vec![test]));
        let Outcome::Failed(failure) = &mut judgement.outcome else { return None };
        failure.shrinking = Shrinking::Skipped;
        Some(Report::new(check.problem, &judgement, diagnose(&check, sources, &judgement, None), Vec::new()))
    }
}

/// Students' programs run outside a whole sandbox only if the teacher says so.
pub(super) fn require_sandbox(options: &GradeOptions) -> Result<(), Error> {
    if let Some(missing) = missing_guards().filter(|_| !options.no_sandbox) {
        return Err(msg!(locale =>
                "{}\nGrade on Linux, or on Windows inside WSL 2 (wsl --install). To run the students' programs here anyway, add --no-sandbox.",
                "{}\nCorrija no Linux ou, no Windows, dentro do WSL 2 (wsl --install). Para executar os programas dos estudantes aqui mesmo assim, use --no-sandbox.",
                missing.message.get(locale)
            )
            .into());
    }
    Ok(())
}

pub(super) fn read_class(path: &Path, out: &Path, events: &Events<'_>) -> Result<Vec<Student>, Error> {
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
