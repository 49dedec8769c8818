//! A finding, with how much the evidence for it weighs; and the choice of what to say.

use gabarito_message::Message;

use crate::code::Spot;
use crate::finding::{Finding, Level};

/// The cause, and what the run shows from outside, count among them.
const MOST_FINDINGS: usize = 3;

/// From `Pattern` up, the heaviest is the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    /// Only says how the output differs.
    Difference,
    /// Where a wrong value went through.
    Trail,
    /// A place that an experiment makes worth a look.
    Hint,
    /// A real defect, with nothing to tie it to this failure.
    Defect,
    /// A pattern in the output or in how the run ended.
    Pattern,
    /// Something that went wrong in this very run.
    Observed,
    /// One small change passes every test tried.
    Mended,
    /// The run itself, or an experiment aimed at it, ties it to the failure.
    Proven,
}

pub(crate) struct Clue {
    /// Its level is what it is if it is not the cause.
    pub finding: Finding,
    pub weight: Weight,
}

impl Clue {
    /// Something that is worth only a note if it is not the cause.
    pub fn new(weight: Weight, code: &str, spot: Option<Spot<'_>>, message: Message) -> Self {
        Self { finding: Finding::note(code, message).at(spot.and_then(Spot::place)), weight }
    }

    /// Something that is wrong with the program, whatever the cause is.
    pub fn defect(weight: Weight, code: &str, spot: Option<Spot<'_>>, message: Message) -> Self {
        Self { finding: Finding::new(Level::Warning, code, message).at(spot.and_then(Spot::place)), weight }
    }

    pub fn with(self, name: &str, value: impl serde::Serialize) -> Self {
        Self { finding: self.finding.with(name, value), ..self }
    }

    fn repeats(&self, earlier: &Self) -> bool {
        let places = self.finding.place.as_ref().zip(earlier.finding.place.as_ref());
        let overlaps = places.is_some_and(|(a, b)| {
            (&a.file, a.line) == (&b.file, b.line) && a.span.start < b.span.end && b.span.start < a.span.end
        });
        overlaps || self.finding.message == earlier.finding.message
    }
}

/// The few findings worth saying, most telling first, and the symptom's index among them.
pub(crate) fn choose(mut clues: Vec<Clue>, symptom: Option<Clue>) -> (Vec<Finding>, usize) {
    clues.sort_by_key(|clue| std::cmp::Reverse(clue.weight));
    let mut kept: Vec<Clue> = Vec::new();
    for clue in clues {
        if kept.len() + usize::from(symptom.is_some()) < MOST_FINDINGS
            && !kept.iter().chain(&symptom).any(|earlier| clue.repeats(earlier))
        {
            kept.push(clue);
        }
    }
    let index = symptom.as_ref().map_or(0, |symptom| kept.partition_point(|clue| clue.weight >= symptom.weight));
    kept.splice(index..index, symptom);
    if let Some(first) = kept.first_mut().filter(|first| first.weight >= Weight::Pattern) {
        first.finding.level = Level::Cause;
    }
    (kept.into_iter().map(|clue| clue.finding).collect(), index)
}
