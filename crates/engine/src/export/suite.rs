//! What every export starts from: tests, and the verdicts of the problem's own submissions.

use std::time::Duration;

use gabarito_judge::package::Package;
use gabarito_judge::{Budget, Check, Comparison, Events, Outcome, Test, Tolerance, Verdict, Words};
use gabarito_message::{Message, msg};
use gabarito_runner::{Files, Sources};
use rayon::prelude::*;

use crate::error::Error;
use crate::problem::Problem;
use crate::submissions::{Shipped, shipped};

/// A program under `submissions/`.
pub(super) struct Submission {
    /// Its file's or folder's name.
    pub name: String,
    /// By their paths from the folder that it is in.
    pub files: Files,
    /// Its verdict on each test; `None` if it does not run here.
    pub verdicts: Option<Vec<Verdict>>,
    pub is_meant_to_pass: bool,
}

/// Tests, and what they make of the problem's own submissions.
pub(super) struct Suite {
    pub tests: Vec<Test>,
    pub submissions: Vec<Submission>,
    /// How many generated inputs the reference could not answer.
    unanswered: usize,
}

impl Suite {
    /// The tests of `grade`, and the smallest input that breaks each wrong submission that they miss.
    pub fn new(problem: &Problem, events: &Events<'_>) -> Result<Self, Error> {
        let quick = problem.usual_check(events);
        let thorough = Check { shrinking: Budget::Clock(Duration::from_secs(10)), ..quick };
        let of_class = quick.suite()?;
        let mut tests = of_class.tests.clone();
        let submission = |Shipped { folder, name, files, sources }| {
            (Submission { name, files, verdicts: None, is_meant_to_pass: folder == "accepted" }, sources)
        };
        let programs: Vec<_> = shipped(&problem.package).into_iter().map(submission).collect();
        let run = |sources: &Option<Sources>, tests: &[Test]| {
            let graded = quick.grade(sources.as_ref()?, &gabarito_judge::Suite::of(tests.to_vec()));
            matches!(graded.outcome, Outcome::Accepted | Outcome::Failed(_) | Outcome::FailedHidden(_))
                .then(|| graded.results.iter().map(|result| result.verdict).collect::<Vec<_>>())
        };
        let first_verdicts: Vec<_> = programs.par_iter().map(|(_, sources)| run(sources, &tests)).collect();
        let first_count = tests.len();
        for ((submission, sources), verdicts) in programs.iter().zip(&first_verdicts) {
            let slips_through = !submission.is_meant_to_pass
                && verdicts
                    .as_ref()
                    .is_some_and(|verdicts| verdicts.iter().all(|&verdict| verdict == Verdict::Accepted));
            if let Some(Outcome::Failed(failure)) =
                sources.as_ref().filter(|_| slips_through).map(|sources| thorough.search(sources).outcome)
                && let Some(answer) = failure.trial.expected.known()
            {
                let name = format!("w{}", tests.len() + 1 - first_count);
                let input = &failure.trial.input;
                let test = Test::new(name, input.clone().into(), answer.to_vec().into());
                tests.push(test.hidden_if(of_class.hides(input)));
            }
        }
        let later_verdicts: Vec<_> =
            programs.par_iter().map(|(_, sources)| run(sources, &tests[first_count..])).collect();
        if events.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let verdicts =
            first_verdicts.into_iter().zip(later_verdicts).map(|(first, later)| Some([first?, later?].concat()));
        let submissions = programs
            .into_iter()
            .zip(verdicts)
            .map(|((submission, _), verdicts)| Submission { verdicts, ..submission })
            .collect();
        Ok(Self { tests, submissions, unanswered: of_class.unanswered.len() })
    }

    /// What the problem has and no target gets.
    pub fn left_out(&self, package: &Package) -> Vec<Message> {
        let mut left_out = settings_left_out(package);
        if self.unanswered > 0 {
            left_out.push(msg!(
                "the generated inputs that the reference could not finish ({})",
                "as entradas geradas que a referência não conseguiu terminar ({})",
                self.unanswered
            ));
        }
        left_out
    }
}

