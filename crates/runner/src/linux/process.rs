//! Measuring a process group, and leaving none of it alive.
#![allow(unsafe_code)]

use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::process::{Child, ChildStderr};
use std::time::{Duration, Instant};

use procfs::process::{Stat, StatFlags};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitId, WaitIdOptions, WaitOptions};

use crate::execution::Ending;
use crate::platform::{Finished, Process, Usage};
use crate::supervise::MOST_PROCESSES;

/// How much of each end of standard error is kept.
const STDERR_END: usize = 32 << 10;

/// A program and all its children.
pub(super) struct Group {
    leader: Pid,
    /// Without one, on old kernels, the end is noticed at the next look.
    exit: Option<OwnedFd>,
    stderr: Stderr,
    start: Instant,
}

impl Group {
    pub fn new(mut child: Child) -> Self {
        let leader = Pid::from_child(&child);
        let stderr = Stderr { pipe: child.stderr.take(), kept: Vec::new() };
        Self { leader, exit: process::pidfd_open(leader, PidfdFlags::empty()).ok(), stderr, start: Instant::now() }
    }

    fn members(&self) -> impl Iterator<Item = procfs::process::Process> {
        let leader = self.leader.as_raw_nonzero().get();
        // SAFETY: the call touches no memory. rustix's own rejects the group 0 of kernel threads.
        let is_member = move |pid: &i32| unsafe { libc::getpgid(*pid) } == leader;
        all_pids().filter(is_member).filter_map(|pid| procfs::process::Process::new(pid).ok())
    }
}

impl Process for Group {
    fn wait(&mut self, timeout: Duration) -> io::Result<bool> {
        let (requests, deadline) = (io::stdin(), Instant::now() + timeout);
        loop {
            let mut events = vec![PollFd::new(&requests, PollFlags::empty())];
            let readable = self.exit.iter().map(AsFd::as_fd).chain(self.stderr.pipe.iter().map(AsFd::as_fd));
            events.extend(readable.map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN)));
            let timeout = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok();
            rustix::io::retry_on_intr(|| poll(&mut events, timeout.as_ref()))?;
            if !events[0].revents().is_empty() {
                // gabarito was interrupted or killed.
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            self.stderr.drain();
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let has_ended = process::waitid(WaitId::Pid(self.leader), options)?.is_some();
            if has_ended || Instant::now() >= deadline {
                return Ok(has_ended);
            }
        }
    }

    fn usage(&mut self) -> Usage {
        let mut usage = Usage { elapsed: self.start.elapsed(), ..Usage::default() };
        for stat in self.members().filter_map(|member| member.stat().ok()).take(MOST_PROCESSES + 1) {
            let ticks = (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
            usage.time += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
            usage.threads += stat.num_threads.unsigned_abs();
            let resident = stat.rss * procfs::page_size();
            usage.memory = if shares_pages(&stat) { usage.memory.max(resident) } else { usage.memory + resident };
            usage.processes += 1;
        }
        usage
    }

    fn time_queued(&self) -> Duration {
        let threads = self.members().flat_map(|member| member.tasks()).flatten().flatten();
        Duration::from_nanos(threads.filter_map(|thread| Some(thread.schedstat().ok()?.run_delay)).max().unwrap_or(0))
    }

    fn finish(mut self) -> io::Result<Finished> {
        // The leader is not reaped yet, so its number cannot have gone to another group.
        process::kill_process_group(self.leader, Signal::KILL).ok();
        let (status, usage) = reap(self.leader)?;
        reap_the_rest();
        while self.stderr.drain() {}
        let ending = match libc::WIFSIGNALED(status).then_some(libc::WTERMSIG(status)) {
            None => Ending::Exited(libc::WEXITSTATUS(status)),
            Some(libc::SIGXFSZ) => Ending::FileLimit,
            Some(signal) => Ending::Signalled(signal),
        };
        // Rust turns a stack overflow into an abort.
        let may_lack_stack = ending == Ending::Signalled(libc::SIGSEGV)
            || String::from_utf8_lossy(&self.stderr.kept).contains("has overflowed its stack");
        Ok(Finished { ending, usage, stderr: self.stderr.kept, may_lack_stack })
    }
}

/// A process that has forked and not yet run anything else shares its parent's pages.
fn shares_pages(stat: &Stat) -> bool {
    stat.flags & StatFlags::PF_FORKNOEXEC.bits() != 0
}

struct Stderr {
    pipe: Option<ChildStderr>,
    kept: Vec<u8>,
}

impl Stderr {
    /// Reads what is waiting, if anything is. Debug output of any size costs a solution nothing.
    fn drain(&mut self) -> bool {
        let Some(pipe) = &mut self.pipe else { return false };
        if poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&Timespec::default())) != Ok(1) {
            return false;
        }
        let mut buffer = [0; STDERR_END];
        let Ok(read @ 1..) = pipe.read(&mut buffer) else {
            self.pipe = None;
            return false;
        };
        self.kept.extend_from_slice(&buffer[..read]);
        if self.kept.len() > 2 * STDERR_END {
            self.kept.drain(STDERR_END..self.kept.len() - STDERR_END);
        }
        true
    }
}

/// Only the numbers: procfs's own list opens every process, and this is asked every few milliseconds.
fn all_pids() -> impl Iterator<Item = i32> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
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
    Ok((status, Usage { time, memory: rusage.ru_maxrss as u64 * 1024, ..Usage::default() }))
}

/// Orphans become this process's children, even those that left the group on a kernel that let them.
fn reap_the_rest() {
    let own = process::getpid().as_raw_nonzero().get();
    let is_own = |pid: &i32| {
        procfs::process::Process::new(*pid).and_then(|found| found.stat()).is_ok_and(|stat| stat.ppid == own)
    };
    while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            for orphan in all_pids().filter(is_own).filter_map(Pid::from_raw) {
                process::kill_process(orphan, Signal::KILL).ok();
            }
            process::wait(WaitOptions::empty()).ok();
        }
    }
}
