//! How a program reads is evidence for the shape of its input. One that passes the examples, and then waits for more of
//! a guessed input or wants another kind of value in it, shows a fault of the guess.

use gabarito_runner::{Ending, regex};

use super::settings::Check;
use crate::expected::Expected;
use crate::rules::Rules;
use crate::solution::{Solution, Timing};
use crate::trial::Trial;

impl Check<'_> {
    /// Whether a guessed input fails only for want of what ends the examples, such as a last line of -1.
    /// Then half an example fails too, and the input is fine once an example follows it.
    pub(super) fn only_lacks_its_end(&self, solution: &Solution<'_>, failed: &Trial) -> bool {
        let ends_well = |input: &[u8], time| {
            let trial = solution.attempt(input, &Expected::Unknown, &self.problem.rules, Timing::shared(time));
            trial.is_ok_and(|trial| trial.execution.ending == Ending::Exited(0))
        };
        let example = self
            .problem
            .tests_in_order()
            .into_iter()
            .chain(&self.problem.doubtful)
            .next()
            .and_then(|test| test.input.text().ok());
        example.filter(|_| failed.needs_no_answer()).is_some_and(|example| {
            let half: String = example.split_inclusive('\n').take(example.lines().count() / 2).collect();
            ends_well(&[&failed.input, example.as_bytes()].concat(), solution.time_limit())
                && !ends_well(half.as_bytes(), solution.time_limit() / 5)
        })
    }
}

/// Whether more input changes what the program does, so that it was owed some.
pub(super) fn reads_on(solution: &Solution<'_>, trial: &Trial, more: &str, rules: &Rules) -> bool {
    let longer = [&trial.input, more.as_bytes()].concat();
    let Ok(other) = solution.attempt(&longer, &Expected::Unknown, rules, solution.usual_timing()) else { return false };
    other.execution.ending != trial.execution.ending || other.execution.stdout != trial.execution.stdout
}

/// Whether it stopped at a word or a fraction where it wanted an integer. An integer too large for it is its own fault.
pub(super) fn wants_integer(trial: &Trial) -> bool {
    let stderr = String::from_utf8_lossy(&trial.execution.stderr);
    let refused = regex!(
        r#"(?:invalid literal for int\(\) with base 10:|NumberFormatException: For input string:) ['"]([^\s'"]+)['"]"#
    );
    let input = String::from_utf8_lossy(&trial.input);
    let is_no_integer = |word: &str| !regex!(r"^[-+]?\d+$").is_match(word);
    refused
        .captures(&stderr)
        .is_some_and(|found| is_no_integer(&found[1]) && input.split_whitespace().any(|word| *word == found[1]))
}
