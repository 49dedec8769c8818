//! Work on all cores, with results that do not depend on how many there are.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Calls `work` on `0..count`, starting them in order, until a result `stops`. Returns the results
/// up to and including the first that does.
pub fn until<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync, stops: impl Fn(&T) -> bool + Sync) -> Vec<T> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let worker = || {
        let mut results = Vec::new();
        while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < end.load(Relaxed)) {
            let result = work(index);
            if stops(&result) {
                end.fetch_min(index + 1, Relaxed);
            }
            results.push((index, result));
        }
        results
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let mut results: Vec<(usize, T)> = thread::scope(|scope| {
        let others: Vec<_> = (1..cores.min(count)).map(|_| scope.spawn(worker)).collect();
        let own = worker();
        others
            .into_iter()
            .flat_map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .chain(own)
            .collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().take(end.into_inner()).map(|(_, result)| result).collect()
}

/// `work` on each item.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    until(items.len(), |index| work(&items[index]), |_| false)
}
