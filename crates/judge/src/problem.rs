//! What the judge needs to know about a problem.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gabarito_format::{Format, InputId, Trend};
use gabarito_message::Message;
use gabarito_runner::Limits;

use crate::compare::{Checker, Comparison, LayoutPolicy, Match};
use crate::error::JudgeError;
use crate::events::Events;
use crate::expected::{AnswerSource, Expected};
use crate::hidden::HiddenInputs;
use crate::included::Included;
use crate::kind::{Kind, Running};
use crate::proof::LimitSource;
use crate::rules::Rules;
use crate::test::Test;
use crate::untrusted::{Answered, Opinion};

/// A problem. Each optional part makes more of the judge's work possible.
#[derive(Default)]
pub struct Problem {
    /// The layout that it came in.
    pub kind: Kind,
    /// How its solutions are run.
    pub running: Running,
    /// The limits of a solution, before its language's allowance.
    pub limits: Limits,
    /// The limits of the languages that have their own, by their ICPC codes.
    pub language_limits: BTreeMap<&'static str, Limits>,
    /// The rules of the languages that have their own, in the same way. They stand in for every test's.
    pub language_rules: BTreeMap<&'static str, Rules>,
    /// How it is marked, if not by the share of tests passed.
    pub scheme: Option<crate::marking::Scheme>,
    /// Works out a longer time limit, when the one in `limits` is only a lower bound.
    pub calibration: Option<Box<dyn Calibration>>,
    /// The rules of any test that has none of its own.
    pub rules: Rules,
    /// Files that go with every solution.
    pub included: Included,
    /// What a difference in whitespace alone comes to.
    pub layout: LayoutPolicy,
    /// A blank line after the whole answer earns a note, and nothing worse.
    pub allows_final_blank_line: bool,
    /// Inputs with known answers, examples first.
    pub tests: Vec<Test>,
    /// Examples that may have been cut wrongly from a page. They give no verdict, and count in no mark.
    pub doubtful: Vec<Test>,
    /// The questions that the student has been asked.
    pub answered: Vec<Answered>,
    /// The doubts about the input to which the student has said no, in English.
    pub ruled_out: Vec<String>,
    /// Second solutions, for where there is no reference.
    pub opinions: Vec<Opinion>,
    /// Answers new inputs.
    pub reference: Option<Box<dyn Reference>>,
    /// Its `input.format`.
    pub format: Option<Format>,
    /// Its `input.format`, while that is marked as a guess.
    pub draft: Option<Format>,
    /// Its statement's text, for the bounds in it.
    pub statement: String,
    /// Whether somebody gave its limits.
    pub limit_source: LimitSource,
    /// Its files that are no test, setting or statement. A solution may count on them, and does not get them.
    pub loose_files: Vec<String>,
    /// Whether what a program prints to ask for input is dropped.
    pub ignores_prompts: bool,
    /// Whether an output is judged by a checker that the ICPC format does not know of.
    pub has_own_checker: bool,
    /// Makes new inputs.
    pub generator: Option<Box<dyn Generator>>,
    /// Inputs that the statement does not settle.
    pub edges: Vec<Edge>,
    /// Functions whose use earns a note. One that starts with `.` is a method.
    pub flagged_calls: Vec<String>,
    /// What a course asks of a solution besides its output.
    pub course_rules: crate::CourseRules,
    /// Whether its tests are calls of Python functions.
    pub has_calls: bool,
    /// Says things in the statement's own terms.
    pub hints: Option<&'static dyn Hints>,
    /// Worked out from `tests` when it is first needed.
    pub(crate) hidden_inputs: OnceLock<HiddenInputs>,
}

/// A time limit that comes from timing the problem's own solutions, which is done only when a
/// solution is slow. Interpreted languages get a limit of their own.
pub trait Calibration: Sync {
    /// The limit by what has been timed so far. It never falls.
    fn limit(&self, is_interpreted: bool) -> Duration;

