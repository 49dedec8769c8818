//! Starting a program inside the sandbox.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Child;
use std::sync::LazyLock;

use rustix::process::{Signal, getpid, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
use seccompiler::BpfProgram;

use super::{files, syscalls};
use crate::os::spawn::{command, set_backstops};
use crate::protocol::Request;

/// A solution's filters, a compiler's and a debugger's, if the kernel has seccomp.
static FILTERS: LazyLock<Option<[Vec<BpfProgram>; 3]>> = LazyLock::new(|| {
    syscalls::available().then(|| {
        [(false, false), (true, false), (false, true)].map(|(is_build, is_debugger)| {
            syscalls::filters(is_build, is_debugger).expect("the rules are fixed and valid")
        })
    })
});

pub(super) fn confined(request: &Request, scratch: &Path, stdin: File, stdout: File) -> io::Result<Child> {
    let launch = &request.launch;
    let mut command = command(launch, scratch)?;
    command.stdin(stdin).stdout(stdout);

    let mut ruleset = (files::abi() > 0).then(|| files::ruleset(launch, scratch)).transpose()?;
    let filters = FILTERS
        .as_ref()
        .map(|filters| &filters[if launch.is_debugger { 2 } else { usize::from(launch.build_folder.is_some()) }]);
    let (limits, scopes_signals) = (request.limits, files::scopes_signals());
    let confine = move || {
        set_parent_process_death_signal(Some(Signal::KILL))?;
        set_backstops(limits)?;
        set_no_new_privs(true)?;
        let none = CapabilitySet::empty();
        set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
        // SAFETY: neither call touches memory. Both are best efforts: fixed addresses make a
        // memory error fail the same way each time, and no descriptor of the user's should leak.
        unsafe {
            libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong);
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
        }
        if let Some(ruleset) = ruleset.take() {
            ruleset.restrict_self().map_err(io::Error::other)?;
        }
        if let Some(filters) = filters {
            let signals = (!scopes_signals).then(|| syscalls::own_signals_only(getpid().as_raw_nonzero().get()));
            let signals = signals.transpose().map_err(io::Error::other)?;
            for filter in filters.iter().chain(&signals) {
                seccompiler::apply_filter(filter).map_err(io::Error::other)?;
            }
        }
        Ok(())
    };
    // SAFETY: the helper has one thread, so the forked child may allocate.
    unsafe { command.pre_exec(confine) }
        .spawn()
        .map_err(|error| io::Error::other(format!("{}: {error}", launch.command[0])))
}
