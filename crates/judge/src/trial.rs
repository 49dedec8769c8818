//! A judged run.

use gabarito_runner::{Exception, Execution};

use crate::compare::{Match, words};
use crate::verdict::Verdict;

/// A judged run.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The input.
    pub input: Vec<u8>,
    /// The answer.
    pub expected: Vec<u8>,
    /// The run, with its output.
    pub execution: Execution,
    /// The verdict.
    pub verdict: Verdict,
    /// How the output compares with the answer.
    pub matched: Match,
    /// The uncaught exception that ended the run.
    pub exception: Option<Exception>,
    /// The points that an interactor gave.
    pub score: Option<crate::marking::Score>,
    /// In an interactive problem, how many turns the dialogue had.
    pub turns: Option<usize>,
    pub(crate) first_wrong_word: Option<usize>,
}

impl Trial {
    /// Where the answer and the output first differ in a way that counts, as a byte of each.
    pub fn first_difference(&self) -> Option<(usize, usize)> {
        let (expected, actual) = (&self.expected[..], &self.execution.stdout[..]);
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

    /// Whether it fails whatever the answer is.
    pub fn needs_no_answer(&self) -> bool {
        self.verdict == Verdict::RuntimeError || self.verdict.is_limit()
    }

    /// The run as it stands when its answer is not known: whatever it printed will do.
    pub(crate) fn without_answer_unless(self, is_answered: bool) -> Self {
        if is_answered {
            return self;
        }
        let verdict = if self.needs_no_answer() { self.verdict } else { Verdict::Accepted };
        Self { verdict, expected: Vec::new(), matched: Match::Different(None), first_wrong_word: None, ..self }
    }

    /// Whether the only difference from the answer is one more blank line at the end.
    pub fn adds_final_blank_line(&self) -> bool {
        self.execution.stdout.strip_suffix(b"\n") == Some(&self.expected)
    }
}
