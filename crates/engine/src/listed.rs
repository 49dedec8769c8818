//! The short list of tests that a student works with: the examples, a few stored tests, and their own.

use std::path::PathBuf;

use gabarito_judge::{Events, Listed, Sink, Test};
use gabarito_runner::Sources;
use serde::Serialize;

use crate::cancel::until_cancelled;
use crate::outcome::Run;
use crate::problem::Problem;

/// Of the problem's own. A larger test is still judged, and is not listed.
const MAX_STORED: usize = 12;
const MAX_BYTES: u64 = 4000;

/// Whose test it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TestKind {
    /// One of the statement's examples.
    Example,
    /// An example that may have been read wrongly.
    Doubtful,
    /// Another of the problem's.
    Stored,
    /// The student's: one that they wrote, or a question that they were asked.
    Own,
}

/// One test of the list.
#[derive(Clone, Debug)]
pub struct ListedTest {
    /// What tells it from the others.
    pub name: String,
    /// Whose it is.
    pub kind: TestKind,
    /// The input.
    pub input: String,
    /// The answer, or nothing.
    pub answer: String,
    /// The files of the input and of the answer, if it has two of its own.
    pub files: Option<[PathBuf; 2]>,
}

impl Problem {
    fn listed(&self) -> Vec<(TestKind, Listed<'_>)> {
        let problem = &self.package.problem;
        let kind = |test: &Test| if test.is_example { TestKind::Example } else { TestKind::Stored };
        let visible = problem.visible_tests().into_iter().map(|test| (kind(test), test));
        let mut stored: Vec<_> =
            visible.chain(problem.doubtful.iter().map(|test| (TestKind::Doubtful, test))).collect();
        stored.retain(|(_, test)| test.input.size().max(test.answer.size()) <= MAX_BYTES);
        stored.sort_by_key(|(kind, test)| (*kind == TestKind::Stored, test.name.len(), &test.name));
        let mut own: Vec<_> = problem.answered.iter().collect();
        own.sort_by_key(|own| (own.name.len(), &own.name));
        let stored = stored.into_iter().take(MAX_STORED).map(|(kind, test)| (kind, Listed::Stored(test)));
        stored.chain(own.into_iter().map(|own| (TestKind::Own, Listed::Own(own)))).collect()
    }

    /// The list.
    pub fn listed_tests(&self) -> Vec<ListedTest> {
        self.listed().into_iter().map(|(kind, test)| ListedTest::new(kind, test)).collect()
    }

    /// The runs on the list, each with its test's name. None, if the program cannot be run.
    pub fn run_listed(&self, solution: &[PathBuf], sink: &dyn Sink) -> Vec<(String, Run)> {
        let Ok(sources) = Sources::gather(solution) else { return Vec::new() };
        let events = Events::new(sink);
        let tests: Vec<Listed<'_>> = self.listed().into_iter().map(|(_, test)| test).collect();
        let check = self.usual_check(&events);
        let run = || self.judge_fairly(&sources, |sources| check.run_listed(sources, &tests)).1.listed;
        let trials = until_cancelled(&self.runner, &events, run).unwrap_or_default();
        self.listed_tests().into_iter().map(|test| test.name).zip(trials.iter().map(Run::from)).collect()
    }
}

impl ListedTest {
    fn new(kind: TestKind, test: Listed<'_>) -> Self {
        match test {
            Listed::Stored(test) => Self {
                name: test.name.clone(),
                kind,
                input: test.input.text().unwrap_or_default(),
                answer: test.answer.text().unwrap_or_default(),
                files: test.input.path().zip(test.answer.path()).map(|(input, answer)| [input.into(), answer.into()]),
            },
            Listed::Own(own) => Self {
                name: own.name.clone(),
                kind,
                input: String::from_utf8_lossy(&own.input).into_owned(),
                answer: String::from_utf8_lossy(own.answer.as_deref().unwrap_or_default()).into_owned(),
                files: Some([own.path.clone(), own.path.with_extension("ans")]),
            },
        }
    }
}
