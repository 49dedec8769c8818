//! Sharing work among the cores.

use rayon::prelude::*;

/// Does the jobs on all cores, reusing an `S` from one job to the next. A single job starts no thread.
pub(crate) fn in_parallel<T: Send, S: Default>(jobs: Vec<T>, work: impl Fn(&mut S, T) + Sync + Send) {
    if jobs.len() > 1 {
        jobs.into_par_iter().for_each_init(S::default, work);
    } else {
        jobs.into_iter().for_each(|job| work(&mut S::default(), job));
    }
}
