//! Grading a list of exercises, one exercise at a time.

use std::ops::ControlFlow;
use std::path::Path;

use gabarito_judge::{Events, Sink, Suite, Verdict};
use gabarito_message::Message;
use rayon::prelude::*;

use super::class::{Class, Entrant, GradeOptions, read_class, require_sandbox};
use super::matching::Work;
use super::stored::RESULTS_FOLDER;
use crate::error::Error;
use crate::list::List;
use crate::problem::{Options, Problem};

/// A program with no telling name is tried on this many of an exercise's tests.
const TELLING_TESTS: usize = 3;

/// One student's marks on a list.
#[derive(Clone, Debug)]
pub struct Total {
    /// Unique in the class.
    pub student: String,
    /// Moodle's number for them, or nothing.
    pub id: String,
    /// One for each exercise.
    pub parts: Vec<Part>,
    /// How files were matched, where their names did not tell.
    pub notes: Vec<Message>,
}

/// What became of one exercise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// It was not handed in, and counts 0.
    Missing,
    /// It has no mark.
    NotJudged,
    /// This share of a full mark.
    Graded(f64),
}

impl Part {
    /// From 0 to 1.
    pub fn share(self) -> Option<f64> {
        match self {
            Self::Missing => Some(0.0),
            Self::NotJudged => None,
            Self::Graded(share) => Some(share),
        }
    }
}

impl Total {
    /// The mean of the exercises', unless one has none.
    pub fn share(&self) -> Option<f64> {
        Some(self.parts.iter().map(|part| part.share()).sum::<Option<f64>>()? / self.parts.len() as f64)
    }
}

impl List {
    /// Grades each exercise, and gives its name, its problem and its class to `on_graded` before it starts the next.
    /// Each keeps its results in a folder of its name, inside the output folder.
    pub fn grade<E: From<Error>>(
        &self,
        class: &Path,
        (judging, options): (&Options, &GradeOptions),
        sink: &dyn Sink,
        mut on_graded: impl FnMut(&str, &Problem, &Class) -> Result<(), E>,
    ) -> Result<Vec<Total>, E> {
        let mut works = self.matched_works(class, judging, options, sink)?;
        let mut parts = vec![vec![Part::Missing; self.exercises.len()]; works.len()];
        for (index, name) in self.exercises.iter().enumerate() {
            let problem = Problem::open(&self.path.join(name), judging.clone(), sink)?;
            let entrant = |(at, work): (usize, &mut Work)| {
                Some((
                    at,
                    Entrant { program: work.programs[index].take()?, name: work.name.clone(), id: work.id.clone() },
                ))
            };
            let (students, entrants): (Vec<usize>, Vec<Entrant>) =
                works.iter_mut().enumerate().filter_map(entrant).unzip();
            let own = GradeOptions { out: options.out.join(name), ..options.clone() };
            let graded = problem.grade_entrants(|_| Ok(entrants), class, &own, sink)?;
            for (student, grade) in students.into_iter().zip(&graded.grades) {
                parts[student][index] = grade.share().map_or(Part::NotJudged, Part::Graded);
            }
            on_graded(name, &problem, &graded)?;
        }
        let total =
            |(work, parts): (Work, Vec<Part>)| Total { student: work.name, id: work.id, parts, notes: work.notes };
        Ok(works.into_iter().zip(parts).map(total).collect())
    }

    /// It opens every problem, so that a fault in the last stops the run before the first is graded.
    fn matched_works(
        &self,
        class: &Path,
        judging: &Options,
        options: &GradeOptions,
        sink: &dyn Sink,
    ) -> Result<Vec<Work>, Error> {
        require_sandbox(options)?;
        let students = read_class(class, &options.out, &Events::new(sink))?;
        let mut works: Vec<Work> = students.par_iter().map(|student| Work::of(student, &self.exercises)).collect();
        let silence = |_| ControlFlow::Continue(());
        for (index, name) in self.exercises.iter().enumerate() {
            let problem = Problem::open(&self.path.join(name), judging.clone(), &silence)?;
            let events = Events::new(&silence);
            let check = problem.usual_check(&events);
            let suite = Suite::of(check.problem.tests_in_order().into_iter().take(TELLING_TESTS).cloned().collect());
            let worth_trying = works.par_iter_mut().filter(|_| !suite.tests.is_empty()).flat_map_iter(|work| {
                let is_lacking = work.programs[index].is_none();
                work.candidates.iter_mut().filter(move |program| is_lacking || program.named_for == Some(index))
            });
            worth_trying.for_each(|program| {
                let judged = program
                    .sources
                    .as_ref()
                    .map(|sources| problem.judge_fairly(sources, |own| check.grade(own, &suite)).1);
                if judged.is_some_and(|judged| {
                    matches!(judged.outcome.verdict(), Verdict::Accepted | Verdict::PresentationError)
                }) {
                    program.passes.push(index);
                }
            });
        }
        works.iter_mut().for_each(|work| work.settle(&self.exercises));
        // So that the output folder is not taken for a student's, if it is inside the class's.
        std::fs::create_dir_all(options.out.join(RESULTS_FOLDER)).map_err(|error| Error::at(&options.out, &error))?;
        Ok(works)
    }
}
