//! A judged run.

use gabarito_runner::{Exception, Execution};

use crate::compare::{LayoutPolicy, Match, words};
use crate::expected::Expected;
use crate::verdict::Verdict;

/// A judged run.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The input.
    pub input: Vec<u8>,
    /// The answer.
    pub expected: Expected,
    /// The run, with its output.
    pub execution: Execution,
    /// The verdict.
    pub verdict: Verdict,
    /// How the output compares with the answer.
    pub matched: Match,
    /// The uncaught exception that ended the run.
    pub exception: Option<Exception>,
    /// The points that an interactor gave.
    pub score: Option<crate::compare::Score>,
    /// In an interactive problem, how many turns the dialogue had.
    pub turns: Option<usize>,
    pub(crate) first_wrong_word: Option<usize>,
}

impl Trial {
    /// Where the answer and the output first differ in a way that counts, as a byte of each.
    pub fn first_difference(&self) -> Option<(usize, usize)> {
        let (expected, actual) = (self.expected.known()?, &self.execution.stdout[..]);
        let shared = |a: &[u8], b: &[u8]| a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let Some(word) = self.first_wrong_word else {
            return (expected != actual).then(|| shared(expected, actual)).map(|at| (at, at));
        };
        let start =
            |text: &[u8]| words(text).nth(word).map_or(text.len(), |word| word.as_ptr().addr() - text.as_ptr().addr());
        let (a, b) = (start(expected), start(actual));
        let inside = shared(&expected[a..], &actual[b..]);
        Some((a + inside, b + inside))
    }

    /// Whether this shows the same fault as `other`, as far as can be told from outside.
    pub fn fails_like(&self, other: &Self) -> bool {
        let crash = |trial: &Self| (trial.execution.ending, trial.exception.as_ref().map(|found| found.name.clone()));
        self.verdict == other.verdict && (self.verdict != Verdict::RuntimeError || crash(self) == crash(other))
    }

    /// Whether it passed, and leaves nothing to say.
    pub(crate) fn is_perfect(&self, policy: LayoutPolicy) -> bool {
        self.verdict == Verdict::Accepted && !self.matched.has_layout_fault(policy)
    }

    /// Whether it fails whatever the answer is.
    pub fn needs_no_answer(&self) -> bool {
        self.verdict == Verdict::RuntimeError || self.verdict.is_limit()
    }

    /// Whether the only difference from the answer is one more blank line at the end.
    pub fn adds_final_blank_line(&self) -> bool {
        self.expected.known().is_some_and(|answer| self.execution.stdout.strip_suffix(b"\n") == Some(answer))
    }
}
