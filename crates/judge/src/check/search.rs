//! The search for a failing input.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::OnceLock;

use gabarito_format::{InputId, Trend};
use gabarito_runner::Sources;
use rayon::prelude::*;

use super::deadline::{Deadline, SEARCH_TIME};
use super::evidence::{Evidence, Found};
use super::judgement::{Judgement, Note, Origin, Outcome, Tallies};
use super::settings::Check;
use super::warm::{self, Answers};
use crate::error::{JudgeError, Role};
use crate::events::Event;
use crate::expected::{AnswerSource, Expected};
use crate::kind::Running;
use crate::parallel;
use crate::solution::{MAX_WARM_INPUT_BYTES, Solution};
use crate::test::Test;

/// Inputs are tried this many at a time, so that a long search holds few outputs.
const BATCH: usize = 512;
/// At least this many inputs run the ordinary way before any runs warm.
const COLD_RUNS: usize = 8;

/// An input to try.
#[derive(Clone, Copy)]
enum Case<'a> {
    Stored(&'a Test),
    /// With the order of its values, if it is one of the largest that have one.
    Generated(InputId, Option<Trend>),
}

/// The inputs of a search, in their order.
struct Plan<'a> {
    tests: Vec<&'a Test>,
    seed: u64,
    /// How many generated inputs there are before the orderly ones.
    ordinary: usize,
    /// Over how many of those they grow to the largest.
    growth: usize,
    orderly: &'static [Trend],
    /// Whether even the largest generated input may run warm.
    is_all_small: OnceLock<bool>,
}

impl<'a> Plan<'a> {
    fn len(&self) -> usize {
        self.tests.len().saturating_add(self.ordinary).saturating_add(self.orderly.len())
    }

    fn case(&self, index: usize) -> Case<'a> {
        if let Some(test) = self.tests.get(index) {
            return Case::Stored(test);
        }
        let id = InputId { seed: self.seed, index: index - self.tests.len(), count: self.growth };
        Case::Generated(id, id.index.checked_sub(self.ordinary).map(|nth| self.orderly[nth]))
    }

    /// The generated inputs between the smallest and the largest, which a search that is late does without.
    fn middle(&self) -> Range<usize> {
        self.tests.len() + 1..self.tests.len().saturating_add(self.ordinary.saturating_sub(1))
    }

    /// The inputs to try together from `first` on, and whether they may run warm.
    fn batch(&self, first: usize) -> (Range<usize>, bool) {
        let cold = self.tests.len().max(COLD_RUNS);
        // Batches grow, since most wrong solutions fail early.
        let end = first + BATCH.min(8 * first).max(COLD_RUNS);
        let end = if first < cold { end.min(cold) } else { end };
        (first..end.min(self.len()), first >= cold)
    }
}

impl Tallies {
    fn count(&mut self, case: Case<'_>, has_passed: bool) {
        let tally = match case {
            Case::Stored(test) if test.is_example => &mut self.examples,
            Case::Stored(_) => &mut self.tests,
            Case::Generated(..) => &mut self.generated,
        };
        tally.passed += usize::from(has_passed);
        self.runs += 1;
    }
}

