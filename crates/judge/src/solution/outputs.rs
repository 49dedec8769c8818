//! What a program prints for many small inputs that have no known answer.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gabarito_runner::{Ending, Rigour};
use rayon::prelude::*;

use super::warmth::MAX_WARM_BATCH;
use super::{Solution, Timing};
use crate::expected::Expected;
use crate::verdict::Verdict;

/// A small input that takes longer than this is likelier to be illegal than hard.
const TIME: Duration = Duration::from_millis(200);
/// After this many runs that meet a limit, the rest of the inputs go unanswered.
const MAX_STALLS: usize = 4;
/// The same for ordinary runs, in a language that is slow to start.
const MAX_SLOW_STARTS: usize = 24;
/// A program that takes long even on a small input, as one with a sieve does, answers only what it can in this time.
const PATIENCE: Duration = Duration::from_millis(1500);
const PATIENCE_PER_INPUT: Duration = Duration::from_millis(3);
const FIRST_BATCH: usize = 6;

impl Solution<'_> {
    /// The output of one ordinary run, if it ends well.
    pub(crate) fn output(&self, input: &[u8]) -> Result<Vec<u8>, Verdict> {
        let timing = Timing::shared(TIME.min(self.time_limit()));
        let trial =
            self.attempt(input, &Expected::Unknown, &self.problem.rules, timing).map_err(|_| Verdict::NotJudged)?;
        if trial.verdict != Verdict::Accepted || trial.execution.ending != Ending::Exited(0) {
            return Err(trial.verdict);
        }
        self.remember(&trial);
        Ok(trial.execution.stdout)
    }

    /// The output on each input, where the run ends well. Most come from warm runs, so any that is to be shown must
    /// be got again from an ordinary one.
    pub(crate) fn outputs(&self, inputs: &[&[u8]]) -> Vec<Option<Vec<u8>>> {
        let (stalls, starts) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let started = Instant::now();
        let deadline = started + PATIENCE + PATIENCE_PER_INPUT * inputs.len() as u32;
        let is_spent = || {
            Instant::now() > deadline
                || stalls.load(Relaxed) >= MAX_STALLS
                || self.program.language().starts_slowly && starts.load(Relaxed) >= MAX_SLOW_STARTS
        };
        let of_share = |share: &[&[u8]]| {
            let mut outputs: Vec<Option<Vec<u8>>> = Vec::new();
            while outputs.len() < share.len() && !is_spent() {
                // Each batch costs a start, but a slow program must be stopped soon.
                let is_quick = outputs.len() >= FIRST_BATCH && started.elapsed() < PATIENCE / 4;
                let size = if is_quick { MAX_WARM_BATCH } else { outputs.len().clamp(FIRST_BATCH, MAX_WARM_BATCH) };
                let batch = &share[outputs.len()..share.len().min(outputs.len() + size)];
                let warm = self.run_warm_within(batch, TIME);
                let stopper = batch.get(warm.len());
                outputs.extend(warm.into_iter().map(Some));
                if let Some(input) = stopper {
                    let output = self.output(input);
                    starts.fetch_add(1, Relaxed);
                    stalls.fetch_add(usize::from(output.as_ref().is_err_and(|verdict| verdict.is_limit())), Relaxed);
                    outputs.push(output.ok());
                }
            }
            outputs.resize(share.len(), None);
            outputs
        };
        let share = inputs.len().div_ceil(rayon::current_num_threads()).max(MAX_WARM_BATCH / 2);
        inputs.par_chunks(share).flat_map_iter(of_share).collect()
    }

    fn run_warm_within(&self, inputs: &[&[u8]], time: Duration) -> Vec<Vec<u8>> {
        if !self.may_run_warm() {
            return Vec::new();
        }
        self.executor.run_warm(&self.program, inputs, self.limits(time, &[]), Rigour::Sampled)
    }
}
