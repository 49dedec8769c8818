//! Small inputs that a person could answer by hand, for a problem that has no reference to answer them.

use std::collections::HashSet;

use gabarito_format::InputId;
use gabarito_format::infer::{Cases, normalised};
use gabarito_message::Message;
use gabarito_runner::regex;

use super::guess::Guess;
use super::settings::Check;
use super::variations::varied;
use crate::compare::words;
use crate::problem::{Generator, Problem};
use crate::rules::Rules;
use crate::solution::Solution;

/// Of a generator's 100 inputs from small to large, this many are tiny.
const TINY: usize = 40;
const MAX_WORDS: usize = 14;
const MAX_BYTES: usize = 70;
/// Where no input is that small, the smallest few will do, up to this size.
const MIN_COUNT: usize = 12;
const MAX_LARGER_BYTES: usize = 400;
/// A validator that is a program costs a run for each input.
const MAX_COSTLY_TRIES: usize = 40;

/// An input that may be worth a question.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The input.
    pub input: Vec<u8>,
    /// If it has a kind of value that no example has, and that the statement does not speak of: whether it may.
    pub doubt: Option<Message>,
}

/// Where candidates come from: the problem's own format, or a guess at it.
pub struct Candidates<'a> {
    problem: &'a Problem,
    guess: Option<Guess>,
    seed: u64,
    /// The numbers of the statement, and the numbers and characters of the program.
    pub constants: Vec<String>,
}

impl<'a> Check<'a> {
    /// `None` if the problem has a reference, or no way to make inputs.
    pub fn candidates(&self, mut constants: Vec<String>) -> Option<Candidates<'a>> {
        let problem = self.problem;
        if self.runs == Some(0) || !problem.running.uses_streams() || problem.check_reference().is_ok() {
            return None;
        }
        let guess = match problem.generator {
            Some(_) => problem.check_format().map(|()| None).ok()?,
            None if problem.kind.allows_guesses() => Some(Guess::of(problem, None)?),
            None => return None,
        };
        let story =
            regex!(r"(?im)^\W*(?:examples?|exemplos?|samples?|input samples?)\b").split(&problem.statement).next();
        let numbers = regex!(r"-?\b\d{1,6}(?:\.\d{1,2})?\b").find_iter(story.unwrap_or_default());
        constants.extend(numbers.map(|number| number.as_str().to_owned()));
        constants.sort();
        constants.dedup();
        Some(Candidates { problem, guess, seed: self.seed, constants })
    }
}

