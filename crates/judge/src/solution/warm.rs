//! Running a solution on many small inputs from one start.
//!
//! A driver imitates a fresh start, and no imitation is perfect. So a solution runs warm only after its warm runs have
//! done just what its ordinary ones did, and even then a warm run can only vouch for a pass.

use std::sync::PoisonError;

use gabarito_runner::{Ending, Rigour, digest};

use super::Solution;
use super::warmth::{MAX_WARM_BATCH, MAX_WARM_INPUT_BYTES, OrdinaryRun};
use crate::compare::{LayoutPolicy, Match};
use crate::kind::Running;
use crate::rules::Rules;
use crate::trial::Trial;

/// With fewer inputs, the driver's own start is not repaid.
const MIN_WARM_BATCH: usize = 4;

impl Solution<'_> {
    /// Keeps an ordinary run, to hold the warm ones against.
    pub(crate) fn remember(&self, trial: &Trial) {
        if self.warmth.agrees.get().is_some() || trial.input.len() > MAX_WARM_INPUT_BYTES {
            return;
        }
        let ended_well = trial.execution.ending == Ending::Exited(0);
        let output = ended_well.then(|| digest([trial.execution.stdout.as_slice()]));
        let mut runs = self.warmth.ordinary_runs.lock().unwrap_or_else(PoisonError::into_inner);
        runs.push(OrdinaryRun { input: trial.input.clone(), output });
    }

    /// Whether it has had an ordinary run that was kept.
    pub(crate) fn has_run(&self) -> bool {
        !self.warmth.ordinary_runs.lock().unwrap_or_else(PoisonError::into_inner).is_empty()
    }

    /// The outputs on the first few of these inputs, up to one whose run does not end well.
    pub(crate) fn run_warm(&self, inputs: &[&[u8]], rigour: Rigour) -> Vec<Vec<u8>> {
        if inputs.len() < MIN_WARM_BATCH || !self.may_run_warm() {
            return Vec::new();
        }
        self.warm_outputs(inputs, rigour)
    }

    /// Whether an output leaves nothing to say.
    pub(crate) fn is_perfect_output(&self, input: &[u8], answer: &[u8], output: &[u8], rules: &Rules) -> bool {
        match self.own_rules(rules).comparison.compare(input, answer, output) {
            Ok(Match::Same) => true,
            Ok(Match::OtherLayout) => self.problem.layout == LayoutPolicy::Ignore,
            _ => false,
        }
    }

    pub(super) fn may_run_warm(&self) -> bool {
        let problem = self.problem;
        if problem.running != Running::Streams || !problem.included.gives_only_input(self.program.language()) {
            return false;
        }
        let runs = self.warmth.ordinary_runs.lock().unwrap_or_else(PoisonError::into_inner);
        !runs.is_empty()
            && *self.warmth.agrees.get_or_init(|| runs.chunks(MAX_WARM_BATCH).all(|runs| self.repeats(runs)))
    }

    fn repeats(&self, runs: &[OrdinaryRun]) -> bool {
        let inputs: Vec<&[u8]> = runs.iter().map(|run| run.input.as_slice()).collect();
        let outputs = self.warm_outputs(&inputs, Rigour::Full).into_iter();
        let digests = outputs.map(|output| Some(digest([output.as_slice()])));
        digests.eq(runs.iter().map(|run| run.output.clone()))
    }

    fn warm_outputs(&self, inputs: &[&[u8]], rigour: Rigour) -> Vec<Vec<u8>> {
        self.executor.run_warm(&self.program, inputs, self.limits(self.time_limit(), &[]), rigour)
    }
}
