//! Starting and measuring programs on Windows. There is no sandbox.
#![allow(unsafe_code)]

mod endings;
mod job;
mod paths;

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use endings::signal_name;
pub(crate) use paths::{plain_path, usual_tool_folders};
use windows_sys::Win32::System::Console::GetConsoleProcessList;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

use crate::execution::{Guard, Limits, ShellLimit};
use crate::platform::Platform;
use crate::protocol::Request;

/// The guards that this system cannot enforce.
pub fn missing_guards() -> Vec<Guard> {
    vec![Guard::Files, Guard::Network, Guard::Signals]
}

/// Whether this process was started by a double click, and not from a terminal.
pub fn has_own_console() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has room for the count given.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
}

pub(crate) fn helper_command() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    // With a hidden console of its own, the helper is spared by Ctrl-C and by a closed window, and so can clean up.
    command.creation_flags(CREATE_NO_WINDOW);
    Ok(command)
}

pub(crate) fn serve() -> io::Result<()> {
    // SAFETY: the call touches no memory. Children inherit the mode, so a crash opens no dialog.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX) };
    crate::serve::serve(&Windows, io::stdin().lock(), BufWriter::new(io::stdout().lock()))
}

pub(crate) fn shell_limits() -> Vec<ShellLimit> {
    Vec::new()
}

/// Gives a compiled program the judge's stack. Windows takes the size from the program's header, whatever made it.
pub(crate) fn finish_build(folder: &Path) -> io::Result<()> {
    const HEADER_OFFSET: usize = 0x3C;
    const STACK_RESERVE: usize = 96;
    let path = folder.join(".program.exe");
    if !path.exists() {
        return Ok(());
    }
    let mut bytes = fs::read(&path)?;
    let header =
        bytes.get(HEADER_OFFSET..).and_then(<[u8]>::first_chunk).map(|offset| u32::from_le_bytes(*offset) as usize);
    let Some(field) = header.and_then(|start| bytes.get_mut(start + STACK_RESERVE..start + STACK_RESERVE + 4)) else {
        return Ok(());
    };
    field.copy_from_slice(&Limits::default().memory.to_le_bytes()[..4]);
    fs::write(path, bytes)
}

struct Windows;

impl Platform for Windows {
    type Process = job::Job;

    fn spawn(&self, request: &Request, scratch: &Path, stdin: File, stdout: File) -> io::Result<job::Job> {
        let launch = &request.launch;
        let system = PathBuf::from(std::env::var_os("SystemRoot").unwrap_or_default()).join("System32");
        // Anaconda keeps the libraries that its Python loads in a folder of their own.
        let tools = launch.tool_folders.iter().flat_map(|folder| [folder.clone(), folder.join(r"Library\bin")]);
        let search_path = std::env::join_paths(tools.chain([system])).map_err(io::Error::other)?;
        let needed = ["SystemRoot", "SystemDrive", "windir", "PATHEXT", "ComSpec", "NUMBER_OF_PROCESSORS"];
        let mut command = Command::new(&launch.command[0]);
        command.args(&launch.command[1..]).current_dir(launch.build_folder.as_deref().unwrap_or(scratch));
        command.env_clear().envs(needed.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.envs(["TMP", "TEMP", "USERPROFILE", "LOCALAPPDATA"].map(|name| (name, scratch)));
        command.envs(launch.environment.iter().cloned()).env("PATH", search_path);
        if launch.build_folder.is_none() {
            // As on a judge, `system("pause")` and `system("cls")` then fail at once, and print nothing.
            command.env("ComSpec", plain_path(&std::env::current_exe()?)?).env(crate::pool::NO_SHELL, "1");
        }
        command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        job::Job::start(command, request.limits)
            .map_err(|error| io::Error::other(format!("{}: {error}", launch.command[0])))
    }
}
