//! Holding a running program to its limits.

use std::fs::File;
use std::io;
use std::time::Duration;

use crate::execution::{Ending, Limits, ShellLimit};
use crate::platform::{Finished, Process, Usage};
use crate::protocol::Request;
use crate::scratch::Scratch;

const TICK: Duration = Duration::from_millis(8);
pub(crate) const MOST_PROCESSES: usize = 64;
/// Runtimes start threads by the number of cores, so this is far above any honest need.
const MOST_THREADS: u64 = 512;
/// The most that a program may write in its working folder, in bytes.
pub const MOST_SCRATCH_BYTES: u64 = 256 << 20;
/// The most files and folders that it may make there.
pub const MOST_SCRATCH_ENTRIES: usize = 1000;

/// The program that a supervised one talks to.
pub(crate) trait Partner {
    /// How long neither has said anything.
    fn quiet_for(&self) -> Duration;
    /// Whether it has ended in a way that makes the rest of this run pointless.
    fn has_refused(&self) -> bool;
}

/// Waits until the process ends or passes a limit, and leaves none of it alive.
pub(crate) fn supervise(
    mut process: impl Process,
    request: &Request,
    stdout: &File,
    scratch: &Scratch,
    partner: Option<&dyn Partner>,
) -> io::Result<Finished> {
    let limits = request.limits;
    let breach = |usage: &Usage| {
        let breaches = [
            (usage.processes > MOST_PROCESSES || usage.threads > MOST_THREADS, Ending::TaskLimit),
            (usage.memory > limits.memory, Ending::MemoryLimit),
            (stdout.metadata().is_ok_and(|file| file.len() > limits.output), Ending::OutputLimit),
            (usage.time > limits.time, Ending::TimeLimit),
        ];
        breaches.into_iter().find_map(|(is_breached, ending)| is_breached.then_some(ending))
    };
    let given: u64 = request.files.iter().map(|(_, len)| len).sum();
    let fills_scratch = || scratch.exceeds(MOST_SCRATCH_BYTES + given, MOST_SCRATCH_ENTRIES + request.files.len());
    let mut seen = Usage::default();
    let stopped = loop {
        match process.wait(TICK) {
            Ok(false) => {}
            ended => break ended.map(|_| None),
        }
        let usage = process.usage();
        seen = Usage { memory: seen.memory.max(usage.memory), ..usage };
        // A busy machine is not the program's fault, so time spent waiting for a core does not count.
        let wall = limits.wall_time();
        // Nor does waiting for a partner, as long as they talk.
        let waited = partner.map_or(seen.elapsed, |partner| partner.quiet_for().max(seen.elapsed / 20));
        let is_idle = || {
            partner.is_some_and(Partner::has_refused)
                || waited > wall && waited > wall + process.time_queued().min(wall * 20)
        };
        let ending = breach(&seen).or_else(|| is_idle().then_some(Ending::WallLimit));
        if let Some(ending) = ending.or_else(|| fills_scratch().then_some(Ending::FileLimit)) {
            break Ok(Some(ending));
        }
    };
    let finished = process.finish()?;
    let own = finished.usage;
    let usage = Usage { time: own.time.max(seen.time), memory: own.memory.max(seen.memory), ..own };
    let ending = stopped?.or_else(|| breach(&usage)).unwrap_or(finished.ending);
    Ok(Finished { ending, usage, ..finished })
}

/// Whether an inherited limit is tighter than the run's own, and could have ended it in this way.
pub(crate) fn may_explain(limit: ShellLimit, limits: Limits, finished: &Finished) -> bool {
    let has_crashed = matches!(finished.ending, Ending::Signalled(_) | Ending::Exited(1..));
    match limit {
        ShellLimit::Stack(bytes) => bytes < limits.memory && has_crashed && finished.may_lack_stack,
        ShellLimit::AddressSpace(_) => has_crashed,
        ShellLimit::FileSize(bytes) => {
            bytes < MOST_SCRATCH_BYTES && (has_crashed || finished.ending == Ending::FileLimit)
        }
        ShellLimit::CpuTime(seconds) => has_crashed && finished.usage.time.as_secs_f64() + 0.1 >= seconds as f64,
    }
}
