//! Ending a job at once when its sink cancels it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gabarito_judge::Events;
use gabarito_runner::Runner;

use crate::error::Error;

/// How often the sink is asked.
const TICK: Duration = Duration::from_millis(50);

/// Does `work`. Once it is cancelled, every program that it runs is ended, and its result is dropped.
pub(crate) fn until_cancelled<T>(runner: &Runner, events: &Events<'_>, work: impl FnOnce() -> T) -> Result<T, Error> {
    // Nothing is sent: dropping the sender is what ends the watch.
    let (working, done) = mpsc::channel::<()>();
    let watch = move || {
        while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if events.is_cancelled() {
                runner.end_programs();
            }
        }
    };
    let result = std::thread::scope(|scope| {
        scope.spawn(watch);
        let _working = working;
        work()
    });
    if events.is_cancelled() { Err(Error::Cancelled) } else { Ok(result) }
}