impl Candidates<'_> {
    /// What makes inputs, what accepts them, and the doubt that they raise. The surest comes first.
    fn sources(&self) -> Vec<(&dyn Generator, &Rules, Option<&Message>)> {
        let Some(guess) = &self.guess else {
            return self.problem.generator.iter().map(|own| (own.as_ref(), &self.problem.rules, None)).collect();
        };
        let stretched =
            guess.stretched.iter().map(|(guess, doubt)| (guess.generator.as_ref(), &guess.rules, Some(doubt)));
        [(guess.generator.as_ref(), &guess.rules, None)].into_iter().chain(stretched).collect()
    }

    /// The input as a candidate, unless it is ruled out, or the student has been asked about it.
    pub(super) fn admitted(&self, input: &[u8]) -> Option<Candidate> {
        if self.problem.hidden_inputs().contains(input)
            || self.problem.answered.iter().any(|asked| words(&asked.input).eq(words(input)))
        {
            return None;
        }
        let (_, rules, doubt) =
            self.sources().into_iter().find(|(_, rules, _)| matches!(rules.rejection(input), Ok(None)))?;
        Some(Candidate { input: rules.as_sent(input).to_vec(), doubt: doubt.cloned() })
    }

    pub(super) fn cases(&self) -> Option<&Cases> {
        self.guess.as_ref()?.cases.as_ref()
    }

    /// The inputs of the tests that a student sees, the smallest first.
    fn examples(&self) -> Vec<String> {
        let tests = self.problem.visible_tests().into_iter().chain(&self.problem.doubtful);
        let small = tests.filter(|test| test.input.size() <= MAX_LARGER_BYTES as u64);
        let mut inputs: Vec<String> = small.filter_map(|test| test.input.text().ok()).collect();
        inputs.sort_by_key(String::len);
        inputs
    }

    /// The surest generator's inputs with these indexes, of each 100 from small to large.
    pub(super) fn generated(&self, indexes: impl Iterator<Item = usize>) -> Vec<Candidate> {
        let Some(&(generator, ..)) = self.sources().first() else { return Vec::new() };
        let inputs =
            indexes.filter_map(|index| generator.generate(InputId { seed: self.seed, index, count: 100 }).ok());
        inputs.filter_map(|input| self.admitted(&input)).collect()
    }

    /// Up to `count` tiny ones, all different from each other and from the examples: generated inputs, and variations
    /// on those and on the examples.
    pub fn tiny(&self, count: usize) -> Vec<Candidate> {
        self.varied_with(&self.constants, count)
    }

    /// The same, with values out of the largest inputs. Nobody works those out by hand, but sums overflow on them.
    pub(super) fn short_with_large_values(&self, count: usize) -> Vec<Candidate> {
        const FROM_EACH: usize = 40;
        let largest = self.generated(97..100);
        let values = largest.iter().flat_map(|candidate| words(&candidate.input).take(FROM_EACH));
        self.varied_with(&Vec::from_iter(values.map(|word| String::from_utf8_lossy(word).into_owned())), count)
    }

    fn varied_with(&self, constants: &[String], count: usize) -> Vec<Candidate> {
        let examples: Vec<String> = self.examples().iter().map(|input| normalised(input)).collect();
        let mut bases = self.bases(&examples);
        let mut seen: HashSet<String> = examples.iter().cloned().collect();
        let is_costly = self.problem.rules.validators.iter().any(|validator| !validator.cost().is_zero());
        let tries = if is_costly { MAX_COSTLY_TRIES } else { 12 * count };
        let mut rng = InputId { seed: self.seed, index: 0, count: 1 }.rng();
        let mut found = Vec::new();
        rng.shuffle(&mut bases);
        for (nth, base) in bases.iter().cycle().take(tries).enumerate() {
            let is_as_generated = nth < bases.len() && nth % 2 == 0;
            let input = if is_as_generated { base.clone() } else { varied(base, constants, &mut rng) };
            if found.len() < count && seen.insert(input.clone()) {
                found.extend(self.admitted(input.as_bytes()));
            }
        }
        found
    }

    fn bases(&self, examples: &[String]) -> Vec<String> {
        // A person checks one case as well as several.
        let alone = |input: &String| {
            let cases = self.cases()?;
            Some(Vec::from_iter(cases.split(input)?.iter().map(|case| cases.join(&[case]))))
        };
        let mut bases = examples.to_vec();
        for (nth, (generator, ..)) in self.sources().into_iter().enumerate() {
            let ids = (0..TINY).step_by(if nth == 0 { 1 } else { 4 }).map(|index| InputId {
                seed: self.seed,
                index,
                count: 100,
            });
            bases.extend(ids.filter_map(|id| String::from_utf8(generator.generate(id).ok()?).ok()));
        }
        bases.extend(examples.iter().filter_map(alone).flatten());
        bases.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        bases.dedup();
        let is_tiny = |input: &str| input.len() <= MAX_BYTES && input.split_whitespace().count() <= MAX_WORDS;
        let kept = bases
            .into_iter()
            .enumerate()
            .filter(|(nth, input)| is_tiny(input) || *nth < MIN_COUNT && input.len() <= MAX_LARGER_BYTES);
        kept.map(|(_, input)| input).collect()
    }

    /// What the solution prints for each, where it ends well. It may differ from [`output`](Self::output), which is sure.
    pub fn outputs(solution: &Solution<'_>, candidates: &[Candidate]) -> Vec<Option<Vec<u8>>> {
        solution.outputs(&Vec::from_iter(candidates.iter().map(|candidate| candidate.input.as_slice())))
    }

    /// Whether its format is only a guess.
    pub fn is_guess(&self) -> bool {
        self.guess.is_some()
    }

    /// What the solution prints in a fresh start, if it ends well.
    pub fn output(solution: &Solution<'_>, input: &[u8]) -> Option<Vec<u8>> {
        solution.output(input).ok()
    }
}
