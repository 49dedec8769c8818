//! What every Unix has: process groups, `wait4` and resource limits. Linux adds a sandbox to it.

pub(crate) mod group;
mod portable;
pub(crate) mod spawn;

use std::io::{self, BufWriter};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::execution::{Guard, ShellLimit};

/// `GABARITO_BACKEND=unix` makes Linux do without what only Linux has, so that the rest can be tested there.
#[cfg(target_os = "linux")]
fn is_portable() -> bool {
    std::env::var_os("GABARITO_BACKEND").is_some_and(|name| name == "unix")
}

/// The guards that this system cannot enforce.
pub fn missing_guards() -> Vec<Guard> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return crate::linux::missing_guards();
    }
    Guard::ALL.to_vec()
}

/// A signal's name, such as `SIGSEGV`.
pub fn signal_name(signal: i32) -> String {
    use libc::{
        SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGKILL, SIGPIPE, SIGQUIT, SIGSEGV, SIGTERM, SIGTRAP,
        SIGUSR1, SIGUSR2,
    };
    let numbers = [
        SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE,
        SIGALRM, SIGTERM,
    ];
    let names = "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM".split(' ');
    let name = names.zip(numbers).find(|(_, number)| *number == signal);
    name.map_or_else(|| signal.to_string(), |(name, _)| format!("SIG{name}"))
}

/// Whether this process was started by a double click, which only Windows tells.
pub fn has_own_console() -> bool {
    false
}

pub(crate) fn helper_command() -> io::Result<Command> {
    // Linux finds the program even after its file was replaced.
    let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let mut command = Command::new(program);
    // In a group of its own, the helper is spared by Ctrl-C, and so can clean up after it.
    command.arg0("gabarito").process_group(0);
    Ok(command)
}

pub(crate) fn serve() -> io::Result<()> {
    // Lifted as far as this user may: all the way for root, else up to the hard limit.
    for resource in [Resource::Stack, Resource::As, Resource::Data, Resource::Fsize, Resource::Cpu] {
        let maximum = getrlimit(resource).maximum;
        let lifted = setrlimit(resource, Rlimit { current: None, maximum: None });
        lifted.or_else(|_| setrlimit(resource, Rlimit { current: maximum, maximum })).ok();
    }
    let (requests, responses) = (io::stdin().lock(), BufWriter::new(crate::streams::unbuffered_stdout()));
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return crate::serve::serve(&crate::linux::Linux::new()?, requests, responses);
    }
    crate::serve::serve(&portable::Portable, requests, responses)
}

/// The limits that this process has.
pub(crate) fn shell_limits() -> Vec<ShellLimit> {
    let limit = |resource| getrlimit(resource).current;
    let limits = [
        limit(Resource::As).or(limit(Resource::Data)).map(ShellLimit::AddressSpace),
        // On macOS the linker sets the stack.
        limit(Resource::Stack).filter(|_| !cfg!(target_os = "macos")).map(ShellLimit::Stack),
        limit(Resource::Fsize).map(ShellLimit::FileSize),
        limit(Resource::Cpu).map(ShellLimit::CpuTime),
    ];
    limits.into_iter().flatten().collect()
}

/// Where installers put compilers without adding them to the `PATH`.
pub(crate) fn usual_tool_folders() -> Vec<PathBuf> {
    Vec::new()
}

/// The whole path, in a form that any compiler opens.
pub(crate) fn plain_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// Does to a finished build what its compiler cannot be told to.
pub(crate) fn finish_build(_folder: &Path) -> io::Result<()> {
    Ok(())
}
