//! A problem in the form that another judge reads.

pub mod icpc;
mod latex;
pub mod vpl;

use std::time::Duration;

use gabarito_judge::package::Package;
use gabarito_judge::tree::read_files;
use gabarito_judge::{Check, Test, Verdict, parallel};
use gabarito_runner::{Files, Sources, is_clutter};

use crate::fatal::Result;
use crate::problems::Opened;
use crate::progress::ProgressLine;

/// A program under `submissions/`.
pub struct Submission {
    /// Its file's or folder's name.
    pub name: String,
    /// By their paths from the folder that it is in.
    pub files: Files,
    /// Its verdict on each test; `None` if it does not run here.
    pub verdicts: Option<Vec<Verdict>>,
    pub is_meant_to_pass: bool,
}

/// Tests, and what they make of the problem's own submissions.
pub struct Suite {
    pub tests: Vec<Test>,
    pub submissions: Vec<Submission>,
}

impl Suite {
    /// The tests of `grade`, and the smallest input that breaks each wrong submission that they miss.
    pub fn new(opened: &Opened, seed: u64) -> Result<Self> {
        let line = ProgressLine::new();
        line.show(false, || {
            tr!(
                "making the tests, and running the submissions on them…",
                "criando os testes e executando as soluções neles…"
            )
        });
        let check = |shrink_time| Check {
            runner: &opened.runner,
            problem: &opened.package.problem,
            seed,
            runs: None,
            shrink_time,
            progress: &|_| {},
        };
        let (quick, thorough) = (check(Duration::ZERO), check(Duration::from_secs(10)));
        let mut tests = quick.suite()?;
        let programs = programs(&opened.package);
        let run = |sources: &Option<Sources>, tests: &[Test]| {
            Some(quick.grade(sources.as_ref()?, tests))
                .filter(|(report, _)| report.fault.is_none() && report.complaint.is_none())
                .map(|graded| graded.1)
        };
        let first_verdicts = parallel::map(&programs, |(_, sources)| run(sources, &tests));
        let first_count = tests.len();
        for ((submission, sources), verdicts) in programs.iter().zip(&first_verdicts) {
            let slips_through = !submission.is_meant_to_pass
                && verdicts
                    .as_ref()
                    .is_some_and(|verdicts| verdicts.iter().all(|&verdict| verdict == Verdict::Accepted));
            if let Some(failure) =
                sources.as_ref().filter(|_| slips_through).and_then(|sources| thorough.search(sources).failure)
            {
                let (name, trial) = (format!("w{}", tests.len() + 1 - first_count), failure.trial);
                tests.push(Test {
                    name,
                    is_example: false,
                    input: trial.input.into(),
                    answer: trial.expected.into(),
                    rules: None,
                });
            }
        }
        let later_verdicts = parallel::map(&programs, |(_, sources)| run(sources, &tests[first_count..]));
        let verdicts =
            first_verdicts.into_iter().zip(later_verdicts).map(|(first, later)| Some([first?, later?].concat()));
        let submissions = programs
            .into_iter()
            .zip(verdicts)
            .map(|((submission, _), verdicts)| Submission { verdicts, ..submission })
            .collect();
        Ok(Self { tests, submissions })
    }
}

fn programs(package: &Package) -> Vec<(Submission, Option<Sources>)> {
    let paths = package.tree.under("submissions").map(|(path, _)| path).filter(|path| !is_clutter(path));
    let mut programs: Vec<(&str, &str)> = paths
        .filter_map(|path| path.split_once('/'))
        .map(|(kind, rest)| (kind, rest.split('/').next().unwrap_or(rest)))
        .collect();
    programs.dedup();
    let program = |(kind, name): (&str, &str)| {
        let own = package
            .tree
            .under(&format!("submissions/{kind}"))
            .filter(|(path, _)| path.split('/').next() == Some(name) && !is_clutter(path));
        let files = read_files(own).unwrap_or_default();
        let inside = files.iter().map(|(path, bytes)| {
            (path.split_once('/').map_or(path.as_str(), |(_, rest)| rest).to_owned(), bytes.clone())
        });
        let sources = Sources::of_package(inside.collect()).ok();
        (Submission { name: name.into(), files, verdicts: None, is_meant_to_pass: kind == "accepted" }, sources)
    };
    programs.into_iter().map(program).collect()
}

/// What the problem asks for that neither target can say.
fn settings_left_out(package: &Package) -> Vec<String> {
    let problem = &package.problem;
    let calls = (!problem.flagged_calls.is_empty()).then(|| {
        tr!("the note on calls such as a library sort", "a nota sobre chamadas como a de uma ordenação pronta")
    });
    let edges = (!problem.edges.is_empty())
        .then(|| tr!("edge inputs, whose failures are only notes", "os casos-limite, cujas falhas são só observações"));
    calls.into_iter().chain(edges).collect()
}

/// An export's content, and what it could not express.
pub struct Exported<T> {
    pub content: T,
    pub left_out: Vec<String>,
}
