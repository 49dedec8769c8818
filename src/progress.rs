//! One line of progress on a terminal, rewritten in place.

use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Clears its line when dropped. Silent unless standard error is a terminal.
pub struct ProgressLine(Option<Mutex<Option<Instant>>>);

impl ProgressLine {
    pub fn new() -> Self {
        let can_redraw = stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self(can_redraw.then(Mutex::default))
    }

    /// Shows `text`, unless it is `routine` and something was shown a moment ago.
    pub fn show(&self, is_routine: bool, text: impl FnOnce() -> String) {
        let Some(mut last) = self.0.as_ref().and_then(|last| last.lock().ok()) else { return };
        if !is_routine || last.is_none_or(|last| last.elapsed() > Duration::from_millis(80)) {
            *last = is_routine.then(Instant::now);
            write!(stderr(), "\r\x1B[K{}", text()).ok();
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.show(false, String::new);
    }
}
