//! What a long job tells its caller on the way, and how the caller stops it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gabarito_message::Message;
use serde::Serialize;

use crate::error::JudgeError;

/// What a job is doing now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// Building the solution.
    Compiling,
    /// Running an input.
    Testing {
        /// Its number, from 1.
        number: usize,
        /// How many are planned.
        total: usize,
    },
    /// Timing the problem's own solutions, to find a fair time limit.
    Calibrating,
    /// Making a failing input smaller.
    Shrinking {
        /// Its size so far.
        bytes: usize,
    },
    /// Looking for the cause.
    Diagnosing,
    /// One more student has a grade.
    Graded {
        /// How many have one.
        done: usize,
        /// How many there are.
        total: usize,
    },
    /// Something about the user's files that does not stop the job.
    Warning {
        /// What it is.
        message: Message,
    },
}

/// Hears a job's events, from any thread. A closure is one.
pub trait Sink: Sync {
    /// `Break` cancels the job.
    fn event(&self, event: Event) -> ControlFlow<()>;

    /// Cancels the job without waiting for its next event. It is asked many times a second.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl<F: Fn(Event) -> ControlFlow<()> + Sync> Sink for F {
    fn event(&self, event: Event) -> ControlFlow<()> {
        self(event)
    }
}

/// A sink, and whether it has ever cancelled.
pub struct Events<'a> {
    sink: &'a dyn Sink,
    is_cancelled: AtomicBool,
}

impl<'a> Events<'a> {
    /// Events for `sink`.
    pub fn new(sink: &'a dyn Sink) -> Self {
        Self { sink, is_cancelled: AtomicBool::new(false) }
    }

    /// Tells the sink, unless it has cancelled. The error is [`JudgeError::Cancelled`].
    pub fn send(&self, event: Event) -> Result<(), JudgeError> {
        if self.is_cancelled() || self.sink.event(event).is_break() {
            self.is_cancelled.store(true, Relaxed);
            return Err(JudgeError::Cancelled);
        }
        Ok(())
    }

    /// Sends an [`Event::Warning`].
    pub fn warn(&self, message: Message) -> Result<(), JudgeError> {
        self.send(Event::Warning { message })
    }

    /// Whether the sink has cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed) || self.sink.is_cancelled()
    }
}
