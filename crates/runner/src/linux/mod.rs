//! The helper process, on Linux.

mod files;
mod scratch;
mod spawn;
mod syscalls;
mod watch;

use std::fs::{self, File};
use std::io::{self, BufRead, BufWriter, Read, Seek, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

use crate::Guard;
use crate::protocol::{self, Report, Request, Response};
use scratch::Scratch;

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

pub(crate) fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o755))
}

pub(crate) fn helper_command() -> io::Result<Command> {
    let mut command = Command::new("/proc/self/exe");
    // In a group of its own, the helper is spared by Ctrl-C, and so can clean up after it.
    command.arg0("gabarito").process_group(0);
    Ok(command)
}

pub(crate) fn serve() -> io::Result<()> {
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    let scratch = Scratch::new();
    let (mut requests, mut responses) = (io::stdin().lock(), BufWriter::new(crate::unbuffered_stdout()));
    while let Some(request) = protocol::receive::<Request>(&mut requests)? {
        let mut payload =
            (&mut requests).take(request.input_len + request.files.iter().map(|(_, len)| len).sum::<u64>());
        let answered = match &scratch {
            Ok(scratch) => answer(&request, scratch, &mut payload),
            Err(error) => Err(io::Error::other(error.to_string())),
        };
        io::copy(&mut payload, &mut io::sink())?;
        match answered {
            Ok((report, mut bytes)) => {
                protocol::send(&mut responses, &Response::Ok(report))?;
                io::copy(&mut bytes, &mut responses)?;
            }
            Err(error) => protocol::send(&mut responses, &Response::Err(error.to_string()))?,
        }
        responses.flush()?;
    }
    Ok(())
}

/// Runs one request. Large data only streams through, so that this process stays small.
fn answer(request: &Request, scratch: &Scratch, payload: &mut dyn BufRead) -> io::Result<(Report, impl Read + use<>)> {
    // Files, as on judges: they never fill up as a pipe does, and /dev/stdin can open them again.
    let memory_file = |name| memfd_create(name, MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING).map(File::from);
    let (mut stdin, mut stdout) = (memory_file("stdin")?, memory_file("stdout")?);
    io::copy(&mut payload.take(request.input_len), &mut stdin)?;
    stdin.rewind()?;
    fcntl_add_seals(&stdin, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    scratch.empty()?;
    for (name, len) in &request.files {
        if name.ends_with('/') {
            fs::create_dir(scratch.path().join(name))?;
        } else {
            io::copy(&mut payload.take(*len), &mut File::create(scratch.path().join(name))?)?;
        }
    }

    let child = spawn::confined(request, scratch.path(), stdin, stdout.try_clone()?)?;
    let watched = watch::until_the_end(child, request, &stdout, scratch)?;
    let collected = request.collect.as_ref().and_then(|name| collect(scratch.path(), name)).unwrap_or_default();
    stdout.rewind()?;
    let stdout_len = stdout.metadata()?.len().min(request.limits.output);
    let lens = [stdout_len, watched.stderr.len() as u64, collected.len() as u64];
    let report = Report { ending: watched.ending, time: watched.time, memory: watched.memory, lens };
    Ok((report, stdout.take(stdout_len).chain(io::Cursor::new([watched.stderr, collected].concat()))))
}

/// The start of a file that the program wrote. A link could lead out of the sandbox.
fn collect(scratch: &Path, name: &str) -> Option<Vec<u8>> {
    let path = scratch.join(name).canonicalize().ok().filter(|path| path.starts_with(scratch))?;
    let mut bytes = Vec::new();
    File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)
        .ok()?
        .take(4096)
        .read_to_end(&mut bytes)
        .ok()?;
    Some(bytes)
}
