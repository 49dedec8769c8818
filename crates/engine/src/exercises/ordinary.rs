//! What the three exercises share in telling and making their ordinary inputs.

use gabarito_format::{InputId, Rng};
use gabarito_judge::{Edge, Generator, Hints, JudgeError, Problem, Reference, Rejection, Role, Validator};
use gabarito_message::{Message, msg, quoted};
use gabarito_solve::ReadError;
use gabarito_solve::text::Text;

/// What one exercise knows beyond its package.
pub trait ExerciseRules: Hints {
    fn solve(&self, text: &Text, answer: &mut Vec<u8>) -> Result<(), ReadError>;
    /// Reads one ordinary input, and nothing else.
    fn read_strictly(&self, lines: &mut Lines<'_>) -> Result<(), Rejection>;
    fn generate(&self, stage: Stage, rng: &mut Rng) -> String;
    /// How many inputs let the sweep reach every allowed size.
    fn usual_runs(&self) -> usize;
    /// Besides CRLF, which all three have.
    fn edges(&self) -> Vec<(Message, MakeInput)>;
}

pub type MakeInput = fn() -> String;

/// The three parts of a search.
#[derive(Clone, Copy)]
pub enum Stage {
    /// Very many tiny inputs over tiny alphabets find more than a few big ones.
    Tiny,
    /// This far, from 0 to 1, through the allowed sizes.
    Sweep(f64),
    Largest,
}

impl Stage {
    /// A size from `least` to `most`.
    pub fn size(self, least: usize, most: usize, rng: &mut Rng) -> usize {
        match self {
            Self::Tiny => rng.size(least, least + 5),
            Self::Sweep(share) => most.min(least + (share * (most - least + 1) as f64) as usize),
            Self::Largest => most,
        }
    }
}

#[derive(Clone, Copy)]
struct InProcess(&'static dyn ExerciseRules);

pub fn equip(rules: &'static dyn ExerciseRules, problem: &mut Problem) {
    (problem.hints, problem.format) = (Some(rules as &dyn gabarito_judge::Hints), None);
    problem.kind = gabarito_judge::Kind::BuiltIn;
    problem.reference = Some(Box::new(InProcess(rules)));
    problem.rules.validators = vec![std::sync::Arc::new(InProcess(rules))];
    // The in-process validator stands in for the package's own, which is too slow for shrinking.
    problem.tests.iter_mut().for_each(|test| test.rules = None);
    problem.generator = Some(Box::new(InProcess(rules)));
    let crlf = move || {
        let mut rng = InputId { seed: 0, index: 0, count: 1 }.rng();
        rules.generate(Stage::Sweep(0.1), &mut rng).replace('\n', "\r\n").into_bytes()
    };
    let label = msg!(
        "CRLF line ends; some course judges send them",
        "fins de linha CRLF; alguns juízes de disciplina os enviam"
    );
    problem.edges = vec![Edge { label, input: Box::new(crlf) }];
    let others = rules.edges().into_iter();
    problem.edges.extend(others.map(|(label, make)| Edge { label, input: Box::new(move || make().into_bytes()) }));
}

impl Reference for InProcess {
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, JudgeError> {
        let mut answer = Vec::new();
        let solved = Text::decode(input.to_vec(), None).and_then(|text| self.0.solve(&text, &mut answer));
        solved.map(|()| answer).map_err(|error| {
            let line = error.place().map_or(1, |place| place.line);
            JudgeError::InvalidInput(
                Role::Solution,
                Rejection::Line(line, msg!("it cannot be read", "não pôde ser lida")),
            )
        })
    }
}

impl Validator for InProcess {
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, JudgeError> {
        let text = String::from_utf8_lossy(input);
        let mut lines = Lines { rest: &text, number: 0 };
        Ok(self.0.read_strictly(&mut lines).and_then(|()| lines.finish()).err())
    }
}

impl Generator for InProcess {
    fn generate(&self, id: InputId) -> Result<Vec<u8>, JudgeError> {
        let stage = match id.progress() {
            ..0.25 => Stage::Tiny,
            progress @ ..0.95 => Stage::Sweep((progress - 0.25) / 0.7),
            _ => Stage::Largest,
        };
        Ok(self.0.generate(stage, &mut id.rng()).into_bytes())
    }

    fn usual_runs(&self, is_slow: bool) -> usize {
        if is_slow { 100 } else { self.0.usual_runs() }
    }
}

/// The lines of an input, each of which must end with LF alone.
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    /// An objection to the line last read.
    pub fn reject(&self, reason: Message) -> Rejection {
        Rejection::Line(self.number, reason)
    }

    pub fn number(&self) -> usize {
        self.number
    }

    /// The next line as `parse` reads it. `expected` says what belongs there.
    pub fn read<T>(
        &mut self,
        parse: impl FnOnce(&'a str) -> Option<T>,
        expected: impl FnOnce() -> Message,
    ) -> Result<T, Rejection> {
        self.number += 1;
        let Some((line, rest)) = self.rest.split_once('\n') else {
            return Err(self.reject(match self.rest {
                "" => { let expected = expected(); msg!(locale => "the input ends here; expected {}", "a entrada acaba aqui; esperava {}", expected.get(locale)) },
                _ => msg!("the last line has no line end", "a última linha não tem fim de linha"),
            }));
        };
        self.rest = rest;
        if line.ends_with('\r') {
            return Err(self.reject(msg!(
                "the line ends with CRLF; expected LF alone",
                "a linha termina com CRLF; esperava só LF"
            )));
        }
        parse(line).ok_or_else(|| {
            let expected = expected();
self.reject(msg!(locale => "expected {}, and found {}", "esperava {}, mas há {}", expected.get(locale), quoted(line)))
        })
    }

    fn finish(mut self) -> Result<(), Rejection> {
        self.number += 1;
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(self.reject(msg!("expected the end of the input", "esperava o fim da entrada")))
        }
    }
}

/// A number written plainly, with no sign and no leading zero.
pub fn plain_number(text: &str, allowed: std::ops::RangeInclusive<usize>) -> Option<usize> {
    text.parse().ok().filter(|number: &usize| allowed.contains(number) && number.to_string() == text)
}

/// `len` letters from the first `alphabet` of a to z.
pub fn letters(len: usize, alphabet: usize, rng: &mut Rng) -> String {
    (0..len).map(|_| char::from(b'a' + rng.index(alphabet) as u8)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::exercises::Exercise;

    fn series(exercise: Exercise, seed: u64, is_slow: bool) -> Vec<String> {
        let made = InProcess(exercise.rules());
        let count = made.usual_runs(is_slow);
        (0..count)
            .map(|index| String::from_utf8(made.generate(InputId { seed, index, count }).unwrap()).unwrap())
            .collect()
    }

    #[test]
    fn generated_inputs_are_ordinary_and_edge_inputs_are_not() {
        for exercise in Exercise::ALL {
            let mut problem = Problem::default();
            exercise.equip(&mut problem);
            for input in
                series(exercise, 0, false).into_iter().chain((1..4).flat_map(|seed| series(exercise, seed, true)))
            {
                assert!(problem.rules.rejection(input.as_bytes()).unwrap().is_none(), "{input}");
            }
            for edge in &problem.edges {
                let input = (edge.input)();
                assert!(
                    problem.rules.rejection(&input).unwrap().is_some() && problem.answer(&input).is_ok(),
                    "{}",
                    edge.label
                );
            }
        }
    }

    #[test]
    fn a_search_tries_every_allowed_size() {
        let first_line = |input: &String| input.lines().next().unwrap().parse().unwrap();
        let sizes = |exercise, size: &dyn Fn(&String) -> usize| {
            series(exercise, 7, false).iter().map(size).collect::<BTreeSet<_>>()
        };
        assert_eq!(sizes(Exercise::Aeroporto, &|input| input.matches('B').count()), (1..=1000).collect());
        assert_eq!(sizes(Exercise::Baralho, &first_line), (2..=300).collect());
        assert_eq!(sizes(Exercise::Camisetas, &first_line), (1..=60).collect());
    }
}
