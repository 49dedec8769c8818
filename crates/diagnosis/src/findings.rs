//! What the rules have found so far, and the choice of what to say.

use gabarito_message::Message;
use gabarito_syntax::{Edits, Node};

use crate::code::Code;
use crate::finding::{Finding, Level};

/// Of those about the code. The cause, and what the run shows from outside, count among them.
const MAX_RANKED: usize = 3;

/// What ties a finding to the failure, from the weakest. From `Pattern` up, the strongest is the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Proof {
    /// It only says how the output differs.
    Difference,
    /// A wrong value went through here.
    Trail,
    /// An experiment makes the place worth a look.
    Hint,
    /// It is a real defect, with nothing to tie it to this failure.
    Unrelated,
    /// It is a pattern in the output, or in how the run ended.
    Pattern,
    /// It went wrong in this very run.
    Observed,
    /// One small change, out of many tried, passes every test.
    Mended,
    /// The run itself, or an experiment aimed at it, ties it to the failure.
    Confirmed,
}

pub(crate) struct Proven {
    pub proof: Proof,
    pub finding: Finding,
}

impl Proven {
    fn repeats(&self, earlier: &Self) -> bool {
        let locations = self.finding.location.as_ref().zip(earlier.finding.location.as_ref());
        locations.is_some_and(|(own, other)| own.overlaps(other)) || self.finding.message == earlier.finding.message
    }

    /// Whether it is about memory whose content is left to chance.
    pub fn reads_garbage(&self) -> bool {
        matches!(self.finding.code, Code::UnsetVariable | Code::IndexOutside)
    }
}

/// A finding that is said only if the program passes with these edits.
pub(crate) struct Fix<'a> {
    pub finding: Finding,
    pub node: Node<'a>,
    pub edits: Edits<'a>,
}

#[derive(Default)]
pub(crate) struct Findings<'a> {
    /// In the order of the rules, which breaks ties.
    pub proven: Vec<Proven>,
    /// What the failed run shows from outside.
    pub symptom: Option<Proven>,
    /// Said after the others, whatever those are.
    pub remarks: Vec<Finding>,
    /// Waiting to be tried.
    pub fixes: Vec<Fix<'a>>,
    /// Whether the output changes from run to run, so that one pass proves nothing.
    pub output_varies: bool,
    /// Whether running the program again could add nothing.
    pub is_closed: bool,
}

impl<'a> Findings<'a> {
    pub fn add(&mut self, proof: Proof, finding: Finding) {
        self.proven.push(Proven { proof, finding });
    }

    /// Adds a finding that competes for nothing.
    pub fn remark(&mut self, finding: Finding) {
        if self.remarks.iter().all(|said| said.message != finding.message) {
            self.remarks.push(finding);
        }
    }

    /// Proposes a fix. If it works, the slip that it undoes is the cause.
    pub fn propose(&mut self, code: Code, node: Node<'a>, message: Message, edits: Edits<'a>) {
        if !edits.is_empty() {
            self.fixes.push(Fix { finding: Finding::defect(code, message).at(node), node, edits });
        }
    }

    /// Makes this what the run shows from outside.
    pub fn set_symptom(&mut self, finding: Finding) {
        let proof = if finding.level == Level::Cause { Proof::Pattern } else { Proof::Difference };
        self.symptom = Some(Proven { proof, finding: Finding { level: Level::Note, ..finding } });
    }

    /// Takes the findings of this code for effects, of which something else says more.
    pub fn weaken(&mut self, code: Code, at_most: Proof) {
        for proven in self.proven.iter_mut().filter(|proven| proven.finding.code == code) {
            proven.proof = proven.proof.min(at_most);
        }
    }

    /// Whether a rule has found this. The symptom does not count.
    pub fn has(&self, code: Code) -> bool {
        self.proven.iter().any(|proven| proven.finding.code == code)
    }

    /// Whether a rule has found anything with this much proof.
    pub fn reaches(&self, proof: Proof) -> bool {
        self.proven.iter().any(|proven| proven.proof >= proof)
    }

    /// Whether the failure is tied to memory whose content is left to chance.
    pub fn blames_garbage(&self) -> bool {
        self.proven.iter().any(|proven| proven.proof > Proof::Unrelated && proven.reads_garbage())
    }

    /// The one that would be said first.
    pub fn strongest(&mut self) -> Option<&mut Finding> {
        let all = self.proven.iter_mut().chain(&mut self.symptom);
        // Of equals, `max_by_key` takes the last.
        all.rev().max_by_key(|proven| proven.proof).map(|proven| &mut proven.finding)
    }

    /// What is worth saying, most telling first, and the symptom's index in that.
    pub fn ranked(mut self) -> (Vec<Finding>, usize) {
        self.proven.sort_by_key(|proven| std::cmp::Reverse(proven.proof));
        let room = MAX_RANKED - usize::from(self.symptom.is_some());
        let mut kept: Vec<Proven> = Vec::new();
        for proven in self.proven {
            if kept.len() < room && !kept.iter().chain(&self.symptom).any(|earlier| proven.repeats(earlier)) {
                kept.push(proven);
            }
        }
        let mut index = 0;
        if let Some(symptom) = self.symptom {
            index = kept.partition_point(|proven| proven.proof >= symptom.proof);
            kept.insert(index, symptom);
        }
        if let Some(first) = kept.first_mut().filter(|first| first.proof >= Proof::Pattern) {
            first.finding.level = Level::Cause;
        }
        (kept.into_iter().map(|proven| proven.finding).chain(self.remarks).collect(), index)
    }
}

#[test]
fn the_strongest_proof_is_the_cause_and_the_first_of_equals() {
    use gabarito_message::Localize;
    let finding = |code: Code| Finding::note(code, code.to_message());
    let mut findings = Findings::default();
    findings.set_symptom(finding(Code::OutputDiffers));
    findings.add(Proof::Hint, finding(Code::PartialChange));
    findings.add(Proof::Observed, finding(Code::ReadFailed));
    findings.add(Proof::Observed, finding(Code::InputUnread));
    let (ranked, symptom) = findings.ranked();
    let said: Vec<_> = ranked.iter().map(|finding| (finding.code, finding.level)).collect();
    assert_eq!(
        said,
        [(Code::ReadFailed, Level::Cause), (Code::InputUnread, Level::Note), (Code::OutputDiffers, Level::Note)]
    );
    assert_eq!(symptom, 2);
}
