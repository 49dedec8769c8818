//! Waiting for a process group, and ending it.
#![allow(unsafe_code)]

use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::process::{Child, ChildStderr};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

use crate::execution::Ending;
use crate::platform::{Finished, Usage};
use crate::stderr;

/// A program and all its children.
pub(crate) struct Group {
    pub leader: Pid,
    /// Readable once the leader has ended, on a system that has such a thing.
    pub exit: Option<OwnedFd>,
    pub start: Instant,
    stderr: Option<ChildStderr>,
    kept: Vec<u8>,
}

impl Group {
    pub fn new(mut child: Child) -> Self {
        Self {
            leader: Pid::from_child(&child),
            exit: None,
            start: Instant::now(),
            stderr: child.stderr.take(),
            kept: Vec::new(),
        }
    }

    pub fn wait(&mut self, timeout: Duration) -> io::Result<bool> {
        let (requests, deadline) = (io::stdin(), Instant::now() + timeout);
        loop {
            let watched = [requests.as_fd()]
                .into_iter()
                .chain(self.exit.iter().map(AsFd::as_fd))
                .chain(self.stderr.iter().map(AsFd::as_fd));
            let mut events: Vec<_> =
                watched.map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN)).collect();
            // Standard error closes just before the end, and then nothing is left to tell of that.
            let longest = if events.len() == 1 { Duration::from_micros(200) } else { timeout };
            let timeout = Timespec::try_from(deadline.saturating_duration_since(Instant::now()).min(longest)).ok();
            rustix::io::retry_on_intr(|| poll(&mut events, timeout.as_ref()))?;
            if !events[0].revents().is_empty() {
                // No request comes during a run, so gabarito was interrupted or killed.
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            self.drain();
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let has_ended = process::waitid(WaitId::Pid(self.leader), options)?.is_some();
            if has_ended || Instant::now() >= deadline {
                return Ok(has_ended);
            }
        }
    }

    pub fn finish(mut self) -> io::Result<Finished> {
        // The leader is not reaped yet, so its number cannot have gone to another group.
        process::kill_process_group(self.leader, Signal::KILL).ok();
        let (status, usage) = reap(self.leader)?;
        // A child that left the group may still be writing.
        (0..64).find(|_| !self.drain());
        let ending = match libc::WIFSIGNALED(status).then_some(libc::WTERMSIG(status)) {
            None => Ending::Exited(libc::WEXITSTATUS(status)),
            Some(libc::SIGXFSZ) => Ending::FileLimit,
            Some(signal) => Ending::Signalled(signal),
        };
        // Rust turns a stack overflow into an abort.
        let may_lack_stack = ending == Ending::Signalled(libc::SIGSEGV)
            || String::from_utf8_lossy(&self.kept).contains("has overflowed its stack");
        Ok(Finished { ending, usage, stderr: self.kept, may_lack_stack })
    }

    /// Reads what is waiting on standard error, if anything is.
    fn drain(&mut self) -> bool {
        let Some(pipe) = &mut self.stderr else { return false };
        if poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&Timespec::default())) != Ok(1) {
            return false;
        }
        let mut buffer = [0; stderr::END];
        let Ok(read @ 1..) = pipe.read(&mut buffer) else {
            self.stderr = None;
            return false;
        };
        stderr::keep_ends(&mut self.kept, &buffer[..read]);
        true
    }
}

fn reap(leader: Pid) -> io::Result<(i32, Usage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and both pointers are to live locals.
    let (reaped, rusage) = unsafe {
        let mut rusage: libc::rusage = std::mem::zeroed();
        (libc::wait4(leader.as_raw_nonzero().get(), &mut status, 0, &mut rusage), rusage)
    };
    if reaped < 0 {
        return Err(io::Error::last_os_error());
    }
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let time = duration(rusage.ru_utime) + duration(rusage.ru_stime);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok((status, Usage { time, memory: rusage.ru_maxrss as u64 * unit, ..Usage::default() }))
}
