//! The small inputs that mutants are held against. None is a hidden test, since what is learnt may reach a student.

use std::collections::HashMap;
use std::sync::Mutex;

use gabarito_judge::compare::words;
use gabarito_judge::{AnswerSource, Expected, Rules, Test};

use crate::evidence::case::Case;
use crate::evidence::inputs::{sample_tests, unanswered_inputs};
use crate::evidence::mutants::Mutants;
use crate::evidence::mutants::batch::{self, Job, Run};

/// On an input that takes the program itself more steps than this, no mutant is tried.
const MAX_STEPS: u64 = 400_000;
/// Any mutant may take this many, and more where the program or the answer is long. Past that it is taken to be endless.
const MIN_STEPS: u64 = 4000;

pub(super) struct Exam {
    pub input: Vec<u8>,
    pub expected: Expected,
    rules: Rules,
    pub max_steps: u64,
    /// How the program does with no change.
    pub original: Grade,
}

/// How one run did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Crashed,
    Unfinished,
    /// With this many words right, each in its place.
    Wrong(usize),
    Passed,
}

pub(crate) struct Exams<'c, 'a> {
    case: &'c Case<'a>,
    pub(super) mutants: &'c Mutants<'a>,
    /// The failing input first.
    pub(super) all: Vec<Exam>,
    /// Most mutants print what another did, and a checker may be a program.
    graded: Mutex<HashMap<(usize, Run), Grade>>,
}

impl Exam {
    /// Whether a mutant that fails it is surely not right. An input with no answer, or with an opinion's, is only a guess.
    pub fn is_sure(&self) -> bool {
        self.expected.source().is_some_and(|source| source != AnswerSource::Opinion)
    }
}

impl<'c, 'a> Exams<'c, 'a> {
    /// `None` if the program with no change does not fail here as it really did.
    pub fn new(case: &'c Case<'a>, mutants: &'c Mutants<'a>) -> Option<Self> {
        let check = case.subject.check;
        let exam = |input, expected, rules: &Rules| Exam {
            input,
            expected,
            rules: rules.clone(),
            max_steps: MAX_STEPS,
            original: Grade::Crashed,
        };
        let of_test = |test: &Test| {
            Some(exam(test.input.text().ok()?.into(), test.expected().ok()?, check.problem.rules_of(test)))
        };
        let mut all = vec![exam(case.trial.input.clone(), case.trial.expected.clone(), &case.rules)];
        all.extend(sample_tests(check, false).iter().filter_map(of_test));
        all.extend(unanswered_inputs(check).into_iter().map(|(input, expected)| exam(input, expected, &case.rules)));
        let mut seen = std::collections::HashSet::new();
        all.retain(|exam| seen.insert(exam.input.clone()));
        let mut exams = Self { case, mutants, all, graded: Mutex::default() };
        exams.take_with_no_change();
        let first = exams.all.first()?;
        (first.input == case.trial.input && first.original != Grade::Passed).then_some(exams)
    }

    fn take_with_no_change(&mut self) {
        let results = self.take(&Vec::from_iter((0..self.all.len()).map(|exam| (&[][..], exam))));
        let finished = results.iter().filter(|(grade, _)| *grade != Grade::Unfinished);
        let most_steps = finished.map(|(_, steps)| *steps).max().unwrap_or_default();
        for (exam, (grade, steps)) in self.all.iter_mut().zip(results) {
            exam.original = grade;
            // A run that is cut short by its fault tells little of how long a right one is.
            let usual = if grade == Grade::Passed { steps } else { (steps % MAX_STEPS).max(most_steps.min(MIN_STEPS)) };
            exam.max_steps = MIN_STEPS + 5 * usual + 20 * exam.expected.text().len() as u64;
        }
        // Too few steps to finish is no failure, unless time is what the solution lacks.
        let may_be_endless = self.case.ended_badly() || self.case.trial.exception.is_some();
        self.all.retain(|exam| match exam.original {
            Grade::Unfinished => may_be_endless && exam.is_sure(),
            Grade::Crashed => exam.is_sure(),
            _ => true,
        });
    }

    /// Runs each set of mutants on the exam of that number. Gives the grades, and the steps taken.
    pub(super) fn take(&self, sittings: &[(&[usize], usize)]) -> Vec<(Grade, u64)> {
        let job = |&(mutants, number): &(_, usize)| {
            let Exam { input, max_steps, expected, .. } = &self.all[number];
            Job { mutants, input, max_steps: *max_steps, max_bytes: 4096 + 2 * expected.text().len() }
        };
        let jobs: Vec<Job<'_>> = sittings.iter().map(job).collect();
        let runs = batch::run(self.case.subject, &self.mutants.program, &jobs);
        let mut graded = self.graded.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let result = |((run, steps), (job, (_, exam))): ((Run, u64), (&Job<'_>, &(_, usize)))| {
            let steps = if run == Run::OutOfSteps { job.max_steps } else { steps };
            (*graded.entry((*exam, run)).or_insert_with_key(|(_, run)| self.grade(&self.all[*exam], run)), steps)
        };
        runs.into_iter().zip(jobs.iter().zip(sittings)).map(result).collect()
    }

    fn grade(&self, exam: &Exam, run: &Run) -> Grade {
        let Some(execution) = run.execution().filter(|_| !self.case.subject.must_stop()) else {
            return if *run == Run::OutOfSteps { Grade::Unfinished } else { Grade::Crashed };
        };
        let right_words = words(&execution.stdout).zip(words(exam.expected.text())).filter(|(a, b)| a == b).count();
        if self.case.passes(&exam.input, &exam.expected, &exam.rules, execution) {
            Grade::Passed
        } else {
            Grade::Wrong(right_words)
        }
    }

    /// How many have sure answers.
    pub fn count(&self) -> usize {
        self.all.iter().filter(|exam| exam.is_sure()).count()
    }

    /// How many different answers there are. "Yes" or "no" is easy to hit by chance.
    pub fn different_answers(&self) -> usize {
        let answers = self.all.iter().filter_map(|exam| exam.expected.known()).map(<[u8]>::trim_ascii);
        answers.collect::<std::collections::HashSet<_>>().len()
    }
}
