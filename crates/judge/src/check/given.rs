//! Judging a solution on one input that the user gave.

use gabarito_runner::Sources;

use super::evidence::{Evidence, Found};
use super::judgement::{Failure, Judgement, Note, Origin, Shrinking, Suspect, Tally};
use super::settings::{Budget, Check};
use crate::blob::Blob;
use crate::error::{JudgeError, Rejection, Role};
use crate::events::Event;
use crate::expected::{AnswerSource, Expected};
use crate::solution::Solution;
use crate::test::Test;
use crate::trial::Trial;
use crate::untrusted::Answered;
use crate::verdict::Verdict;

impl<'a> Check<'a> {
    /// Tries one input, without shrinking it. What an editor did to its encoding and line ends is undone.
    pub fn one_input(&self, sources: &Sources, input: &Blob) -> Judgement<'a> {
        Self { shrinking: Budget::NONE, ..*self }.judge(sources, |solution, judgement| {
            self.events.send(Event::Testing { number: 1, total: 1 })?;
            judgement.tallies.runs = 1;
            let mut evidence = Evidence::default();
            if let Some(found) = self.run_given(solution, input.text()?, judgement)? {
                evidence.add(self.problem, found);
            }
            Ok(evidence)
        })
    }

    fn run_given(
        &self,
        solution: &Solution<'_>,
        typed: String,
        judgement: &mut Judgement<'_>,
    ) -> Result<Option<Found>, JudgeError> {
        let problem = self.problem;
        let is_it =
            |test: &&Test| test.input.text().is_ok_and(|text| text == typed || text.strip_suffix('\n') == Some(&typed));
        if let Some(test) = problem.tests.iter().find(is_it) {
            let trial = solution.attempt_test(test, solution.usual_timing())?;
            let trial = solution.confirmed_on_test(trial, test, self.events)?;
            return Ok(Some(Found { origin: Origin::Given, ..Found::on_test(trial, test, problem) }));
        }
        if let Some(example) = problem.doubtful.iter().find(is_it) {
            return self.try_doubtful(solution, &[example], judgement).map(|()| None);
        }
        let is_answered = |question: &&Answered| {
            question.answer.is_some() && question.input.trim_ascii_end() == typed.trim_end().as_bytes()
        };
        if let Some(question) = problem.answered.iter().find(is_answered).filter(|_| problem.check_reference().is_err())
        {
            return self.try_answered(solution, std::slice::from_ref(question), judgement).map(|()| None);
        }
        let rules = &problem.rules;
        let mut input = typed.into_bytes();
        let mut rejection = rules.rejection(&input)?;
        if rejection.is_some() && input.last().is_some_and(|&last| last != b'\n') {
            input.push(b'\n');
            rejection = rules.rejection(&input)?;
        }
        if let Some(rejection) = rejection {
            judgement.notes.push(self.run_as_edge(solution, &input, rejection)?);
            return Ok(None);
        }
        let trial = solution.judge(&input, &self.expected_of_given(&input)?, rules, self.events)?;
        if trial.expected == Expected::Unknown && !trial.needs_no_answer() {
            self.look_at_unanswered(solution, trial, judgement);
            return Ok(None);
        }
        if trial.verdict != Verdict::Accepted && trial.expected.source() == Some(AnswerSource::Reference) {
            problem.check_format()?;
            problem.audit_reference(&input)?;
        }
        Ok(Some(Found::new(trial, Origin::Given, rules)))
    }

    pub(super) fn expected_of_given(&self, input: &[u8]) -> Result<Expected, JudgeError> {
        let problem = self.problem;
        // An interactor rules by the input, and gets an empty answer file.
        if problem.is_interactive() {
            return Ok(Expected::Known(Vec::new(), AnswerSource::Test));
        }
        match problem.expected(input, &problem.rules.comparison) {
            Ok(answer) => Ok(Expected::Known(answer, AnswerSource::Reference)),
            Err(JudgeError::NoReference) => Ok(Expected::Unknown),
            Err(error) if error.is_slow_reference() => Ok(Expected::Unknown),
            Err(error) => Err(error),
        }
    }

    /// An input that no judge would send is only worth a note, and only where the problem answers such.
    fn run_as_edge(&self, solution: &Solution<'_>, input: &[u8], rejection: Rejection) -> Result<Note, JudgeError> {
        let problem = self.problem;
        let answer = if problem.edges.is_empty() { None } else { problem.answer(input).ok() };
        let Some(answer) = answer else { return Err(JudgeError::InvalidInput(Role::Solution, rejection)) };
        let expected = Expected::Known(answer, AnswerSource::Reference);
        Ok(Note::GivenInputIsEdge(rejection, Box::new(solution.judge(input, &expected, &problem.rules, self.events)?)))
    }

    /// A clean end with no answer to hold it against leaves the sanitizers, and the output itself.
    fn look_at_unanswered(&self, solution: &Solution<'_>, trial: Trial, judgement: &mut Judgement<'_>) {
        let reports = solution.sanitize(&trial.input).into_iter();
        let Some(defect) = reports.map(|report| report.defect).find(|defect| defect.corrupts_output()) else {
            judgement.tallies.guessed = Tally { passed: 1, total: 1 };
            judgement.notes.push(Note::Output(trial.execution.stdout));
            return;
        };
        let failure = Failure {
            original_size: (0, trial.input.len()),
            trial,
            rules: self.problem.rules.clone(),
            origin: Origin::Given,
            shrinking: Shrinking::Skipped,
        };
        judgement.suspect = Some(Suspect { defect: Some(defect), ..failure.into() });
    }
}
