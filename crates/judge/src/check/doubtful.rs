//! Examples that may have been cut wrongly from their page. Failing one makes a suspect, and never a verdict.

use gabarito_runner::{Ending, regex};

use super::evidence::Found;
use super::judgement::Judgement;
use super::settings::Check;
use crate::compare::words;
use crate::error::JudgeError;
use crate::expected::Expected;
use crate::proof::InputSource;
use crate::solution::{Solution, Timing};
use crate::test::Test;
use crate::trial::Trial;

/// An example of more lines than this is not cut anew.
const MAX_LINES: usize = 40;

impl Check<'_> {
    /// Runs these examples, up to the first that fails.
    pub(super) fn try_doubtful(
        &self,
        solution: &Solution<'_>,
        examples: &[&Test],
        judgement: &mut Judgement<'_>,
    ) -> Result<(), JudgeError> {
        judgement.tallies.examples.total += examples.len();
        for example in examples {
            let trial = solution.attempt_test(example, solution.usual_timing())?;
            let trial = solution.confirmed_on_test(trial, example, self.events)?;
            judgement.tallies.runs += 1;
            let has_failed = trial.verdict.is_worse_than_layout();
            if has_failed && !fills_gaps(&trial) && !self.passes_another_cut(solution, &trial) {
                let found = Found { input_source: InputSource::Doubtful, ..Found::on_test(trial, example, self.problem) };
                return self.report(solution, found, judgement);
            }
            judgement.tallies.examples.passed += 1;
        }
        Ok(())
    }

    /// Whether the example's lines part elsewhere into an input that the program reads to its last line, and the very
    /// answer that it then prints. Both are still the page's own text.
    fn passes_another_cut(&self, solution: &Solution<'_>, failed: &Trial) -> bool {
        let whole = [&failed.input, failed.expected.text()].concat();
        let lines: Vec<&[u8]> = whole.split_inclusive(|&byte| byte == b'\n').collect();
        if lines.len() > MAX_LINES {
            return false;
        }
        let timing = Timing::shared(solution.time_limit() / 10);
        let output = |cut: usize| {
            let trial = solution.attempt(&lines[..cut].concat(), &Expected::Unknown, &self.problem.rules, timing).ok()?;
            (trial.execution.ending == Ending::Exited(0)).then_some(trial.execution.stdout)
        };
        let is_right = |cut: usize| {
            let Some(printed) = output(cut) else { return false };
            words(&printed).eq(words(&lines[cut..].concat())) && output(cut - 1) != Some(printed)
        };
        (1..lines.len()).take_while(|_| !self.events.is_cancelled()).any(is_right)
    }
}

/// Whether the answer is shortened, and the output has all that it shows.
fn fills_gaps(trial: &Trial) -> bool {
    let answer = String::from_utf8_lossy(trial.expected.text());
    let output = String::from_utf8_lossy(&trial.execution.stdout);
    !trial.needs_no_answer() && matches_shortened(&answer, &output)
}

/// Dots stand for any words, and in a shortened answer a word with `?` for any one word.
fn matches_shortened(answer: &str, output: &str) -> bool {
    let pieces: Vec<Vec<&str>> =
        regex!(r"(?:\. ?){3,}|[…⋮]").split(answer).map(|piece| piece.split_whitespace().collect()).collect();
    let [first, middle @ .., last] = &pieces[..] else { return false };
    let printed: Vec<&str> = output.split_whitespace().collect();
    let is_at = |piece: &[&str], at: usize| {
        let is_alike = |(shown, own): (&&str, &&str)| shown == own || shown.contains('?');
        printed.get(at..at + piece.len()).is_some_and(|own| piece.iter().zip(own).all(is_alike))
    };
    let mut next = first.len();
    for piece in middle {
        let Some(at) = (next..=printed.len()).find(|&at| is_at(piece, at)) else { return false };
        next = at + piece.len();
    }
    is_at(first, 0) && next + last.len() <= printed.len() && is_at(last, printed.len() - last.len())
}

#[test]
fn dots_stand_for_what_is_left_out() {
    assert!(matches_shortened("2\n4\n...\n10\n", "2\n4\n6\n8\n10\n"));
    assert!(matches_shortened("I=1\n...\nI=3\n.....\nI=?\n", "I=1 I=2 I=3 I=4 I=5"));
    for output in ["4 6 10", "2 4 6 8", "2 4", "2 10"] {
        assert!(!matches_shortened("2\n4\n...\n10\n", output), "{output}");
    }
    assert!(!matches_shortened("why?", "because"));
}
