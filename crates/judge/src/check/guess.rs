//! A stand-in for the format of a problem that has none.

use std::sync::Arc;

use gabarito_format::infer::{Cases, Example, Stretched, infer};
use gabarito_format::{Format, InputId};
use gabarito_message::Message;

use super::judgement::Note;
use super::mutations::Mutations;
use super::settings::Check;
use crate::calls::VariedCalls;
use crate::problem::{Generator, Problem};
use crate::rules::{Rules, Validator};
use crate::test::Test;

const MAX_TESTS: usize = 30;
const MAX_TEST_BYTES: u64 = 1 << 20;

pub(super) struct Guess {
    pub generator: Box<dyn Generator>,
    /// The problem's comparison and validators, and the guess as one more.
    pub rules: Rules,
    /// The same shape with values of which the statement says nothing, each with the question that they raise.
    pub stretched: Vec<(Guess, Message)>,
    /// The same shape, with values far beyond those seen.
    pub far: Option<Box<Guess>>,
    /// An example with its cases in the opposite order.
    pub reversed: Option<Example>,
    /// How to cut an input into cases that each stand alone.
    pub cases: Option<Cases>,
    /// What only some of the tests end with.
    pub optional_end: Option<String>,
    /// What to tell the user.
    pub note: Note,
    /// Whether it was made on the assumption of one.
    has_closing_line: bool,
}

impl Guess {
    fn new(problem: &Problem, source: Arc<dyn Validator>, generator: Box<dyn Generator>, note: Note) -> Self {
        let mut rules = problem.rules.clone();
        rules.validators.insert(0, source);
        let is_unended = |test: &Test| {
            test.input.size() <= MAX_TEST_BYTES && test.input.text().is_ok_and(|text| !text.ends_with('\n'))
        };
        rules.omits_final_newline = !problem.tests.is_empty() && problem.tests.iter().all(is_unended);
        Self {
            generator,
            rules,
            stretched: Vec::new(),
            far: None,
            reversed: None,
            cases: None,
            optional_end: None,
            has_closing_line: false,
            note,
        }
    }

    fn of_format(problem: &Problem, format: &Format, note: Note) -> Self {
        Self::new(problem, Arc::new(format.clone()), Box::new(format.clone()), note)
    }

    /// From the draft, or else from the stored tests and `failing`, an input to be shrunk.
    pub fn of(problem: &Problem, failing: Option<&[u8]>) -> Option<Self> {
        if problem.has_calls {
            let [source, generator] = [VariedCalls::of(problem)?, VariedCalls::of(problem)?];
            let guess = Self::new(problem, Arc::new(source), Box::new(generator), Note::VariedCalls);
            // Only a trusted solution shows that a new call makes sense.
            return problem.check_reference().is_ok().then_some(Self { has_closing_line: true, ..guess });
        }
        // An input may have to fit its arguments or its files.
        if problem.included.has_files_or_arguments() {
            return None;
        }
        Self::under(&problem.statement, problem, failing)
    }

    /// Another guess, for a program that waits for an ending: that the first test's last line closes every input.
    pub fn with_closing_line(&self, problem: &Problem) -> Option<Self> {
        if self.has_closing_line || problem.draft.is_some() {
            return None;
        }
        let input = problem.tests.iter().chain(&problem.doubtful).next()?.input.text().ok()?;
        let statement = format!("The input ends with {}.\n{}", input.trim_end().lines().last()?, problem.statement);
        Some(Self { has_closing_line: true, ..Self::under(&statement, problem, None)? })
    }

    fn under(statement: &str, problem: &Problem, failing: Option<&[u8]>) -> Option<Self> {
        let tests = problem.tests_in_order().into_iter().chain(&problem.doubtful);
        let small = tests.filter(|test| test.input.size() <= MAX_TEST_BYTES).take(MAX_TESTS);
        let mut examples: Vec<Example> = small
            .filter_map(|test| Some(Example { input: test.input.text().ok()?, answer: test.answer.text().ok()? }))
            .collect();
        let failing =
            failing.map(String::from_utf8_lossy).filter(|input| examples.iter().all(|known| known.input != *input));
        examples.extend(failing.map(|input| Example { answer: input.to_string(), input: input.into() }));
        let draft = infer(&examples, statement);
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
            let of_format = |format: &Format| Self::of_format(problem, format, Note::Mutated);
            let stretch = |Stretched { format, question }| (of_format(&format), question);
            guess.stretched = draft.stretched.into_iter().map(stretch).collect();
            guess.stretched.retain(|(_, question)| !problem.ruled_out.contains(&question.to_string()));
            guess.cases = draft.cases;
            guess.far = draft.far.map(|far| Box::new(of_format(&far)));
            guess.optional_end = draft.optional_end;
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
            let input = rules.as_sent(&input).to_vec();
            let answer = problem.expected(&input, &rules.comparison).ok()?;
            Some(Test::new(String::new(), input.into(), answer.into()))
        };
        indexes.map_while(test).collect()
    }
}