/// What the problem asks for that no target can say.
fn settings_left_out(package: &Package) -> Vec<Message> {
    let problem = &package.problem;
    let calls = (!problem.flagged_calls.is_empty()).then(|| {
        msg!("the note on calls such as a library sort", "a nota sobre chamadas como a de uma ordenação pronta")
    });
    let edges = (!problem.edges.is_empty()).then(|| {
        msg!("edge inputs, whose failures are only notes", "os casos-limite, cujas falhas são só observações")
    });
    let marks = problem.scheme.as_ref().map(|_| {
        msg!(
            "the groups of tests and their points, and which are hidden",
            "os grupos de testes e seus pontos, e quais são ocultos"
        )
    });
    calls.into_iter().chain(edges).chain(marks).collect()
}

/// An export's content, and what it could not express.
pub struct Exported<T> {
    /// The content.
    pub content: T,
    /// What the target cannot express.
    pub left_out: Vec<Message>,
}

/// One comparison for all the tests, which passes whatever any test's own would.
pub(super) fn most_lenient(problem: &gabarito_judge::Problem) -> Result<Comparison, Message> {
    if problem.has_calls {
        return Err(msg!(
            "an export cannot express tests that are calls",
            "a exportação não expressa testes que são chamadas"
        ));
    } else if problem.course_rules.exist() {
        return Err(msg!(
            "an export cannot express the `rules` of gabarito.yaml",
            "a exportação não expressa as `rules` de gabarito.yaml"
        ));
    } else if problem.is_interactive() || problem.included.has_flags_or_drivers() {
        return Err(msg!(
            "an export cannot express an interactor, compiler flags or a driver",
            "a exportação não expressa um interator, opções de compilador nem um driver"
        ));
    } else if !problem.running.uses_streams()
        || problem.included.has_files_or_arguments()
        || problem.tests.iter().any(|test| test.unsupported.is_some())
    {
        return Err(msg!(
            "an export cannot express tests with arguments or files of their own",
            "a exportação não expressa testes com argumentos ou arquivos próprios"
        ));
    } else if problem.ignores_prompts
        || problem.has_own_checker
        || matches!(problem.rules.comparison, Comparison::Words(Words { any_order: true, .. }))
    {
        return Err(msg!(
            "an export cannot express any_order, ignore_prompts, tests that match a pattern or a part of the output, or a checker outside output_validators, and would fail right solutions without them",
            "a exportação não expressa any_order, ignore_prompts, testes que buscam um padrão ou um trecho da saída, nem um checker fora de output_validators, e sem eles reprovaria soluções certas"
        ));
    }
    let wider = |a: Option<f64>, b: Option<f64>| a.into_iter().chain(b).reduce(f64::max);
    let mut own = problem.tests.iter().map(|test| &problem.rules_of(test).comparison);
    own.try_fold(problem.rules.comparison.clone(), |merged, other| match (&merged, other) {
        (Comparison::Words(a), Comparison::Words(b)) => Ok(Comparison::Words(Words {
            case: a.case.max(b.case),
            tolerance: Tolerance {
                absolute: wider(a.tolerance.absolute, b.tolerance.absolute),
                relative: wider(a.tolerance.relative, b.tolerance.relative),
                ..a.tolerance
            },
            any_order: false,
            of_calls: false,
            any_spacing: a.any_spacing || b.any_spacing,
        })),
        (Comparison::Checkers(_, a), Comparison::Checkers(_, b)) if a == b => Ok(merged),
        _ => Err(msg!(
            "the tests are not all judged by the same output validator and arguments, which the export cannot express",
            "nem todos os testes são julgados pelo mesmo validador de saída e argumentos, o que a exportação não expressa"
        )),
    })
}
