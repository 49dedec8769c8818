//! From sources to a judgement: building the solution, and turning the evidence into a verdict.

use gabarito_runner::languages::{PYPY, PYTHON};
use gabarito_runner::{BuildOptions, Sources};

use super::evidence::{Evidence, Found};
use super::judgement::{Judgement, Note, Origin, Outcome};
use super::settings::Check;
use crate::error::JudgeError;
use crate::events::Event;
use crate::proof::{Proof, proof};
use crate::solution::Solution;
use crate::verdict::Verdict;

impl<'a> Check<'a> {
    /// Builds the solution, and judges it by the evidence that `gather` returns.
    pub(super) fn judge(
        &self,
        sources: &Sources,
        gather: impl Fn(&Solution<'a>, &mut Judgement<'a>) -> Result<Evidence, JudgeError>,
    ) -> Judgement<'a> {
        // Judges differ in whether they define it, so the better result stands.
        let tests_online_judge = sources.tests_online_judge();
        let mut best = self.judge_build(sources, tests_online_judge, &gather);
        if *sources.language == PYTHON && self.problem.assumes_pypy() && best.ran_out_of_time() {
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
        gather: impl Fn(&Solution<'a>, &mut Judgement<'a>) -> Result<Evidence, JudgeError>,
    ) -> Judgement<'a> {
        let mut judgement = Judgement::default();
        let options = BuildOptions { online_judge, ..BuildOptions::default() };
        let built = self
            .events
            .send(Event::Compiling)
            .and_then(|()| Solution::build(self.executor, self.problem, sources, options));
        let concluded = built.and_then(|built| match built {
            Ok(solution) => {
                judgement.notes.extend(solution.left_out.iter().cloned().map(Note::LeftOut));
                let concluded = gather(&solution, &mut judgement)
                    .and_then(|evidence| self.conclude(&solution, evidence, &mut judgement));
                judgement.solution = Some(solution);
                concluded
            }
            Err(output) => {
                judgement.outcome = Outcome::DoesNotCompile(output);
                Ok(())
            }
        });
        let has_failed = judgement.outcome.verdict().is_worse_than_layout();
        if let Err(error) = concluded {
            judgement.outcome = Outcome::NotJudged(error);
        } else if has_failed && self.problem.included.lacks_driver(sources.language) {
            judgement.outcome = Outcome::NotJudged(JudgeError::NoDriver(sources.language.name));
        }
        judgement
    }

    fn conclude(
        &self,
        solution: &Solution<'_>,
        evidence: Evidence,
        judgement: &mut Judgement<'a>,
    ) -> Result<(), JudgeError> {
        let Evidence { failure, mut layout, adds_final_blank_line, hidden } = evidence;
        let is_error = |found: &mut Found| {
            found.trial.verdict == Verdict::PresentationError && !hidden.is_some_and(Verdict::is_worse_than_layout)
        };
        let failure = failure.or_else(|| layout.take_if(is_error));
        judgement.notes.extend(layout.map(|found| Note::Layout(Box::new(found.trial), found.origin)));
        judgement.notes.extend(adds_final_blank_line.then_some(Note::FinalBlankLine));
        let Some(found) = failure else {
            judgement.outcome = hidden.map_or(Outcome::Accepted, Outcome::FailedHidden);
            return Ok(());
        };
        found.rule_out_test(self.problem)?;
        if let Origin::Generated(_) = found.origin {
            self.problem.check_format()?;
            if found.trial.expected.known().is_some() {
                self.problem.audit_reference(&found.trial.input)?;
            }
        }
        self.report(solution, found, judgement)
    }

    /// Shrinks a failure, and makes it the verdict or the suspect, by what it proves.
    pub(super) fn report(
        &self,
        solution: &Solution<'_>,
        found: Found,
        judgement: &mut Judgement<'_>,
    ) -> Result<(), JudgeError> {
        solution.rule_out_toolchain(&found.trial)?;
        match proof(&found.trial, found.input_source, self.problem.limit_source) {
            Proof::Nothing => {}
            Proof::Suspect => judgement.suspect = Some(self.reduce(solution, found)?.into()),
            Proof::Verdict => judgement.outcome = Outcome::Failed(Box::new(self.reduce(solution, found)?)),
        }
        Ok(())
    }
}

/// Higher for the judgement that is kinder to the solution.
fn merit(judgement: &Judgement<'_>) -> impl Ord + use<> {
    let verdict = judgement.outcome.verdict();
    let passed = judgement.results.iter().filter(|result| result.passes(false)).count();
    (
        verdict == Verdict::Accepted,
        verdict == Verdict::NotJudged,
        passed,
        !verdict.is_worse_than_layout(),
        verdict != Verdict::CompileError,
        judgement.tallies.runs,
    )
}
