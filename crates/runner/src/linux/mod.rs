//! Starting, confining and measuring programs on Linux.

mod files;
mod process;
mod spawn;
mod syscalls;

use std::fs::File;
use std::io::{self, BufWriter};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::execution::{Guard, ShellLimit};
use crate::platform::Platform;
use crate::protocol::Request;

/// The guards that this kernel cannot enforce.
pub fn missing_guards() -> Vec<Guard> {
    let (landlock, seccomp) = (files::abi() > 0, syscalls::available());
    let is_enforced = |guard: &Guard| match guard {
        // Landlock leaves out changes of mode, owner and times; the system call filter has those.
        Guard::Files => landlock && seccomp,
        Guard::Network | Guard::Processes => seccomp,
        Guard::Signals => seccomp || files::scopes_signals(),
    };
    Guard::ALL.into_iter().filter(|guard| !is_enforced(guard)).collect()
}

/// A signal's name, such as `SIGSEGV`.
pub fn signal_name(signal: i32) -> String {
    let names = "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM";
    let name = usize::try_from(signal - 1).ok().and_then(|index| names.split(' ').nth(index));
    name.map_or_else(|| signal.to_string(), |name| format!("SIG{name}"))
}

pub(crate) fn helper_command() -> io::Result<Command> {
    let mut command = Command::new("/proc/self/exe");
    // In a group of its own, the helper is spared by Ctrl-C, and so can clean up after it.
    command.arg0("gabarito").process_group(0);
    Ok(command)
}

pub(crate) fn serve() -> io::Result<()> {
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    // Lifted as far as this user may: all the way for root, else up to the hard limit.
    for resource in [Resource::Stack, Resource::As, Resource::Data, Resource::Fsize, Resource::Cpu] {
        let maximum = getrlimit(resource).maximum;
        setrlimit(resource, Rlimit { current: None, maximum: None })
            .or_else(|_| setrlimit(resource, Rlimit { current: maximum, maximum }))?;
    }
    crate::serve::serve(&Linux, io::stdin().lock(), BufWriter::new(crate::streams::unbuffered_stdout()))
}

/// The limits that this process has.
pub(crate) fn shell_limits() -> Vec<ShellLimit> {
    let limit = |resource| getrlimit(resource).current;
    let limits = [
        limit(Resource::As).or(limit(Resource::Data)).map(ShellLimit::AddressSpace),
        limit(Resource::Stack).map(ShellLimit::Stack),
        limit(Resource::Fsize).map(ShellLimit::FileSize),
        limit(Resource::Cpu).map(ShellLimit::CpuTime),
    ];
    limits.into_iter().flatten().collect()
}

struct Linux;

impl Platform for Linux {
    type Process = process::Group;

    fn anonymous_file(&self) -> io::Result<File> {
        Ok(memfd_create("stream", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
    }

    fn spawn(&self, request: &Request, scratch: &Path, stdin: File, stdout: File) -> io::Result<Self::Process> {
        fcntl_add_seals(&stdin, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
        spawn::confined(request, scratch, stdin, stdout).map(process::Group::new)
    }

    fn open_without_waiting(&self, path: &Path) -> io::Result<File> {
        File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
    }

    fn shell_limits(&self) -> Vec<ShellLimit> {
        shell_limits()
    }
}