    /// Times solutions, on `input` first, until the limit is over `time` or nothing suggests that it should be.
    fn raise(&self, input: &[u8], is_interpreted: bool, time: Duration, events: &Events<'_>) -> Result<(), JudgeError>;

    /// Whether the limit was set for judges that run Python on PyPy, and not by timing the usual Python here.
    fn assumes_pypy(&self) -> bool;

    /// Times every solution on every test.
    fn settle(&self, events: &Events<'_>) -> Result<(), JudgeError>;
}

/// An input whose failure is a note, never a verdict.
pub struct Edge {
    /// What is unusual about it, in words that complete "breaks on".
    pub label: Message,
    /// Makes the input.
    pub input: Box<dyn Fn() -> Vec<u8> + Send + Sync>,
}

/// A trusted solution.
pub trait Reference: Sync {
    /// The answer to a valid input.
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, JudgeError>;

    /// What it prints for a stored test, even if failing that very test cost it its trust.
    fn attempt(&self, input: &[u8]) -> Result<Vec<u8>, JudgeError> {
        self.answer(input)
    }

    /// The answers to the first few of these inputs, where it is quicker to get many at once.
    fn answer_many(&self, _inputs: &[&[u8]]) -> Vec<Vec<u8>> {
        Vec::new()
    }

    /// How many of these inputs it gets through, before one that takes it more than `time`.
    fn count_quick(&self, inputs: &[&[u8]], _time: Duration) -> usize {
        inputs.len()
    }

    /// Makes sure that it can answer at all.
    fn prepare(&self) -> Result<(), JudgeError> {
        Ok(())
    }

    /// Makes sure that its answer to `input` does not come from an overrun or an overflow.
    fn audit(&self, _input: &[u8]) -> Result<(), JudgeError> {
        Ok(())
    }

    /// About how long a small input takes it, on any machine.
    fn cost(&self) -> Duration {
        Duration::ZERO
    }
}

/// A source of valid inputs.
pub trait Generator: Sync {
    /// The input with this id, which is always the same.
    fn generate(&self, id: InputId) -> Result<Vec<u8>, JudgeError>;

    /// One of the largest inputs, with its values in this order, if it can make such.
    fn generate_orderly(&self, _seed: u64, _trend: Trend) -> Option<Vec<u8>> {
        None
    }

    /// How many inputs make a fair search, for a program that starts fast or slowly.
    fn usual_runs(&self, is_slow: bool) -> usize;
}

/// One of a statement's rules, as it applies to two items of an output.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The same for every breach of this rule.
    pub code: &'static str,
    /// Why the one item comes first.
    pub reason: Message,
}

/// What a problem can say in its statement's own terms.
pub trait Hints: Sync {
    /// Why `expected` should have been printed where `actual` was.
    fn broken_rule(&self, input: &str, expected: &str, actual: &str) -> Option<Rule>;

    /// The bound that `input` relies on, if it is not the statement's.
    fn assumption(&self, _input: &str) -> Option<Message> {
        None
    }

    /// What to say of a blank line after the answer.
    fn final_blank_line(&self) -> Option<Message> {
        None
    }

    /// What to say of a call that the problem flags.
    fn flagged_call(&self, _name: &str) -> Option<Message> {
        None
    }
}

/// The input without spaces at the ends of lines or blank lines at its end, and with a final newline.
pub fn tidied(input: &[u8]) -> Vec<u8> {
    let lines = input.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.flat_map(|line| [line.trim_ascii_end(), b"\n"]).flatten().copied().collect()
}

impl Problem {
    /// Whether its statement speaks of blank lines, and its answers are not exact enough to settle the last one.
    pub fn may_want_final_blank_line(&self) -> bool {
        self.layout == LayoutPolicy::Note && gabarito_format::infer::speaks_of_blank_lines(&self.statement)
    }

    /// Makes `format` its validator and its generator.
    pub fn adopt(&mut self, format: Format) {
        self.rules.validators.push(Arc::new(format.clone()));
        self.generator = Some(Box::new(format.clone()));
        self.format = Some(format);
    }

    /// Whether it has any stored input, certain or not.
    pub fn has_tests(&self) -> bool {
        !self.tests.is_empty() || !self.doubtful.is_empty()
    }

    /// Whether solutions talk to an interactor. Such a problem has only its stored tests.
    pub fn is_interactive(&self) -> bool {
        self.running == Running::Dialogue
    }

    /// The inputs of the stored tests that students may not see.
    pub fn hidden_inputs(&self) -> &HiddenInputs {
        self.hidden_inputs.get_or_init(|| {
            let mut hidden = HiddenInputs::default();
            for test in self.tests.iter().filter(|test| test.is_hidden) {
                hidden.add(&test.input);
            }
            hidden
        })
    }

    /// The tests that students may see, in the order of [`tests_in_order`](Self::tests_in_order).
    pub fn visible_tests(&self) -> Vec<&Test> {
        self.tests_in_order().into_iter().filter(|test| !test.is_hidden).collect()
    }

    /// Has every output judged by `checker`.
    pub fn use_checker(&mut self, checker: Arc<dyn Checker>) {
        self.change_comparison(|_| Comparison::Checkers(vec![checker.clone()], Vec::new()));
        self.has_own_checker = true;
    }

