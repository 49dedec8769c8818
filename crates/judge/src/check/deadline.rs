//! The time that a search has for new inputs. Stored tests and marks know no deadline.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Hundreds of runs would keep the author of a slow program waiting for minutes.
pub(super) const SEARCH_TIME: Duration = Duration::from_secs(15);

/// When a search gives up all but its smallest and largest inputs.
pub(super) struct Deadline {
    at: Option<Instant>,
    has_cut: AtomicBool,
}

impl Deadline {
    /// That long from now, or never.
    pub fn after(time: Option<Duration>) -> Self {
        Self { at: time.map(|time| Instant::now() + time), has_cut: AtomicBool::new(false) }
    }

    /// Whether it has passed.
    pub fn has_passed(&self) -> bool {
        self.at.is_some_and(|at| Instant::now() >= at)
    }

    /// The same, for one who then leaves an input out.
    pub fn cuts(&self) -> bool {
        let has_passed = self.has_passed();
        self.has_cut.fetch_or(has_passed, Relaxed);
        has_passed
    }

    /// Whether it cost the search any input.
    pub fn has_cut(&self) -> bool {
        self.has_cut.load(Relaxed)
    }
}
