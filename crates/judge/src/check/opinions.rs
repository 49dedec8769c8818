//! Seeking small inputs on which second solutions differ from the student's. Either side may be wrong: chatbots share
//! their mistakes, so a majority only orders the inputs.

use std::cmp::Reverse;
use std::time::Instant;

use gabarito_format::InputId;
use gabarito_runner::{BuildOptions, Sources};
use rayon::prelude::*;

use super::candidates::{Candidate, Candidates};
use super::judgement::{Dispute, Failure, Judgement, Note, Objection, Origin, Shrinking, Suspect};
use super::settings::{Budget, Check};
use crate::compare::Match;
use crate::error::JudgeError;
use crate::events::Event;
use crate::expected::{AnswerSource, Expected};
use crate::shrink::shrink;
use crate::solution::Solution;
use crate::untrusted::Opinion;

const TINY_INPUTS: usize = 200;
const EXTREME_INPUTS: usize = 100;
/// Generated inputs that are larger than the tiny ones. An opinion is meant to be slow, so none is large.
const LARGER_INPUTS: usize = 200;
const MAX_INPUT_BYTES: usize = 600;
const MAX_DISPUTES: usize = 3;
/// A slow solution is not asked to pass a test larger than this.
const MAX_TEST_BYTES: u64 = 4000;

/// An opinion that passes the examples.
struct Voice<'a> {
    name: &'a str,
    solution: Solution<'a>,
}

type Disputed<'a> = (&'a Candidate, Dispute);

impl<'a> Check<'a> {
    /// Adds the disputes to the judgement of a solution that passed, and makes the first its suspect.
    pub fn hear_opinions(&self, candidates: &Candidates<'_>, judgement: &mut Judgement<'a>) -> Result<(), JudgeError> {
        let Some(solution) = &judgement.solution else { return Ok(()) };
        let heard: Vec<_> = self.problem.opinions.par_iter().map(|opinion| self.voice(opinion)).collect();
        let mut voices = Vec::new();
        for (opinion, voice) in self.problem.opinions.iter().zip(heard) {
            match voice {
                Ok(voice) => voices.push(voice),
                Err(objection) => judgement.notes.push(Note::OpinionDropped(opinion.name.clone(), objection)),
            }
        }
        if voices.is_empty() {
            return Ok(());
        }
        // A slow opinion answers only the first few, so the likeliest to stall it come last.
        let mut inputs = candidates.tiny(TINY_INPUTS);
        let mut larger =
            candidates.generated((0..).filter(|index| (30..80).contains(&(index % 100))).take(LARGER_INPUTS));
        larger.retain(|candidate| candidate.input.len() <= MAX_INPUT_BYTES);
        larger.extend(candidates.short_with_large_values(EXTREME_INPUTS));
        InputId { seed: self.seed, index: 0, count: 1 }.rng().shuffle(&mut larger);
        inputs.extend(larger);
        let (answered, found) = self.disputes(solution, &voices, &inputs)?;
        let confirmed = |(candidate, _): &(&Candidate, Dispute)| self.dispute_on(solution, &voices, &candidate.input);
        let mut disputes: Vec<Dispute> =
            found.iter().take(2 * MAX_DISPUTES).filter_map(confirmed).take(MAX_DISPUTES).collect();
        let Some(first) = disputes.first_mut() else {
            judgement.notes.extend((answered > 0).then_some(Note::OpinionsAgree(voices.len(), answered)));
            return Ok(());
        };
        let original_size = (first.input.split_inclusive(|&byte| byte == b'\n').count(), first.input.len());
        *first = self.shrunk(solution, &voices, candidates, first.clone())?;
        let expected = Expected::Known(first.answer.clone(), AnswerSource::Opinion);
        let trial = solution.attempt(&first.input, &expected, &self.problem.rules, solution.usual_timing())?;
        // A program that reads unset memory may print something else each time.
        if !trial.verdict.is_worse_than_layout() {
            judgement.disputes = disputes;
            return Ok(());
        }
        let failure = Failure {
            trial,
            rules: self.problem.rules.clone(),
            origin: Origin::Guessed,
            original_size,
            shrinking: Shrinking::Finished,
        };
        let question = candidates.admitted(&first.input).and_then(|candidate| candidate.doubt);
        judgement.suspect = Some(Suspect { question, ..failure.into() });
        let shown = first.input.clone();
        judgement.disputes = disputes.drain(..1).collect();
        judgement.disputes.extend(disputes.into_iter().filter(|other| other.input != shown));
        Ok(())
    }

