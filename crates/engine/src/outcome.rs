//! How a check ended, and the runs that show it.

use gabarito_judge::compare::readable;
use gabarito_judge::{AnswerSource, Origin, Trial, Verdict};
use gabarito_message::Message;
use serde::{Deserialize, Serialize};

/// How a check ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Outcome {
    /// No input broke the solution.
    Accepted,
    /// It fails the one input that was given, but a judge would not send that input.
    FailsUnusualInput(Run),
    /// An input broke it.
    Failed(Box<Failure>),
    /// Only tests that students may not see broke it.
    FailedHidden {
        /// How.
        verdict: Verdict,
    },
    /// The compiler refused it.
    DoesNotCompile {
        /// What the compiler said.
        output: String,
    },
    /// The machine, the problem or the reference may be at fault.
    NotJudged {
        /// Which, and why.
        reason: Message,
    },
    /// The sink cancelled the check.
    Cancelled,
}

impl Outcome {
    /// What a judge would say.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted | Self::FailsUnusualInput(_) => Verdict::Accepted,
            Self::Failed(failure) => failure.run.verdict,
            Self::FailedHidden { verdict } => *verdict,
            Self::DoesNotCompile { .. } => Verdict::CompileError,
            Self::NotJudged { .. } | Self::Cancelled => Verdict::NotJudged,
        }
    }
}

/// The smallest failure found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    /// The run on the smallest input.
    pub run: Run,
    /// Where the first failing input came from.
    pub origin: Origin,
    /// That input's lines.
    pub original_lines: usize,
    /// That input's bytes.
    pub original_bytes: usize,
    /// The index of the finding that says what the run shows from outside.
    pub symptom: usize,
    /// The bound that the input relies on, if it is not the statement's.
    pub assumption: Option<Message>,
}

/// A solution's run on one input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// Its verdict.
    pub verdict: Verdict,
    /// The input.
    pub input: String,
    /// The answer.
    pub expected: String,
    /// Where the answer came from, if it is known.
    #[serde(default)]
    pub answer_from: Option<AnswerSource>,
    /// What the solution printed.
    pub actual: String,
    /// The start and the end of its standard error.
    pub stderr: String,
    /// Where `expected` and `actual` first differ in a way that counts, as a byte of each.
    pub first_difference: Option<(usize, usize)>,
    /// Whether `actual` is a dialogue with an interactor.
    #[serde(default)]
    pub is_dialogue: bool,
}

impl Run {
    /// Whether the input is a call of a function.
    pub fn is_call(&self) -> bool {
        gabarito_judge::last_call(&self.input).is_some()
    }
}

impl From<&Trial> for Run {
    fn from(trial: &Trial) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (expected, actual) = (trial.expected.text(), &trial.execution.stdout);
        Self {
            verdict: trial.verdict,
            input: readable(&trial.input).into_owned(),
            expected: text(expected),
            answer_from: trial.expected.source(),
            actual: text(actual),
            stderr: text(&trial.execution.stderr),
            is_dialogue: trial.turns.is_some(),
            first_difference: trial
                .first_difference()
                .filter(|_| trial.turns.is_none())
                .map(|(a, b)| (text(&expected[..a]).len(), text(&actual[..b]).len())),
        }
    }
}