    /// The examples, then the other stored tests from small to large.
    pub fn tests_in_order(&self) -> Vec<&Test> {
        let mut tests: Vec<&Test> = self.tests.iter().collect();
        tests.sort_by_cached_key(|test| (!test.is_example).then(|| test.input.size()));
        tests
    }

    /// The rules that `test` is judged by.
    pub fn rules_of<'a>(&'a self, test: &'a Test) -> &'a Rules {
        test.rules.as_ref().unwrap_or(&self.rules)
    }

    /// The time limit as far as it is known. A run within it is within the final one.
    pub fn time_limit(&self, is_interpreted: bool) -> Duration {
        self.calibration.as_ref().map_or(self.limits.time, |calibration| calibration.limit(is_interpreted))
    }

    /// Makes the time limit final, however long that takes.
    pub fn settle_time_limit(&self, events: &Events<'_>) -> Result<(), JudgeError> {
        self.calibration.as_ref().map_or(Ok(()), |calibration| calibration.settle(events))
    }

    /// Makes sure that every stored test fits `input.format`, stray whitespace aside.
    pub fn check_format(&self) -> Result<(), JudgeError> {
        let Some(format) = &self.format else { return Ok(()) };
        for test in self.tests_in_order() {
            let text = test.input.text()?;
            let input = crate::setup::split_input(text.as_bytes()).0;
            if let Err(mismatch) = format.validate(input).or_else(|_| format.validate(&tidied(input))) {
                return Err(JudgeError::FormatContradictsTest(test.name.clone(), mismatch));
            }
        }
        Ok(())
    }

    /// Makes sure that the reference's answer to `input` may be held against a solution.
    pub fn audit_reference(&self, input: &[u8]) -> Result<(), JudgeError> {
        self.reference.as_ref().map_or(Ok(()), |reference| reference.audit(input))
    }

    /// What an answer file for `input` would hold: the reference's output, if a checker takes that as one.
    pub fn expected(&self, input: &[u8], comparison: &Comparison) -> Result<Vec<u8>, JudgeError> {
        let answer = self.answer(input)?;
        match comparison.compare(input, &answer, &answer) {
            Ok(Match::Different(_)) | Err(JudgeError::Program { .. }) => Err(JudgeError::UnusableAnswer),
            compared => compared.map(|_| answer),
        }
    }

    /// The same as what to hold an output against. It is unknown if the problem has no reference that works.
    pub(crate) fn expected_if_known(&self, input: &[u8], comparison: &Comparison) -> Result<Expected, JudgeError> {
        if self.check_reference().is_err() {
            return Ok(Expected::Unknown);
        }
        Ok(Expected::Known(self.expected(input, comparison)?, AnswerSource::Reference))
    }

    /// Changes the comparison of every test.
    pub fn change_comparison(&mut self, change: impl Fn(&Comparison) -> Comparison) {
        if self.is_interactive() {
            return;
        }
        let of_tests = self.tests.iter_mut().filter_map(|test| test.rules.as_mut());
        for rules in of_tests.chain(self.language_rules.values_mut()).chain([&mut self.rules]) {
            rules.comparison = change(&rules.comparison);
        }
    }

    /// Gives every language this time limit, before its allowance, in place of the problem's own.
    pub fn set_time_limit(&mut self, time: Duration) {
        self.limits.time = time;
        self.limits.scales_time = true;
        self.limit_source = LimitSource::Stated;
        self.calibration = None;
        self.language_limits.clear();
    }

    /// Whether its time limit is meant for judges that run Python on PyPy.
    pub(crate) fn assumes_pypy(&self) -> bool {
        self.kind == Kind::Icpc && self.calibration.as_ref().is_none_or(|calibration| calibration.assumes_pypy())
    }

    /// Makes sure that there is a reference, and that it works.
    pub fn check_reference(&self) -> Result<(), JudgeError> {
        self.reference.as_ref().ok_or(JudgeError::NoReference)?.prepare()
    }

    /// The generator's input for `id`.
    pub fn generate(&self, id: InputId) -> Result<Vec<u8>, JudgeError> {
        self.generator.as_ref().ok_or(JudgeError::NothingToRun)?.generate(id)
    }

    /// The reference's answer to `input`.
    pub fn answer(&self, input: &[u8]) -> Result<Vec<u8>, JudgeError> {
        self.reference.as_ref().ok_or(JudgeError::NoReference)?.answer(input)
    }
}
