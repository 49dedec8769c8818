//! Starting, confining and measuring programs on Linux.

mod files;
mod process;
mod spawn;
mod syscalls;

use std::fs::File;
use std::io;
use std::path::Path;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

use crate::execution::Guard;
use crate::platform::Platform;
use crate::protocol::Request;

/// The guards that this kernel cannot enforce.
pub(crate) fn missing_guards() -> Vec<Guard> {
    let (landlock, seccomp) = (files::abi() > 0, syscalls::available());
    let is_enforced = |guard: &Guard| match guard {
        // Landlock leaves out changes of mode, owner and times; the system call filter has those.
        Guard::Files => landlock && seccomp,
        Guard::Network | Guard::Processes => seccomp,
        Guard::Signals => seccomp || files::scopes_signals(),
    };
    Guard::ALL.into_iter().filter(|guard| !is_enforced(guard)).collect()
}

pub(crate) struct Linux;

impl Linux {
    /// Makes this process the parent of every orphan of its programs.
    pub fn new() -> io::Result<Self> {
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        Ok(Self)
    }
}

impl Platform for Linux {
    type Process = process::Group;

    fn anonymous_file(&self) -> io::Result<File> {
        Ok(memfd_create("stream", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
    }

    fn spawn(&self, request: &Request, scratch: &Path, stdin: File, stdout: File) -> io::Result<Self::Process> {
        if stdin.metadata()?.is_file() {
            fcntl_add_seals(&stdin, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
        }
        spawn::confined(request, scratch, stdin, stdout).map(process::Group::new)
    }

    fn end_strays(&self) {
        process::reap_the_rest();
    }
}
