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

/// Examples of more lines than this are not cut anew.
const MAX_LINES: usize = 60;

impl Check<'_> {
    /// Runs these examples, up to the first that fails.
    pub(super) fn try_doubtful(
        &self,
        solution: &Solution<'_>,
        examples: &[&Test],
        judgement: &mut Judgement<'_>,
    ) -> Result<(), JudgeError> {
        judgement.tallies.examples.total += examples.len();
        for (nth, example) in examples.iter().enumerate() {
            let trial = solution.attempt_test(example, solution.usual_timing())?;
            let trial = solution.confirmed_on_test(trial, example, self.events)?;
            judgement.tallies.runs += 1;
            if !trial.verdict.is_worse_than_layout() || fills_gaps(&trial) {
                judgement.tallies.examples.passed += 1;
                continue;
            }
            judgement.may_have_misread = true;
            if self.passes_other_cuts(solution, &examples[nth..])? {
                judgement.tallies.examples.passed += examples.len() - nth;
                return Ok(());
            }
            let found = Found { input_source: InputSource::Doubtful, ..Found::on_test(trial, example, self.problem) };
            return self.report(solution, found, judgement);
        }
        Ok(())
    }

    /// Whether the examples' lines part elsewhere into inputs, each followed by the very answer that the program prints
    /// for it. Both are still the page's own text.
    fn passes_other_cuts(&self, solution: &Solution<'_>, examples: &[&Test]) -> Result<bool, JudgeError> {
        let mut text = String::new();
        for example in examples {
            text += &example.input.text()?;
            text += &example.answer.text()?;
        }
        let lines: Vec<&str> = text.split_inclusive('\n').filter(|line| !line.trim().is_empty()).collect();
        if lines.len() > MAX_LINES {
            return Ok(false);
        }
        let mut rest = &lines[..];
        while let Some(length) = self.first_example(solution, rest) {
            rest = &rest[length..];
        }
        Ok(rest.is_empty())
    }

    /// How many of these lines are an input that the program reads to its last line, and then its output.
    fn first_example(&self, solution: &Solution<'_>, lines: &[&str]) -> Option<usize> {
        let timing = Timing::shared(solution.time_limit() / 10);
        let output = |cut: usize| {
            let input = lines[..cut].concat();
            let trial = solution.attempt(input.as_bytes(), &Expected::Unknown, &self.problem.rules, timing).ok()?;
            (trial.execution.ending == Ending::Exited(0)).then_some(trial.execution.stdout)
        };
        let mut shorter = output(0);
        for cut in (1..lines.len()).take_while(|_| !self.events.is_cancelled()) {
            let printed = output(cut);
            if let Some(printed) = printed.as_ref().filter(|_| printed != shorter) {
                let is_printed = |end: &usize| words(printed).eq(words(lines[cut..*end].concat().as_bytes()));
                if let Some(end) = (cut + 1..=lines.len()).find(is_printed) {
                    return Some(end);
                }
            }
            shorter = printed;
        }
        None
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
