//! A search on all cores, whose result does not depend on how many there are.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::iter::{ParallelBridge, ParallelIterator};

/// Calls `work` on `0..count`, starting them in order, until a result `stops`. Returns the results
/// up to and including the first that does.
pub fn until<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync, stops: impl Fn(&T) -> bool + Sync) -> Vec<T> {
    let end = AtomicUsize::new(count);
    let numbered = |index: usize| {
        let result = work(index);
        if stops(&result) {
            end.fetch_min(index + 1, Relaxed);
        }
        (index, result)
    };
    let mut results: Vec<(usize, T)> =
        (0..count).take_while(|&index| index < end.load(Relaxed)).par_bridge().map(numbered).collect();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().take(end.into_inner()).map(|(_, result)| result).collect()
}
