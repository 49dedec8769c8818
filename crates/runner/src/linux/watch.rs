//! Watching a run's clocks, memory, output and processes, and leaving none of it alive.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::process::{Child, ChildStderr};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::scratch::Scratch;
use crate::Ending;
use crate::protocol::Request;

const TICK: Duration = Duration::from_millis(8);
const MOST_PROCESSES: usize = 64;
/// Runtimes start threads by the number of cores, so this is far above any honest need.
const MOST_THREADS: u64 = 512;
const MOST_SCRATCH_BYTES: u64 = 256 << 20;
/// How much of each end of standard error is kept.
const STDERR_END: usize = 32 << 10;

pub(super) struct Watched {
    pub ending: Ending,
    pub time: Duration,
    pub memory: u64,
    pub stderr: Vec<u8>,
}

#[derive(Default)]
struct Usage {
    time: Duration,
    memory: u64,
    processes: usize,
    threads: u64,
}

pub(super) fn until_the_end(
    mut child: Child,
    request: &Request,
    stdout: &File,
    scratch: &Scratch,
) -> io::Result<Watched> {
    let leader = Pid::from_child(&child);
    let limits = request.limits;
    let mut stderr = Stderr { pipe: child.stderr.take(), kept: Vec::new() };
    let breach = |usage: &Usage| {
        let breaches = [
            (usage.processes > MOST_PROCESSES || usage.threads > MOST_THREADS, Ending::TaskLimit),
            (usage.memory > limits.memory, Ending::MemoryLimit),
            (stdout.metadata().is_ok_and(|file| file.len() > limits.output), Ending::OutputLimit),
            (usage.time > limits.time, Ending::TimeLimit),
        ];
        breaches.into_iter().find_map(|(is_breached, ending)| is_breached.then_some(ending))
    };
    let start = Instant::now();
    let mut seen = Usage::default();
    let stopped = wait(leader, &mut stderr, || {
        let usage = group_usage(leader);
        seen = Usage { memory: seen.memory.max(usage.memory), ..usage };
        breach(&seen).or(is_idle(leader, start.elapsed(), limits.wall_time()).then_some(Ending::WallLimit)).or_else(
            || {
                scratch
                    .exceeds(MOST_SCRATCH_BYTES + request.files.iter().map(|file| file.1).sum::<u64>())
                    .then_some(Ending::OutputLimit)
            },
        )
    });
    // The leader is not reaped yet, so its number cannot have gone to another group.
    process::kill_process_group(leader, Signal::KILL).ok();
    let (status, usage) = reap(leader)?;
    reap_the_rest();
    while stderr.drain() {}

    let usage = Usage { time: usage.time.max(seen.time), memory: usage.memory.max(seen.memory), ..usage };
    let own_ending = match libc::WIFSIGNALED(status).then_some(libc::WTERMSIG(status)) {
        None => Ending::Exited(libc::WEXITSTATUS(status)),
        Some(libc::SIGXFSZ) => Ending::OutputLimit,
        Some(signal) => Ending::Signalled(signal),
    };
    let ending = stopped?.or_else(|| breach(&usage)).unwrap_or(own_ending);
    Ok(Watched { ending, time: usage.time, memory: usage.memory, stderr: stderr.kept })
}

/// Waits until the leader ends, or `check`, which is asked at every tick, stops it.
fn wait(leader: Pid, stderr: &mut Stderr, mut check: impl FnMut() -> Option<Ending>) -> io::Result<Option<Ending>> {
    // Without one, on old kernels, the end is noticed at the next tick.
    let exit = process::pidfd_open(leader, PidfdFlags::empty()).ok();
    let requests = io::stdin();
    let mut next_check = Instant::now() + TICK;
    loop {
        let mut events = vec![PollFd::new(&requests, PollFlags::empty())];
        let readable = exit.iter().map(AsFd::as_fd).chain(stderr.pipe.iter().map(AsFd::as_fd));
        events.extend(readable.map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN)));
        let timeout = Timespec::try_from(next_check.saturating_duration_since(Instant::now())).ok();
        rustix::io::retry_on_intr(|| poll(&mut events, timeout.as_ref()))?;
        if !events[0].revents().is_empty() {
            // gabarito was interrupted or killed.
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        stderr.drain();
        if process::waitid(WaitId::Pid(leader), WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)?
            .is_some()
        {
            return Ok(None);
        }
        if Instant::now() >= next_check {
            if let Some(ending) = check() {
                return Ok(Some(ending));
            }
            next_check = Instant::now() + TICK;
        }
    }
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

fn all_processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// The numbers of `/proc/PID/stat`, at the indices that proc(5) gives them.
fn stat(pid: Pid) -> Option<Vec<u64>> {
    let line = fs::read(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
    let line = String::from_utf8_lossy(&line);
    let fields = line.rsplit_once(')')?.1.split_whitespace().map(|field| field.parse().unwrap_or(0));
    Some([0; 3].into_iter().chain(fields).collect()).filter(|fields: &Vec<u64>| fields.len() > 24)
}

/// Whether the clock has passed `limit`, not counting time spent waiting for a core: a busy
/// machine is not the program's fault.
fn is_idle(leader: Pid, elapsed: Duration, limit: Duration) -> bool {
    let queued = || {
        let threads = members(leader)
            .flat_map(|pid| fs::read_dir(format!("/proc/{}/task", pid.as_raw_nonzero())))
            .flatten()
            .flatten();
        let nanos = threads.filter_map(|thread| {
            fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok()
        });
        Duration::from_nanos(nanos.max().unwrap_or(0))
    };
    elapsed > limit && elapsed > limit + queued().min(limit * 20)
}

fn members(leader: Pid) -> impl Iterator<Item = Pid> {
    // SAFETY: the call touches no memory. rustix's own rejects the group 0 of kernel threads.
    let is_member =
        move |pid: &Pid| unsafe { libc::getpgid(pid.as_raw_nonzero().get()) } == leader.as_raw_nonzero().get();
    all_processes().filter(is_member)
}

fn group_usage(leader: Pid) -> Usage {
    let mut usage = Usage::default();
    for fields in members(leader).filter_map(stat).take(MOST_PROCESSES + 1) {
        let ticks: u64 = fields[14..=17].iter().sum();
        usage.time += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        usage.threads += fields[20];
        // A process that has forked and not yet run anything else shares its parent's pages.
        const FORKED_WITHOUT_EXEC: u64 = 0x40;
        let resident = fields[24] * rustix::param::page_size() as u64;
        usage.memory =
            if fields[9] & FORKED_WITHOUT_EXEC == 0 { usage.memory + resident } else { usage.memory.max(resident) };
        usage.processes += 1;
    }
    usage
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
    let own = process::getpid().as_raw_nonzero().get() as u64;
    while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            for orphan in all_processes().filter(|&pid| stat(pid).is_some_and(|fields| fields[4] == own)) {
                process::kill_process(orphan, Signal::KILL).ok();
            }
            process::wait(WaitOptions::empty()).ok();
        }
    }
}
