//! What a check found.

use gabarito_runner::Guard;

use crate::{Cause, Fault, Finding, Rejection, Sanitizer, Trial, Verdict};

/// The outcome of a check.
#[derive(Debug)]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// The smallest failure found, for a verdict that comes from a run.
    pub failure: Option<Failure>,
    /// What the compiler said, for a compile error.
    pub complaint: Option<String>,
    /// Why the solution was not judged, if it was not.
    pub fault: Option<Fault>,
    /// Things worth knowing that change no verdict.
    pub notes: Vec<Note>,
    /// For examples, stored tests, generated and edge inputs: how many passed, and how many were planned.
    pub tallies: [(usize, usize); 4],
    /// How many inputs were tried, shrinking aside.
    pub runs: usize,
}

impl Report {
    pub(crate) fn new() -> Self {
        Self {
            verdict: Verdict::Accepted,
            failure: None,
            complaint: None,
            fault: None,
            notes: Vec::new(),
            tallies: [(0, 0); 4],
            runs: 0,
        }
    }
}

impl From<Fault> for Report {
    fn from(fault: Fault) -> Self {
        Self { verdict: Verdict::NotJudged, fault: Some(fault), ..Self::new() }
    }
}

/// Where a failing input came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The example of this name.
    Example(String),
    /// The stored test of this name.
    Test(String),
    /// The generated input of this number, from 1.
    Generated(usize),
    /// The user gave it.
    Given,
}

/// How shrinking went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The validator refuses the failing test itself, or the reference fails it.
    Untrusted,
}

/// A failing input and its cause.
#[derive(Debug)]
pub struct Failure {
    /// The run on the smallest input.
    pub trial: Trial,
    /// What that run shows.
    pub cause: Cause,
    /// What the sanitizers found on it.
    pub sanitizer: Option<Sanitizer>,
    /// Where the first failing input came from.
    pub origin: Origin,
    /// That input's lines and bytes.
    pub original_size: (usize, usize),
    /// How shrinking went.
    pub shrinking: Shrinking,
}

/// Something worth knowing that changes no verdict.
#[derive(Debug)]
pub enum Note {
    /// Something in the source.
    Habit(Finding),
    /// This file does not compile, and the program does without it.
    LeftOut(String),
    /// A fault of layout that is tolerated, or that a worse fault outranks.
    Layout(Cause),
    /// A blank line after the whole answer, which the problem allows.
    FinalBlankLine,
    /// The edge input with this label gets this verdict.
    Edge(String, Verdict),
    /// The given input is not one that a judge would send, so its failure is only a note.
    GivenInputIsEdge(Rejection, Box<Trial>),
    /// The reference could not answer an input of this many bytes, so the search ended there.
    SlowReference(usize),
    /// Only the stored tests were run, since the reference has this fault.
    NothingGenerated(Fault),
    /// The sandbox lacks these guards here.
    MissingGuards(Vec<Guard>),
}

/// What a check is doing now.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// Building the solution.
    Compiling,
    /// Running this input of this many.
    Testing(usize, usize),
    /// Shrinking, and down to this many bytes.
    Shrinking(usize),
}
