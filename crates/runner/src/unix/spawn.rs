//! Starting a program in a process group of its own, under resource limits.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::execution::Limits;
use crate::platform::SYSTEM_PROGRAMS;
use crate::protocol::Launch;
use crate::supervise::MOST_SCRATCH_BYTES;

pub(crate) fn command(launch: &Launch, scratch: &Path) -> io::Result<Command> {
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
    command.stderr(Stdio::piped()).process_group(0);
    Ok(command)
}

/// Time and memory are judged by watching. There is no rlimit on memory or processes: the first
/// kills right programs that merely reserve addresses, and the second counts all the user's.
pub(crate) fn set_backstops(limits: Limits) -> io::Result<()> {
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
        let set = setrlimit(
            resource,
            Rlimit { current: value, maximum: if resource == Resource::Stack { ceiling } else { value } },
        );
        // macOS refuses some stack sizes, and its linker has set the stack already.
        if !cfg!(target_os = "macos") {
            set?;
        }
    }
    Ok(())
}
