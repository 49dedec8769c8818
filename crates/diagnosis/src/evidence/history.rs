//! The values that one run had, in their order.

use gabarito_runner::Sources;
use gabarito_syntax::{Kind, Node, SourceFile, Variables};

use super::profile::{Profile, Role, Settings, Stop, Value, copy_with_probes};
use super::subject::Subject;

/// A longer run has more values than the recorders keep.
const MAX_STEPS: u64 = 100_000;
/// The recorders keep 50,000 records of all kinds.
const MAX_VALUES: usize = 30_000;

pub(crate) struct History<'f> {
    pub profile: Profile<'f>,
}

impl<'f> History<'f> {
    /// Of `sources`, which are the subject's or a changed copy's, and whose own files are `files`.
    pub fn record(subject: &Subject<'_>, sources: &Sources, files: &'f [SourceFile], input: &[u8]) -> Option<Self> {
        let (copy, sites) = copy_with_probes(sources, files, &Variables::of(files))?;
        let program = subject.build_unoptimised(copy).ok()?;
        let settings = Settings { steps: MAX_STEPS, ..Settings::default() };
        let execution = subject.run_within(subject.limits(), &program, input, &settings.environment())?;
        Some(Self { profile: Profile::read(execution, &sites, |_, _| None) })
    }

    pub fn values(&self) -> &[Value<'f>] {
        &self.profile.values
    }

    /// Whether it has every value of the run, so that "never" and "last" can be said.
    pub fn is_whole(&self) -> bool {
        matches!(self.profile.stop, Stop::Ended | Stop::Crashed) && self.values().len() < MAX_VALUES
    }

    /// Whether it is the same run as that of `profile`, as far as it goes.
    pub fn follows(&self, profile: &Profile<'_>) -> bool {
        match self.profile.stop {
            Stop::OutOfSteps => {
                profile.steps >= MAX_STEPS && profile.execution.stdout.starts_with(&self.profile.execution.stdout)
            }
            _ => self.profile.looks_like(&profile.execution),
        }
    }

    /// What `part` read on its way to the value at `end`, each thing once.
    pub fn reads_before(&self, end: usize, part: Node<'f>) -> Vec<(usize, &Value<'f>)> {
        let function = part.enclosing(Kind::Function);
        let mut reads: Vec<(usize, &Value<'f>)> = Vec::new();
        for (index, value) in self.values()[..end].iter().enumerate().rev() {
            let is_own = value.role == Role::Read && part.contains(value.node);
            let is_repeated = reads.iter().any(|(_, read)| read.node == value.node);
            // What a call did in between is passed over. After a call of itself, what comes before may be of any depth.
            let is_of_call = !reads.is_empty() && value.node.enclosing(Kind::Function) != function;
            if is_own && !is_repeated {
                reads.push((index, value));
            } else if !is_of_call {
                break;
            }
        }
        reads.sort_by_key(|(_, read)| read.node.start());
        let mut seen = std::collections::HashSet::new();
        reads.retain(|(_, read)| seen.insert(read.node.text()));
        reads
    }

    /// Where each ends among the values: the first test, assignment, item or result that is not the same in both runs.
    pub fn parting(&self, other: &History<'_>) -> (usize, usize) {
        let decisions = |values: &[Value<'_>]| -> Vec<usize> {
            (0..values.len()).filter(|&index| values[index].role != Role::Read).chain([values.len()]).collect()
        };
        let is_same = |&(own, its): &(usize, usize)| match self.values().get(own).zip(other.values().get(its)) {
            Some((a, b)) => a.role == b.role && a.node.line() == b.node.line() && a.text == b.text,
            None => false,
        };
        let mut pairs = decisions(self.values()).into_iter().zip(decisions(other.values()));
        pairs.find(|pair| !is_same(pair)).unwrap_or((self.values().len(), other.values().len()))
    }
}