    /// For each input, what the opinions that pass the examples print, if it is the same for all of them.
    pub fn agreed_answers(&self, inputs: &[Candidate]) -> Vec<Option<Vec<u8>>> {
        let voices = self.problem.opinions.par_iter().filter_map(|opinion| self.voice(opinion).ok());
        let outputs: Vec<_> = voices.map(|voice| Candidates::outputs(&voice.solution, inputs)).collect();
        let agreed = |nth: usize| {
            let first = outputs.first()?.get(nth)?.clone()?;
            let is_same = |other: &Vec<u8>| crate::compare::words(other).eq(crate::compare::words(&first));
            outputs.iter().all(|own| own.get(nth).is_some_and(|it| it.as_ref().is_some_and(is_same))).then_some(first)
        };
        (0..inputs.len()).map(agreed).collect()
    }

    /// A program that is only to answer candidates. `None` if it does not build.
    pub fn built(&self, sources: &Sources) -> Option<Solution<'a>> {
        let options = BuildOptions { online_judge: sources.tests_online_judge(), ..BuildOptions::default() };
        Solution::build(self.executor, self.problem, sources, options).ok()?.ok()
    }

    fn voice(&self, Opinion { name, sources }: &'a Opinion) -> Result<Voice<'a>, Objection> {
        let solution = self.built(sources).ok_or(Objection::DoesNotBuild)?;
        for test in self.problem.visible_tests().into_iter().filter(|test| test.input.size() <= MAX_TEST_BYTES) {
            match solution.attempt_test(test, solution.usual_timing()) {
                // It was asked to be obvious, and not to be fast.
                Ok(trial) if trial.verdict.is_limit() && solution.has_run() => {}
                Ok(trial) if !trial.verdict.is_worse_than_layout() => solution.remember(&trial),
                _ => return Err(Objection::FailsTest(test.name.clone())),
            }
        }
        let mut doubtful = Judgement::default();
        self.try_doubtful(&solution, &Vec::from_iter(&self.problem.doubtful), &mut doubtful).ok();
        if let Some(name) = doubtful.suspect.as_ref().and_then(|suspect| suspect.failure.origin.test_name()) {
            return Err(Objection::FailsTest(name.into()));
        }
        match self.problem.answered.iter().find(|question| matches!(self.failure_on(&solution, question), Ok(Some(_))))
        {
            Some(question) => Err(Objection::Refuted(question.name.clone())),
            None => Ok(Voice { name, solution }),
        }
    }

    /// How many inputs the solution and some opinion both answered, and the disputes among them, the best first.
    fn disputes<'c>(
        &self,
        solution: &Solution<'_>,
        voices: &[Voice<'_>],
        inputs: &'c [Candidate],
    ) -> Result<(usize, Vec<Disputed<'c>>), JudgeError> {
        let own = Candidates::outputs(solution, inputs);
        let mut others = Vec::new();
        for (nth, voice) in voices.iter().enumerate() {
            self.events.send(Event::Testing { number: nth * inputs.len() + 1, total: voices.len() * inputs.len() })?;
            others.push(Candidates::outputs(&voice.solution, inputs));
        }
        let is_answered =
            |index: &usize| own[*index].is_some() && others.iter().any(|outputs| outputs[*index].is_some());
        let dispute = |index: usize| {
            let answers: Vec<Option<Vec<u8>>> = others.iter().map(|outputs| outputs[index].clone()).collect();
            Some((&inputs[index], self.dispute(&inputs[index].input, own[index].clone()?, voices, &answers)?))
        };
        let mut found: Vec<_> = (0..inputs.len()).filter_map(dispute).collect();
        found.sort_by_key(|(candidate, dispute)| {
            (Reverse(lead(dispute)), candidate.doubt.is_some(), dispute.input.len())
        });
        Ok(((0..inputs.len()).filter(is_answered).count(), found))
    }

    /// From a fresh start of each program.
    fn dispute_on(&self, solution: &Solution<'_>, voices: &[Voice<'_>], input: &[u8]) -> Option<Dispute> {
        let answers = || voices.par_iter().map(|voice| voice.solution.output(input).ok()).collect::<Vec<_>>();
        let (output, answers) = rayon::join(|| solution.output(input), answers);
        self.dispute(input, output.ok()?, voices, &answers)
    }

    /// `None` also where most opinions crash or each has its own answer, as they do on an input that is not legal.
    fn dispute(
        &self,
        input: &[u8],
        output: Vec<u8>,
        voices: &[Voice<'_>],
        answers: &[Option<Vec<u8>>],
    ) -> Option<Dispute> {
        let agree = |answer: &[u8], output: &[u8]| {
            !matches!(self.problem.rules.comparison.compare(input, answer, output), Ok(Match::Different(_)))
        };
        let given: Vec<(&str, &Vec<u8>)> =
            voices.iter().zip(answers).filter_map(|(voice, answer)| Some((voice.name, answer.as_ref()?))).collect();
        let (in_favour, differing): (Vec<_>, Vec<_>) = given.iter().partition(|(_, answer)| agree(answer, &output));
        let side = |answer: &Vec<u8>| {
            Vec::from_iter(
                differing.iter().filter(|(_, other)| agree(answer, other)).map(|(name, _)| (*name).to_owned()),
            )
        };
        let (answer, against) =
            differing.iter().map(|&(_, answer)| (answer, side(answer))).min_by_key(|(_, side)| Reverse(side.len()))?;
        let is_babel = given.len() > 1 && in_favour.is_empty() && against.len() == 1;
        let is_silence = answer.trim_ascii().is_empty();
        if is_babel || is_silence || 2 * given.len() <= voices.len() {
            return None;
        }
        Some(Dispute { input: input.to_vec(), output, answer: answer.clone(), against, in_favour: in_favour.len() })
    }

    /// A smaller input that is as sure to be legal, and that as many opinions dispute.
    fn shrunk(
        &self,
        solution: &Solution<'_>,
        voices: &[Voice<'_>],
        candidates: &Candidates<'_>,
        mut best: Dispute,
    ) -> Result<Dispute, JudgeError> {
        self.events.send(Event::Shrinking { bytes: best.input.len() })?;
        let (Budget::Clock(budget) | Budget::Estimated(budget)) = self.shrinking;
        let started = Instant::now();
        let is_sure = |candidate: &Candidate| candidate.doubt.is_none();
        let was_sure = candidates.admitted(&best.input).is_some_and(|candidate| is_sure(&candidate));
        let is_valid =
            |input: &[u8]| candidates.admitted(input).is_some_and(|candidate| is_sure(&candidate) || !was_sure);
        let start = best.input.clone();
        let is_disputed = |input: &[u8]| {
            let found =
                candidates.admitted(input).and_then(|candidate| self.dispute_on(solution, voices, &candidate.input));
            found.filter(|found| lead(found) >= lead(&best)).map(|found| best = found).is_some()
        };
        shrink(&start, &[], || self.events.is_cancelled() || started.elapsed() >= budget / 3, is_valid, is_disputed);
        Ok(best)
    }
}

/// By how many opinions the other answer leads.
fn lead(dispute: &Dispute) -> isize {
    dispute.against.len() as isize - dispute.in_favour as isize
}
