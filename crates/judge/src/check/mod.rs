//! The search for a failing input.

mod evidence;
mod grade;
mod reduce;
mod report;

use std::time::Duration;

use gabarito_format::Slot;
use gabarito_runner::{Runner, Sources};

use evidence::{Evidence, Found};
pub use report::{Failure, Note, Origin, Progress, Report, Shrinking};

use crate::{Blob, Contestant, Fault, Problem, Role, Test, Verdict, cause, habits, parallel};

/// How to check solutions of one problem.
pub struct Check<'a> {
    /// Builds and runs the programs.
    pub runner: &'a Runner,
    /// The problem.
    pub problem: &'a Problem,
    /// Decides the generated inputs.
    pub seed: u64,
    /// How many inputs to generate, if not the usual number.
    pub runs: Option<usize>,
    /// The most time to spend shrinking.
    pub shrink_time: Duration,
    /// Told what is going on, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// An input to try.
#[derive(Clone, Copy)]
enum Case<'a> {
    Stored(&'a Test),
    Generated(Slot),
}

impl<'a> Check<'a> {
    /// Tries the examples, the stored tests and generated inputs, and shrinks the first failure.
    pub fn search(&self, sources: &Sources) -> Report {
        self.with_contestant(sources, |contestant, report| {
            let evidence = self.run_cases(contestant, report)?;
            if evidence.grave.is_none() {
                self.run_edges(contestant, report)?;
            }
            self.conclude(contestant, evidence, self.shrink_time, report)
        })
    }

    /// Tries one input, without shrinking it. What an editor did to its line ends is undone.
    pub fn one_input(&self, sources: &Sources, input: &Blob) -> Report {
        self.with_contestant(sources, |contestant, report| {
            let problem = self.problem;
            let mut input = input.text()?;
            let mut rejection = problem.rules.rejection(&input)?;
            if rejection.is_some() && input.last().is_some_and(|&last| last != b'\n') {
                input.push(b'\n');
                rejection = problem.rules.rejection(&input)?;
            }
            let input = input.as_slice();
            let stored = problem.tests.iter().find(|test| {
                test.input.size() >= input.len() as u64 && test.input.text().is_ok_and(|text| text == input)
            });
            let expected = match (stored, &rejection) {
                (Some(test), _) => test.answer.text()?,
                (None, None) => problem.answer(input)?,
                (None, Some(rejection)) => {
                    let answer = (!problem.edges.is_empty()).then(|| problem.answer(input).ok()).flatten();
                    answer.ok_or_else(|| Fault::InvalidInput(Role::Solution, rejection.clone()))?
                }
            };
            let rules = stored.map_or(&problem.rules, |test| problem.rules_of(test));
            let trial = contestant.judge(input, &expected, &rules.comparison)?;
            report.runs = 1;
            let mut evidence = Evidence::default();
            match rejection.filter(|_| stored.is_none()) {
                Some(rejection) => report.notes.push(Note::GivenInputIsEdge(rejection, Box::new(trial))),
                None => {
                    evidence.add(problem, Found { trial, origin: Origin::Given, rules });
                }
            }
            self.conclude(contestant, evidence, Duration::ZERO, report)
        })
    }

