//! Measuring a process group, and leaving none of it alive.
#![allow(unsafe_code)]

use std::io;
use std::process::Child;
use std::time::Duration;

use procfs::process::{Stat, StatFlags};
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitOptions};

use crate::os::group;
use crate::platform::{Finished, Process, Usage};
use crate::supervise::MOST_PROCESSES;

/// A program and all its children, as `/proc` shows them.
pub(crate) struct Group(group::Group);

impl Group {
    pub fn new(child: Child) -> Self {
        let mut group = group::Group::new(child);
        group.exit = process::pidfd_open(group.leader, PidfdFlags::empty()).ok();
        Self(group)
    }

    fn members(&self) -> impl Iterator<Item = procfs::process::Process> {
        let leader = self.0.leader.as_raw_nonzero().get();
        // SAFETY: the call touches no memory. rustix's own rejects the group 0 of kernel threads.
        let is_member = move |pid: &i32| unsafe { libc::getpgid(*pid) } == leader;
        all_pids().filter(is_member).filter_map(|pid| procfs::process::Process::new(pid).ok())
    }
}

impl Process for Group {
    fn wait(&mut self, timeout: Duration) -> io::Result<bool> {
        self.0.wait(timeout)
    }

    fn usage(&mut self) -> Usage {
        let mut usage = Usage { elapsed: self.0.start.elapsed(), ..Usage::default() };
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

    fn finish(self) -> io::Result<Finished> {
        self.0.finish()
    }
}

/// A process that has forked and not yet run anything else shares its parent's pages.
fn shares_pages(stat: &Stat) -> bool {
    stat.flags & StatFlags::PF_FORKNOEXEC.bits() != 0
}

/// Only the numbers: procfs's own list opens every process, and this is asked every few milliseconds.
fn all_pids() -> impl Iterator<Item = i32> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// Orphans become this process's children, even those that left the group on a kernel that let them.
pub(super) fn reap_the_rest() {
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
