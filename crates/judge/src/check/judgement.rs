//! What the runs of a check came to.

use std::time::Duration;

use gabarito_message::Message;
use gabarito_runner::languages::Defect;
use serde::{Deserialize, Serialize};

use crate::error::{JudgeError, Rejection};
use crate::marking::TestResult;
use crate::rules::Rules;
use crate::solution::Solution;
use crate::test::Test;
use crate::trial::Trial;
use crate::verdict::Verdict;

/// The result of judging one solution.
#[derive(Default)]
pub struct Judgement<'a> {
    /// How it ended.
    pub outcome: Outcome,
    /// The solution, if it was built.
    pub solution: Option<Solution<'a>>,
    /// An input that shows a fault, and proves none.
    pub suspect: Option<Suspect>,
    /// Things worth knowing that change no verdict.
    pub notes: Vec<Note>,
    /// Inputs on which opinions differ from the solution, the likeliest to be its fault first.
    pub disputes: Vec<Dispute>,
    /// Whether a doubtful example failed as it was read.
    pub may_have_misread: bool,
    /// How far the search got.
    pub tallies: Tallies,
    /// For a list of tests, the run on each, as far as they were run.
    pub listed: Vec<Trial>,
    /// In grading, the result of each test that counts.
    pub results: Vec<TestResult>,
    /// In grading, the longest time of a test that came anywhere near the limit.
    pub slowest: Duration,
}

impl Judgement<'_> {
    /// Whether it met the time limit, on the failure that is reported or on any other test.
    pub(super) fn ran_out_of_time(&self) -> bool {
        let mut verdicts = self.results.iter().map(|result| result.verdict).chain([self.outcome.verdict()]);
        verdicts.any(|verdict| verdict == Verdict::TimeLimit)
    }
}

/// How a judgement ended.
#[derive(Default)]
pub enum Outcome {
    /// No input broke the solution.
    #[default]
    Accepted,
    /// This one did.
    Failed(Box<Failure>),
    /// Only tests that students may not see did, with this verdict.
    FailedHidden(Verdict),
    /// The compiler refused it, and said this.
    DoesNotCompile(String),
    /// Something else was at fault.
    NotJudged(JudgeError),
}

impl Outcome {
    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted => Verdict::Accepted,
            Self::Failed(failure) => failure.trial.verdict,
            Self::FailedHidden(verdict) => *verdict,
            Self::DoesNotCompile(_) => Verdict::CompileError,
            Self::NotJudged(_) => Verdict::NotJudged,
        }
    }
}

/// How many inputs of one kind were planned, and how many passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// How many passed.
    pub passed: usize,
    /// How many were planned.
    pub total: usize,
}

/// How far a search got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tallies {
    /// The statement's examples.
    pub examples: Tally,
    /// The other stored tests.
    pub tests: Tally,
    /// Generated inputs.
    pub generated: Tally,
    /// Inputs that were guessed, or that have no known answer.
    #[serde(default)]
    pub guessed: Tally,
    /// The student's own answers.
    #[serde(default)]
    pub answered: Tally,
    /// Inputs that the statement does not settle.
    pub edges: Tally,
    /// How many inputs were tried, shrinking aside.
    pub runs: usize,
}

/// Where a failing input came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The example of this name.
    Example(String),
    /// The stored test of this name.
    Test(String),
    /// The generated input of this number, from 1.
    Generated(usize),
    /// It was made from a guess at the input's format.
    Guessed,
    /// The user gave it.
    Given,
}

impl Origin {
    pub(crate) fn of(test: &Test) -> Self {
        if test.is_example { Self::Example(test.name.clone()) } else { Self::Test(test.name.clone()) }
    }

    /// The name of the stored test, if it is one.
    pub fn test_name(&self) -> Option<&str> {
        match self {
            Self::Example(name) | Self::Test(name) => Some(name),
            Self::Generated(_) | Self::Guessed | Self::Given => None,
        }
    }
}

/// How shrinking went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shrinking {
    /// No step made it any smaller.
    Finished,
    /// The time ran out; this is the best so far.
    OutOfTime,
    /// It was not asked for.
    Skipped,
    /// There is no way to tell a valid input.
    NeedsValidator,
    /// There is no way to answer a new input.
    NeedsReference,
    /// A smaller input was sought by a guess at the format, and is the suspect if there is one.
    Guessed,
    /// The problem's validator cannot run here, or refuses the stored test.
    ValidatorRefuses,
    /// The reference does not run, disagrees with a stored test, or has a defect.
    Untrusted,
}

