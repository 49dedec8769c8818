//! From sources to a judgement: building the solution, and turning the evidence into a verdict.

use gabarito_runner::languages::{PYPY, PYTHON};
use gabarito_runner::{BuildOptions, Sources};

use super::evidence::{Evidence, Found};
use super::judgement::{Judgement, Note, Origin, Outcome, Tallies};
use super::settings::Check;
use crate::error::JudgeError;
use crate::events::Event;
use crate::solution::Solution;
use crate::verdict::Verdict;

impl<'a> Check<'a> {
    /// Builds the solution, and judges it by the evidence that `gather` returns.
    pub(super) fn judge(
        &self,
        sources: &Sources,
        gather: impl Fn(&Solution<'a>, &mut Judgement<'a>) -> Result<Evidence<'a>, JudgeError>,
    ) -> Judgement<'a> {
        // Judges differ in whether they define it, so the better result stands.
        let tests_online_judge = sources.tests_online_judge();
        let mut best = self.judge_build(sources, tests_online_judge, &gather);
        if *sources.language == PYTHON
            && self.problem.calibration.as_ref().is_some_and(|calibration| calibration.assumes_pypy())
            && best.outcome.verdict() == Verdict::TimeLimit
        {
            let mut faster = self.judge_build(&Sources { language: &PYPY, ..sources.clone() }, false, &gather);
            if faster.outcome.verdict() != Verdict::NotJudged && merit(&faster) > merit(&best) {
                faster.notes.push(Note::PyPy);
                return faster;
            }
        }
        if !tests_online_judge {
            return best;
        } else if best.outcome.verdict() != Verdict::Accepted {
            let undefined = self.judge_build(sources, false, &gather);
            if merit(&undefined) > merit(&best) || self.events.is_cancelled() {
                best = undefined;
            }
        }
        let is_defined = best.solution.as_ref().map(|solution| solution.program.options().online_judge);
        best.notes.extend(is_defined.filter(|_| best.outcome.verdict() == Verdict::Accepted).map(Note::OnlineJudge));
        best
    }

    fn judge_build(
        &self,
        sources: &Sources,
        online_judge: bool,
        gather: impl Fn(&Solution<'a>, &mut Judgement<'a>) -> Result<Evidence<'a>, JudgeError>,
    ) -> Judgement<'a> {
        let mut judgement = Judgement {
            outcome: Outcome::Accepted,
            solution: None,
            suspect: None,
            notes: Vec::new(),
            tallies: Tallies::default(),
            verdicts: Vec::new(),
            scores: Vec::new(),
            slowest: Default::default(),
        };
        let options = BuildOptions { online_judge, ..BuildOptions::default() };
        let built = self
            .events
            .send(Event::Compiling)
            .and_then(|()| Solution::build(self.executor, self.problem, sources, options));
        let outcome = built.and_then(|built| match built {
            Ok(solution) => {
                judgement.notes.extend(solution.left_out.iter().cloned().map(Note::LeftOut));
                let outcome = gather(&solution, &mut judgement)
                    .and_then(|evidence| self.conclude(&solution, evidence, &mut judgement.notes));
                judgement.solution = Some(solution);
                outcome
            }
            Err(output) => Ok(Outcome::DoesNotCompile(output)),
        });
        let outcome = outcome.and_then(|outcome| {
            let may_lack_driver =
                outcome.verdict().is_worse_than_layout() && self.problem.included.lacks_driver(sources.language);
            if may_lack_driver { Err(JudgeError::NoDriver(sources.language.name)) } else { Ok(outcome) }
        });
        Judgement { outcome: outcome.unwrap_or_else(Outcome::NotJudged), ..judgement }
    }

    fn conclude(
        &self,
        solution: &Solution<'_>,
        evidence: Evidence<'_>,
        notes: &mut Vec<Note>,
    ) -> Result<Outcome, JudgeError> {
        let Evidence { failure, mut layout, adds_final_blank_line, hidden } = evidence;
        let is_error = |found: &mut Found<'_>| {
            found.trial.verdict == Verdict::PresentationError && !hidden.is_some_and(Verdict::is_worse_than_layout)
        };
        let failure = failure.or_else(|| layout.take_if(is_error));
        notes.extend(layout.map(|found| Note::Layout(Box::new(found.trial), found.origin)));
        notes.extend(adds_final_blank_line.then_some(Note::FinalBlankLine));
        let Some(found) = failure else { return Ok(hidden.map_or(Outcome::Accepted, Outcome::FailedHidden)) };
        solution.rule_out_toolchain(&found.trial)?;
        found.rule_out_test(self.problem)?;
        if let Origin::Generated(_) = found.origin {
            self.problem.check_format()?;
            if self.problem.check_reference().is_ok() {
                self.problem.audit_reference(&found.trial.input)?;
            }
        }
        Ok(Outcome::Failed(Box::new(self.reduce(solution, found)?)))
    }
}

/// Higher for the judgement that is kinder to the solution.
fn merit(judgement: &Judgement<'_>) -> impl Ord + use<> {
    let verdict = judgement.outcome.verdict();
    let passed = judgement.verdicts.iter().filter(|verdict| !verdict.is_worse_than_layout()).count();
    (
        verdict == Verdict::Accepted,
        verdict == Verdict::NotJudged,
        passed,
        !verdict.is_worse_than_layout(),
        verdict != Verdict::CompileError,
        judgement.tallies.runs,
    )
}
