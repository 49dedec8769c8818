//! Starting a program inside the sandbox.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use rustix::process::{Resource, Rlimit, Signal, getpid, getrlimit, set_parent_process_death_signal, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
use seccompiler::BpfProgram;

use super::{files, syscalls};
use crate::execution::Limits;
use crate::platform::SYSTEM_PROGRAMS;
use crate::protocol::Request;
use crate::supervise::MOST_SCRATCH_BYTES;

/// A solution's filters and a compiler's, if the kernel has seccomp.
static FILTERS: LazyLock<Option<[Vec<BpfProgram>; 2]>> = LazyLock::new(|| {
    syscalls::available()
        .then(|| [false, true].map(|is_build| syscalls::filters(is_build).expect("the rules are fixed and valid")))
});

pub(super) fn confined(request: &Request, scratch: &Path, stdin: File, stdout: File) -> io::Result<Child> {
    let launch = &request.launch;
    let system = SYSTEM_PROGRAMS.map(PathBuf::from);
    let search_path = std::env::join_paths(launch.tool_folders.iter().chain(&system)).map_err(io::Error::other)?;
    let mut command = Command::new(&launch.command[0]);
    command.args(&launch.command[1..]).current_dir(launch.build_folder.as_deref().unwrap_or(scratch));
    command
        .env_clear()
        .envs(launch.environment.iter().cloned())
        .env("LANG", "C.UTF-8")
        .env("PATH", search_path)
        .env("HOME", scratch)
        .env("TMPDIR", scratch);
    command.stdin(stdin).stdout(stdout).stderr(Stdio::piped()).process_group(0);

    let mut ruleset = (files::abi() > 0).then(|| files::ruleset(launch, scratch)).transpose()?;
    let filters = FILTERS.as_ref().map(|filters| &filters[usize::from(launch.build_folder.is_some())]);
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

/// Time and memory are judged by watching. There is no rlimit on memory or processes: the first
/// kills right programs that merely reserve addresses, and the second counts all the user's.
fn set_backstops(limits: Limits) -> io::Result<()> {
    let backstops = [
        (Resource::Stack, limits.memory),
        (Resource::Cpu, limits.time.as_secs() + 3),
        (Resource::Fsize, limits.output.max(MOST_SCRATCH_BYTES) + 1),
        (Resource::Nofile, 256),
        (Resource::Core, 0),
    ];
    for (resource, wanted) in backstops {
        let ceiling = getrlimit(resource).maximum;
        let value = Some(ceiling.map_or(wanted, |ceiling| ceiling.min(wanted)));
        // Solutions raise their own stack limit, and some check that it worked.
        setrlimit(
            resource,
            Rlimit { current: value, maximum: if resource == Resource::Stack { ceiling } else { value } },
        )?;
    }
    Ok(())
}
