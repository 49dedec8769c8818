//! Running solutions needs Linux. Elsewhere the other commands work, and this says why not these.

use std::io;
use std::process::Command;

use crate::execution::Guard;

/// The guards that this system cannot enforce.
pub fn missing_guards() -> Vec<Guard> {
    Guard::ALL.to_vec()
}

/// A signal's name, such as `SIGSEGV`.
pub fn signal_name(signal: i32) -> String {
    signal.to_string()
}

pub(crate) fn helper_command() -> io::Result<Command> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn serve() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn shell_limits() -> Vec<crate::execution::ShellLimit> {
    Vec::new()
}
