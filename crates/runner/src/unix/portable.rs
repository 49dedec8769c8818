//! Running programs with no sandbox, on any Unix.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::group::Group;
use super::spawn::{command, set_backstops};
use crate::platform::{Finished, Platform, Process, Usage};
use crate::protocol::Request;

/// Each look starts `ps`, the one way that every Unix has to measure a running program.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

pub(super) struct Portable;

impl Platform for Portable {
    type Process = Watched;

    fn spawn(&self, request: &Request, scratch: &Path, stdin: File, stdout: File) -> io::Result<Watched> {
        let (mut command, limits) = (command(&request.launch, scratch)?, request.limits);
        // Apple's compilers find their SDK by these.
        command.envs(["DEVELOPER_DIR", "SDKROOT"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        // SAFETY: setting limits allocates nothing and takes no lock.
        let child = unsafe { command.pre_exec(move || set_backstops(limits)) }.stdin(stdin).stdout(stdout).spawn();
        let child = child.map_err(|error| io::Error::other(format!("{}: {error}", request.launch.command[0])))?;
        Ok(Watched { group: Group::new(child), seen: Usage::default() })
    }
}

pub(super) struct Watched {
    group: Group,
    seen: Usage,
}

impl Process for Watched {
    fn wait(&mut self, timeout: Duration) -> io::Result<bool> {
        self.group.wait(timeout)
    }

    fn usage(&mut self) -> Usage {
        let elapsed = self.group.start.elapsed();
        if elapsed >= self.seen.elapsed + BETWEEN_LOOKS {
            let listed = Command::new("ps")
                .args(["-A", "-o", "pgid=", "-o", "rss=", "-o", "time="])
                .stdin(Stdio::null())
                .output();
            let table = listed.map(|output| output.stdout).unwrap_or_default();
            self.seen = Usage {
                elapsed,
                ..usage_in(&String::from_utf8_lossy(&table), self.group.leader.as_raw_nonzero().get())
            };
        }
        Usage { elapsed, ..self.seen }
    }

    /// Nothing tells how long, so a busy machine gets the benefit of the doubt.
    fn time_queued(&self) -> Duration {
        Duration::from_secs(2)
    }

    fn finish(self) -> io::Result<Finished> {
        self.group.finish()
    }
}

fn usage_in(table: &str, group: i32) -> Usage {
    let mut usage = Usage::default();
    for row in table.lines() {
        let [member_of, kibibytes, clock] = row.split_whitespace().collect::<Vec<_>>()[..] else { continue };
        if member_of.parse() == Ok(group) {
            let seconds = clock.split(':').fold(0.0, |sum, part| 60.0 * sum + part.parse().unwrap_or(0.0));
            usage.time += Duration::try_from_secs_f64(seconds).unwrap_or_default();
            // Forked processes share pages, so a sum could accuse falsely.
            usage.memory = usage.memory.max(kibibytes.parse().unwrap_or(0) << 10);
            usage.processes += 1;
        }
    }
    usage
}

#[test]
fn the_clocks_of_linux_and_of_macos_are_read() {
    let usage = usage_in("  7  2048 00:01:02\n  7  1024   0:00.50\n 17 9999 00:00:09\n", 7);
    assert_eq!((usage.time.as_millis(), usage.memory, usage.processes), (62_500, 2 << 20, 2));
}