impl<'a> Check<'a> {
    /// Tries the examples, the stored tests and generated inputs, and shrinks the first failure.
    pub fn search(&self, sources: &Sources) -> Judgement<'a> {
        let patience = (self.runs.is_none() && self.is_awaited).then_some(SEARCH_TIME);
        let deadline = RefCell::new(Deadline::after(None));
        let mut judgement = self.judge(sources, |solution, judgement| {
            // Compiling takes none of the time, and a second build of the program gets all of it again.
            deadline.replace(Deadline::after(patience));
            let evidence = self.run_cases(solution, judgement, &deadline.borrow())?;
            if evidence.failure.is_none() {
                self.try_doubtful(solution, &Vec::from_iter(&self.problem.doubtful), judgement)?;
                if self.is_awaited && judgement.suspect.is_none() && self.problem.check_reference().is_err() {
                    self.try_answered(solution, &self.problem.answered, judgement)?;
                }
                self.run_edges(solution, judgement)?;
                judgement.notes.extend(self.problem.check_format().err().map(Note::DoubtfulFormat));
            }
            judgement.notes.extend(self.notes_on_problem(&evidence));
            Ok(evidence)
        });
        if let Err(error) = self.look_further(&mut judgement, &deadline.borrow()) {
            judgement.outcome = Outcome::NotJudged(error);
        }
        judgement
    }

    /// What is unusual in how the problem's tests were read or run.
    fn notes_on_problem(&self, evidence: &Evidence) -> Vec<Note> {
        let mut notes = Vec::new();
        let tests = match &evidence.failure {
            Some(found) => found.test.as_slice(),
            None => &self.problem.tests,
        };
        let is_assumed = |test: &&Test| matches!(test.legacy(), Ok(Some(legacy)) if legacy.is_assumed);
        notes.extend(tests.iter().find(is_assumed).map(|test| Note::AssumedEncoding(test.name.clone())));
        if let Running::Files { input, output } = &self.problem.running {
            notes.push(Note::UsesFiles(input.clone(), output.clone()));
        }
        notes
    }

    fn plan(&self, solution: &Solution<'_>, notes: &mut Vec<Note>) -> Result<Plan<'a>, JudgeError> {
        let problem = self.problem;
        let plan = Plan {
            tests: problem.tests_in_order(),
            seed: self.seed,
            ordinary: 0,
            growth: 0,
            orderly: &[],
            is_all_small: OnceLock::new(),
        };
        let Some(generator) = &problem.generator else { return Ok(plan) };
        match problem.check_reference() {
            Ok(()) => {}
            // With none at all, the inputs are tried later, for what needs no answer.
            Err(JudgeError::NoReference) => return Ok(plan),
            Err(error) if !problem.has_tests() => return Err(error),
            Err(error) => {
                notes.push(Note::NothingGenerated(error));
                return Ok(plan);
            }
        }
        let usual = generator.usual_runs(solution.program.language().starts_slowly);
        let ordinary = self.runs.unwrap_or(usual);
        let orderly: &[Trend] = if self.runs.is_none() && problem.format.is_some() { &Trend::ALL } else { &[] };
        Ok(Plan { ordinary, growth: usual.min(ordinary), orderly, ..plan })
    }

    fn run_cases(
        &self,
        solution: &Solution<'_>,
        judgement: &mut Judgement<'_>,
        deadline: &Deadline,
    ) -> Result<Evidence, JudgeError> {
        let problem = self.problem;
        let Judgement { notes, tallies, .. } = judgement;
        let plan = self.plan(solution, notes)?;
        tallies.examples.total = plan.tests.iter().filter(|test| test.is_example).count();
        tallies.tests.total = plan.tests.len() - tallies.examples.total;
        tallies.generated.total = plan.len() - plan.tests.len();
        let makes_inputs = self.runs != Some(0) && (problem.generator.is_some() || problem.draft.is_some());
        if plan.len() == 0 && !problem.has_tests() && !makes_inputs {
            return Err(JudgeError::NothingToRun);
        }
        let mut evidence = Evidence::default();
        let mut next = 0;
        while next < plan.len() && evidence.failure.is_none() {
            let middle = plan.middle();
            if middle.contains(&next) && deadline.cuts() {
                tallies.generated.total -= middle.end - next;
                notes.push(Note::SearchCutShort(SEARCH_TIME, plan.ordinary));
                next = middle.end;
            }
            for tried in self.try_batch(solution, &plan, next, deadline) {
                let case = plan.case(next);
                next += 1;
                let last_note = match tried {
                    Ok(found) => {
                        if let Some(found) = found {
                            evidence.add(problem, self.confirmed(solution, found)?);
                        }
                        tallies.count(case, evidence.failure.is_none());
                        continue;
                    }
                    Err(ref error @ JudgeError::Program { ref input, .. })
                        if tallies.runs > 0 && error.is_slow_reference() =>
                    {
                        Note::SlowReference(input.len())
                    }
                    Err(error @ JudgeError::UnusableAnswer) if !plan.tests.is_empty() => Note::NothingGenerated(error),
                    Err(error) => return Err(error),
                };
                notes.push(last_note);
                tallies.generated.total = tallies.generated.passed;
                return Ok(evidence);
            }
        }
        Ok(evidence)
    }

    /// The runs from the input `first` on, up to the first that may end the search. A perfect one is `None`.
    fn try_batch(
        &self,
        solution: &Solution<'_>,
        plan: &Plan<'a>,
        first: usize,
        deadline: &Deadline,
    ) -> Vec<Result<Option<Found>, JudgeError>> {
        let (batch, may_run_warm) = plan.batch(first);
        let mut passed = Vec::new();
        if may_run_warm {
            let inputs: Vec<_> = batch.clone().into_par_iter().map(|index| self.small_input(plan, index)).collect();
            passed = warm::passes(solution, &inputs, Answers::OfReference, &self.problem.rules);
        }
        let try_case = |offset: usize| {
            self.events.send(Event::Testing { number: first + offset + 1, total: plan.len() })?;
            if passed.get(offset) == Some(&true) {
                Ok(None)
            } else {
                self.try_case(solution, plan.case(first + offset))
            }
        };
        let may_end_search = |tried: &Result<Option<Found>, JudgeError>| match tried {
            Ok(Some(found)) => found.trial.verdict.is_worse_than_layout(),
            Ok(None) => false,
            Err(_) => true,
        };
        // A batch that is late ends early, and the caller chooses where to go on.
        let is_late = |offset: usize| offset > 0 && plan.middle().contains(&(first + offset)) && deadline.has_passed();
        let in_time = |offset: usize| (!is_late(offset)).then(|| try_case(offset));
        let tried = parallel::until(batch.len(), in_time, |tried| tried.as_ref().is_none_or(may_end_search));
        tried.into_iter().flatten().collect()
    }

    fn confirmed(&self, solution: &Solution<'_>, found: Found) -> Result<Found, JudgeError> {
        let trial = match &found.test {
            Some(test) => solution.confirmed_on_test(found.trial, test, self.events)?,
            None => solution.confirmed(found.trial, &found.rules, self.events)?,
        };
        Ok(Found { trial, ..found })
    }

    /// A generated input, unless it is likely to be large.
    fn small_input(&self, plan: &Plan<'a>, index: usize) -> Option<Vec<u8>> {
        let if_small = |id| self.problem.generate(id).ok().filter(|input| input.len() <= MAX_WARM_INPUT_BYTES);
        let largest = InputId { seed: plan.seed, index: plan.growth.saturating_sub(1), count: plan.growth };
        match plan.case(index) {
            // A large one would be made here only to be made again for its ordinary run.
            Case::Generated(id, None)
                if id.progress() < 0.9 || *plan.is_all_small.get_or_init(|| if_small(largest).is_some()) =>
            {
                if_small(id)
            }
            _ => None,
        }
    }

    /// The run on one case, unless it was perfect. A time limit is not yet confirmed.
    fn try_case(&self, solution: &Solution<'_>, case: Case<'a>) -> Result<Option<Found>, JudgeError> {
        let problem = self.problem;
        let found = match case {
            Case::Stored(test) => Found::on_test(solution.attempt_test(test, solution.usual_timing())?, test, problem),
            Case::Generated(id, trend) => {
                let orderly = trend.and_then(|trend| problem.generator.as_ref()?.generate_orderly(self.seed, trend));
                let input = orderly.map_or_else(|| problem.generate(id), Ok)?;
                let expected = problem
                    .expected_if_known(&input, &problem.rules.comparison)
                    .map_err(|error| self.blame(&input, error))?;
                let trial = solution.attempt(&input, &expected, &problem.rules, solution.usual_timing())?;
                Found::new(trial, Origin::Generated(id.index + 1), &problem.rules)
            }
        };
        solution.remember(&found.trial);
        if found.trial.is_perfect(problem.layout) {
            return Ok(None);
        }
        if let Case::Generated(..) = case
            && let Some(rejection) = found.rules.rejection(&found.trial.input)?
        {
            return Err(JudgeError::InvalidInput(Role::Generator, rejection));
        }
        Ok(Some(found))
    }

    /// What is really at fault, when the reference fails on a generated input.
    fn blame(&self, input: &[u8], error: JudgeError) -> JudgeError {
        match self.problem.rules.rejection(input) {
            Ok(Some(rejection)) => JudgeError::InvalidInput(Role::Generator, rejection),
            _ if error.is_slow_reference() => error,
            _ => self.problem.check_format().err().unwrap_or(error),
        }
    }

    fn run_edges(&self, solution: &Solution<'_>, judgement: &mut Judgement<'_>) -> Result<(), JudgeError> {
        let (problem, Judgement { notes, tallies, .. }) = (self.problem, judgement);
        let judge = |input: Vec<u8>| {
            let expected = Expected::Known(problem.answer(&input)?, AnswerSource::Reference);
            solution.judge(&input, &expected, &problem.rules, self.events)
        };
        let trials: Vec<_> = problem.edges.par_iter().map(|edge| judge((edge.input)())).collect();
        for (edge, trial) in problem.edges.iter().zip(trials) {
            match trial {
                // An edge input decides nothing, so it cannot leave a solution unjudged either.
                Err(JudgeError::ShellLimit(_)) => continue,
                Err(error) => return Err(error),
                Ok(trial) if trial.verdict.is_worse_than_layout() => {
                    notes.push(Note::Edge(edge.label.clone(), trial.verdict))
                }
                Ok(_) => tallies.edges.passed += 1,
            }
            tallies.edges.total += 1;
            tallies.runs += 1;
        }
        Ok(())
    }
}
