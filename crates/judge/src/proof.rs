//! What counts as proof. A failed run rests on an input, an answer and a limit, and the weakest of the three decides.

use crate::expected::AnswerSource;
use crate::trial::Trial;
use crate::verdict::Verdict;

/// With no answer, nobody knows how long the right output is. Only from an input under this size is megabytes too much.
const MAX_TINY_INPUT_BYTES: usize = 1000;

/// Who says that a judge could send an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputSource {
    /// It is a test that everyone gets: a stored one, or one of a class's suite.
    Test,
    /// The problem's own format or validator accepts it.
    Validated,
    /// The user gave it, or the user's generator did, and nothing can check it.
    Unchecked,
    /// It comes from a guess at the format.
    Guessed,
    /// It is an example that may have been cut wrongly from its page, or a student's own test.
    Doubtful,
}

/// Who says how much time and memory a solution has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LimitSource {
    /// The problem or the user.
    Stated,
    /// Nobody, so the usual limits stand in.
    #[default]
    Usual,
}

/// What a run shows of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Proof {
    /// No fault.
    Nothing,
    /// A fault, if a guess holds. The solution stays accepted.
    Suspect,
    /// A fault.
    Verdict,
}

/// What `trial` proves.
pub(crate) fn proof(trial: &Trial, input: InputSource, limit: LimitSource) -> Proof {
    let is_answered = trial.expected.known().is_some();
    let may_need_the_room = !is_answered && trial.input.len() >= MAX_TINY_INPUT_BYTES;
    if trial.verdict == Verdict::Accepted || trial.verdict == Verdict::OutputLimit && may_need_the_room {
        return Proof::Nothing;
    }
    let is_input_sure = match input {
        InputSource::Test | InputSource::Validated => true,
        // That the trusted solution answers it is the only sign that it is legal.
        InputSource::Unchecked => is_answered,
        InputSource::Guessed | InputSource::Doubtful => false,
    };
    let is_answer_sure = match trial.expected.source() {
        Some(AnswerSource::Test | AnswerSource::Reference) => true,
        Some(AnswerSource::Opinion | AnswerSource::Student) => false,
        // Without an answer, only a crash or a limit fails a run.
        None => true,
    };
    let is_limit_sure = match limit {
        _ if !trial.verdict.is_limit() => true,
        LimitSource::Stated => true,
        // Whoever made the tests or the trusted solution could have given other limits.
        LimitSource::Usual => is_answered || input == InputSource::Test,
    };
    if is_input_sure && is_answer_sure && is_limit_sure { Proof::Verdict } else { Proof::Suspect }
}