    pub(crate) fn with_contestant(
        &self,
        sources: &Sources,
        judge: impl FnOnce(&Contestant<'_>, &mut Report) -> Result<(), Fault>,
    ) -> Report {
        let mut report = Report::new();
        report.notes.extend(habits::find(sources, &self.problem.flagged_calls).into_iter().map(Note::Habit));
        (self.progress)(Progress::Compiling);
        let sources = &self.problem.included.added_to(sources);
        let judged = Contestant::build(self.runner, self.problem, sources).and_then(|built| match built {
            Ok(contestant) => {
                report.notes.extend(contestant.left_out.iter().cloned().map(Note::LeftOut));
                judge(&contestant, &mut report)
            }
            Err(complaint) => {
                (report.verdict, report.complaint) = (Verdict::CompileError, Some(complaint));
                Ok(())
            }
        });
        if let Err(fault) = judged {
            (report.verdict, report.fault) = (Verdict::NotJudged, Some(fault));
        }
        report.notes.extend(
            Some(gabarito_runner::missing_guards()).filter(|missing| !missing.is_empty()).map(Note::MissingGuards),
        );
        report
    }

    fn run_cases(&self, contestant: &Contestant<'_>, report: &mut Report) -> Result<Evidence<'a>, Fault> {
        let problem = self.problem;
        let tests = problem.tests_in_order();
        let mut generator = problem.generator.as_ref();
        if let Some(Err(fault)) = generator.map(|_| problem.check_reference()) {
            if tests.is_empty() {
                return Err(fault);
            }
            report.notes.push(Note::NothingGenerated(fault));
            generator = None;
        }
        let usual = generator.map_or(0, |generator| generator.usual_runs(contestant.program.language().is_slow));
        let generated = generator.and(self.runs).unwrap_or(usual);
        let examples = tests.iter().filter(|test| test.is_example).count();
        report.tallies = [(0, examples), (0, tests.len() - examples), (0, generated), (0, 0)];
        let total = tests.len().saturating_add(generated);
        if total == 0 {
            return Err(Fault::NothingToRun);
        }
        let case = |index: usize| match tests.get(index) {
            Some(test) => Case::Stored(test),
            None => Case::Generated(Slot { seed: self.seed, index: index - tests.len(), count: usual.min(generated) }),
        };

        let mut evidence = Evidence::default();
        // In batches, so that a long search holds few outputs.
        const BATCH: usize = 512;
        while report.runs < total && evidence.grave.is_none() {
            let first = report.runs;
            let try_case = |offset: usize| {
                (self.progress)(Progress::Testing(first + offset + 1, total));
                self.try_case(contestant, case(first + offset))
            };
            let ends = |tried: &Result<Option<Found<'_>>, Fault>| {
                tried.as_ref().map_or(true, |found| found.as_ref().is_some_and(|found| found.trial.verdict.is_grave()))
            };
            for tried in parallel::until(BATCH.min(total - first), try_case, ends) {
                match tried {
                    Ok(None) => {}
                    Ok(Some(mut found)) => {
                        found.trial = contestant.confirmed(found.trial, &found.rules.comparison)?;
                        evidence.add(problem, found);
                    }
                    Err(ref fault @ Fault::Program { ref input, .. })
                        if report.runs > tests.len() && fault.is_slow_reference() =>
                    {
                        report.notes.push(Note::SlowReference(input.len()));
                        return Ok(evidence);
                    }
                    Err(fault) => return Err(fault),
                }
                let stage = usize::from(report.runs >= examples) + usize::from(report.runs >= tests.len());
                report.tallies[stage].0 += usize::from(evidence.grave.is_none());
                report.runs += 1;
            }
        }
        Ok(evidence)
    }

    /// The run on one case, unless it was perfect. A time limit is not yet confirmed.
    fn try_case(&self, contestant: &Contestant<'_>, case: Case<'a>) -> Result<Option<Found<'a>>, Fault> {
        let problem = self.problem;
        let (input, expected, origin, rules) = match case {
            Case::Stored(test) => (test.input.text()?, test.answer.text()?, Origin::of(test), problem.rules_of(test)),
            Case::Generated(slot) => {
                let input = problem.generate(slot)?;
                let expected = problem.answer(&input).map_err(|fault| match problem.rules.rejection(&input) {
                    Ok(Some(rejection)) => Fault::InvalidInput(Role::Generator, rejection),
                    _ => fault,
                })?;
                (input, expected, Origin::Generated(slot.index + 1), &problem.rules)
            }
        };
        let trial = contestant.attempt(&input, &expected, &rules.comparison, contestant.time_limit(), false)?;
        let is_perfect = trial.verdict == Verdict::Accepted && !trial.likeness.is_blemished(problem.layout);
        if !is_perfect
            && matches!(case, Case::Generated(_))
            && let Some(rejection) = rules.rejection(&input)?
        {
            return Err(Fault::InvalidInput(Role::Generator, rejection));
        }
        Ok((!is_perfect).then_some(Found { trial, origin, rules }))
    }

    fn run_edges(&self, contestant: &Contestant<'_>, report: &mut Report) -> Result<(), Fault> {
        let problem = self.problem;
        let verdicts = parallel::map(&problem.edges, |edge| {
            let input = (edge.input)();
            contestant.judge(&input, &problem.answer(&input)?, &problem.rules.comparison).map(|trial| trial.verdict)
        });
        report.tallies[3].1 = verdicts.len();
        for (edge, verdict) in problem.edges.iter().zip(verdicts) {
            report.runs += 1;
            match verdict? {
                verdict if verdict.is_grave() => report.notes.push(Note::Edge(edge.label.clone(), verdict)),
                _ => report.tallies[3].0 += 1,
            }
        }
        Ok(())
    }

    /// Turns the evidence into a verdict, a shrunk failure and notes.
    fn conclude(
        &self,
        contestant: &Contestant<'_>,
        evidence: Evidence<'_>,
        shrink_time: Duration,
        report: &mut Report,
    ) -> Result<(), Fault> {
        let Evidence { grave, mut layout, adds_final_blank_line } = evidence;
        let failing = grave.or_else(|| layout.take_if(|found| found.trial.verdict == Verdict::PresentationError));
        report.notes.extend(
            layout.map(|found| Note::Layout(cause::of_layout(&found.trial.expected, &found.trial.execution.stdout))),
        );
        report.notes.extend(adds_final_blank_line.then_some(Note::FinalBlankLine));
        if let Some(found) = failing {
            contestant.vouch_for_machine(&found.trial)?;
            found.vouch_for_test(self.problem)?;
            report.verdict = found.trial.verdict;
            report.failure = Some(self.explain(contestant, found, shrink_time)?);
        }
        Ok(())
    }
}

impl Origin {
    pub(crate) fn of(test: &Test) -> Self {
        if test.is_example { Self::Example(test.name.clone()) } else { Self::Test(test.name.clone()) }
    }
}
