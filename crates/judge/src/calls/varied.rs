//! New calls that are like those of the tests, and smaller ones.

use std::collections::BTreeMap;

use gabarito_format::InputId;
use gabarito_runner::regex;

use super::shape::Shape;
use crate::error::{JudgeError, Rejection};
use crate::problem::{Generator, Problem};
use crate::python_values::{Literal, listed};
use crate::rules::Validator;
use crate::shrink::Shrunk;

/// A call whose arguments are all written out.
struct Call {
    function: String,
    arguments: Vec<Literal>,
}

impl Call {
    fn parse(input: &[u8]) -> Option<Self> {
        let found = regex!(r"\A>>> (\w+)\((.*)\)\s*\z").captures(std::str::from_utf8(input).ok()?)?;
        let Literal::Items(_, arguments) = Literal::parse(&format!("[{}]", &found[2]))? else { return None };
        Some(Self { function: found[1].to_owned(), arguments })
    }

    fn input(&self) -> Vec<u8> {
        format!(">>> {}({})\n", self.function, listed(&self.arguments)).into_bytes()
    }
}

/// The shapes of the arguments of each function that the tests call.
pub(crate) struct VariedCalls(Vec<(String, Vec<Shape>)>);

impl VariedCalls {
    /// `None` if no call has arguments to vary.
    pub fn of(problem: &Problem) -> Option<Self> {
        let mut by_function: BTreeMap<(String, usize), Vec<Vec<Literal>>> = BTreeMap::new();
        for test in problem.visible_tests() {
            let Some(call) = Call::parse(&test.input.bytes().ok()?).filter(|call| !call.arguments.is_empty()) else {
                continue;
            };
            by_function.entry((call.function, call.arguments.len())).or_default().push(call.arguments);
        }
        let shapes = |((function, count), calls): ((String, usize), Vec<Vec<Literal>>)| {
            (function, (0..count).map(|at| Shape::of(&Vec::from_iter(calls.iter().map(|call| &call[at])))).collect())
        };
        (!by_function.is_empty()).then(|| Self(by_function.into_iter().map(shapes).collect()))
    }
}

impl Generator for VariedCalls {
    fn generate(&self, id: InputId) -> Result<Vec<u8>, JudgeError> {
        let (function, shapes) = &self.0[id.index % self.0.len()];
        let mut rng = id.rng();
        let arguments = shapes.iter().map(|shape| shape.generate(&mut rng, id.progress())).collect();
        Ok(Call { function: function.clone(), arguments }.input())
    }

    fn usual_runs(&self, _is_slow: bool) -> usize {
        100
    }
}

impl Validator for VariedCalls {
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, JudgeError> {
        let fits = |call: Call| {
            self.0.iter().any(|(function, shapes)| {
                let is_same = *function == call.function && shapes.len() == call.arguments.len();
                is_same && shapes.iter().zip(&call.arguments).all(|(shape, argument)| shape.accepts(argument))
            })
        };
        Ok((!Call::parse(input).is_some_and(fits)).then(|| Rejection::Program(String::new(), String::new())))
    }
}

/// As [`crate::shrink`], by the arguments' own structure.
pub(crate) fn shrink(
    input: &[u8],
    should_stop: impl Fn() -> bool,
    mut is_valid: impl FnMut(&[u8]) -> bool,
    mut fails: impl FnMut(&[u8]) -> bool,
) -> Shrunk {
    let mut best = input.to_vec();
    let mut tried = std::collections::HashSet::new();
    while let Some(Call { function, arguments }) = Call::parse(&best) {
        let as_input = |all| match all {
            Literal::Items(_, arguments) => Some(Call { function: function.clone(), arguments }.input()),
            _ => None,
        };
        let simpler = Literal::Items('[', arguments).simpler().into_iter().filter_map(as_input);
        let mut in_time = simpler.take_while(|_| !should_stop());
        let Some(smaller) = in_time.find(|input| tried.insert(input.clone()) && is_valid(input) && fails(input)) else {
            break;
        };
        best = smaller;
    }
    Shrunk { input: best, is_finished: !should_stop() }
}

#[test]
fn new_calls_keep_what_the_tests_have_in_common_and_shrink_to_the_least() {
    let tests = super::tests_of("a", ">>> search(42, (-5, 1, 3))\n3\n>>> search(5, [1, 5, 5, 10])\n1\n", None);
    let varied = VariedCalls::of(&Problem { tests, ..Problem::default() }).unwrap();
    let is_valid = |input: &[u8]| varied.rejection(input).unwrap().is_none();
    for index in 0..200 {
        let input = varied.generate(InputId { seed: 1, index, count: 200 }).unwrap();
        let Literal::Items(_, items) = &Call::parse(&input).unwrap().arguments[1] else { panic!("no sequence") };
        assert!(items.is_sorted() && is_valid(&input));
    }
    assert!(!is_valid(b">>> search(1, (3, 1))\n") && !is_valid(b">>> search(-1, ())\n"));
    assert_eq!(shrink(b">>> search(42, (-5, 1, 3))\n", || false, is_valid, |_| true).input, b">>> search(0, ())\n");
}
