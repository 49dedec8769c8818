//! Sharing work among the cores.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

/// Does the jobs on as many threads as there are cores, this thread among them. Each thread has
/// one `S` for all its jobs.
pub(crate) fn in_parallel<T: Send, S: Default>(jobs: Vec<T>, work: impl Fn(&mut S, T) + Sync) {
    let threads = match jobs.len() {
        0 | 1 => 1,
        jobs => thread::available_parallelism().map_or(1, NonZero::get).min(jobs),
    };
    let jobs = Mutex::new(jobs.into_iter());
    let next_job = || jobs.lock().ok()?.next();
    let worker = || {
        let mut state = S::default();
        std::iter::from_fn(next_job).for_each(|job| work(&mut state, job));
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            thread::Builder::new().spawn_scoped(scope, worker).ok();
        }
        worker();
    });
}