/// A failing input.
pub struct Failure {
    /// The run on the smallest input.
    pub trial: Trial,
    /// How it was judged.
    pub rules: Rules,
    /// Where the first failing input came from.
    pub origin: Origin,
    /// That input's lines and bytes.
    pub original_size: (usize, usize),
    /// How shrinking went.
    pub shrinking: Shrinking,
}

/// An input that shows a fault, and proves none: it was guessed, or so was the limit, or an ordinary run survives it.
pub struct Suspect {
    /// The input and the run. The verdict is `Accepted` if only the sanitizers see the fault.
    pub failure: Failure,
    /// What the sanitizers see, in that case.
    pub defect: Option<Defect>,
    /// What decides whether the input is legal, if one thing does.
    pub question: Option<Message>,
}

impl From<Failure> for Suspect {
    fn from(failure: Failure) -> Self {
        Self { failure, defect: None, question: None }
    }
}

/// An input on which some opinions print something else than the solution does.
#[derive(Clone, Debug)]
pub struct Dispute {
    /// The input.
    pub input: Vec<u8>,
    /// What the solution prints.
    pub output: Vec<u8>,
    /// What the most of those that differ from it print.
    pub answer: Vec<u8>,
    /// Their names.
    pub against: Vec<String>,
    /// How many opinions agree with the solution.
    pub in_favour: usize,
}

/// Why an opinion is not listened to.
#[derive(Debug)]
pub enum Objection {
    /// It does not compile, or its language is not installed.
    DoesNotBuild,
    /// It fails this test.
    FailsTest(String),
    /// It differs from the student's answer in this file.
    Refuted(String),
}

/// Something worth knowing that changes no verdict.
#[derive(Debug)]
pub enum Note {
    /// This file does not compile, and the program does without it.
    LeftOut(String),
    /// The program tests `ONLINE_JUDGE`, and passed with it defined, or with it undefined.
    OnlineJudge(bool),
    /// The program ran out of time under the usual Python, and did better under PyPy.
    PyPy,
    /// A run with a fault of layout that is tolerated, or that a worse fault outranks.
    Layout(Box<Trial>, Origin),
    /// A blank line after the whole answer, which the problem allows.
    FinalBlankLine,
    /// This test is not Unicode, and nobody named its encoding.
    AssumedEncoding(String),
    /// What the program prints to ask for input was left out, as VPL mostly does.
    VplPrompts,
    /// The program reads the first of these files, and writes the second.
    UsesFiles(Option<String>, Option<String>),
    /// The edge input with this label gets this verdict.
    Edge(Message, Verdict),
    /// The given input is not one that a judge would send, so its result decides nothing.
    GivenInputIsEdge(Rejection, Box<Trial>),
    /// The reference could not answer an input of this many bytes, so from there on no output was checked.
    SlowReference(usize),
    /// Only the stored tests were run, for this reason.
    NothingGenerated(JudgeError),
    /// Inputs were made from a guess: the draft `input.format`, or else what the tests suggest, in these words.
    Guessed(Option<Message>),
    /// The program reads on past the guessed inputs, so the guess must lack what ends an input.
    GuessLacksEnd,
    /// New inputs took longer than this, so not all of this many were tried.
    SearchCutShort(Duration, usize),
    /// New calls were made, with arguments like those of the tests.
    VariedCalls,
    /// No shape fits the tests, so they were only altered.
    Mutated,
    /// Inputs were tried with no answer to hold them against. Whether the sanitizers ran too.
    Unanswered(bool),
    /// The failure is on an input with no known answer, so it rests on the format alone.
    RestsOnFormat,
    /// The program's output on the given input, which has no known answer.
    Output(Vec<u8>),
    /// It fails this input, whose values are far beyond those of the tests.
    FarValues(Box<Trial>),
    /// With an example's cases in the opposite order, it gives them other answers.
    DependsOnOrder(Box<Trial>),
    /// The opinion of this name was left out.
    OpinionDropped(String, Objection),
    /// This many opinions agree with the solution on this many inputs, which are all that they could answer.
    OpinionsAgree(usize, usize),
    /// The solution passed, but `input.format` has this fault.
    DoubtfulFormat(JudgeError),
}
