//! A stand-in for the format of a problem that has none.

use std::sync::Arc;

use gabarito_format::infer::{Example, infer};
use gabarito_format::{Format, InputId};

use super::judgement::Note;
use super::mutations::Mutations;
use super::settings::Check;
use crate::problem::{Generator, Problem};
use crate::rules::{Rules, Validator};
use crate::test::Test;

const MOST_TESTS: usize = 30;
const MOST_TEST_BYTES: u64 = 1 << 20;

pub(super) struct Guess {
    pub generator: Box<dyn Generator>,
    /// The problem's comparison and validators, and the guess as one more.
    pub rules: Rules,
    /// The same shape, with values far beyond those seen.
    pub wide: Option<Box<Guess>>,
    /// An example with its cases in the opposite order.
    pub reversed: Option<Example>,
    /// What to tell the user.
    pub note: Note,
}

impl Guess {
    fn new(problem: &Problem, source: Arc<dyn Validator>, generator: Box<dyn Generator>, note: Note) -> Self {
        let mut rules = problem.rules.clone();
        rules.validators.insert(0, source);
        Self { generator, rules, wide: None, reversed: None, note }
    }

    fn of_format(problem: &Problem, format: &Format, note: Note) -> Self {
        Self::new(problem, Arc::new(format.clone()), Box::new(format.clone()), note)
    }

    /// From the draft, or else from the stored tests and `failing`, an input to be shrunk.
    pub fn of(problem: &Problem, failing: Option<&[u8]>) -> Option<Self> {
        let small =
            problem.tests_in_order().into_iter().filter(|test| test.input.size() <= MOST_TEST_BYTES).take(MOST_TESTS);
        let mut examples: Vec<Example> = small
            .filter_map(|test| Some(Example { input: test.input.text().ok()?, answer: test.answer.text().ok()? }))
            .collect();
        let failing =
            failing.map(String::from_utf8_lossy).filter(|input| examples.iter().all(|known| known.input != *input));
        examples.extend(failing.map(|input| Example { answer: input.to_string(), input: input.into() }));
        let draft = infer(&examples, &problem.statement);
        let mut guess = match (&problem.draft, &draft) {
            (Some(format), _) => Self::of_format(problem, format, Note::Guessed(None)),
            (None, Some(draft)) => Self::of_format(problem, &draft.format, Note::Guessed(Some(draft.meaning()))),
            (None, None) => {
                let tests: Vec<String> = examples
                    .into_iter()
                    .map(|example| example.input)
                    .filter(|input| (1..10_000).contains(&input.len()))
                    .collect();
                return (!tests.is_empty()).then(|| {
                    Self::new(problem, Arc::new(Mutations(tests.clone())), Box::new(Mutations(tests)), Note::Mutated)
                });
            }
        };
        if let Some(draft) = draft {
            guess.wide = draft.wide.map(|wide| Box::new(Self::of_format(problem, &wide, Note::Mutated)));
            guess.reversed = draft.reversed;
        }
        Some(guess)
    }
}

impl Check<'_> {
    /// These of `count` guessed inputs, with the reference's answers, for a problem that has no format.
    pub fn guessed_tests(&self, indexes: impl Iterator<Item = usize>, count: usize) -> Vec<Test> {
        let problem = self.problem;
        let may_guess = problem.generator.is_none() && problem.kind.allows_guesses() && self.runs != Some(0);
        let guess = (may_guess && problem.check_reference().is_ok()).then(|| Guess::of(problem, None)).flatten();
        let Some(Guess { generator, rules, .. }) = guess else { return Vec::new() };
        // One that the reference cannot answer shows a bad guess, and may have taken long.
        let test = |index| {
            let input = generator.generate(InputId { seed: self.seed, index, count }).ok()?;
            let answer = problem.expected(&input, &rules.comparison).ok()?;
            Some(Test::new(String::new(), input.into(), answer.into()))
        };
        indexes.map_while(test).collect()
    }
}
