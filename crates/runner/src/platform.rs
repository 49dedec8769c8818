//! What an operating system must do for programs to run under limits. The rest is portable.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::execution::{Ending, ShellLimit};
use crate::protocol::Request;

/// Where a sandboxed program finds other programs.
pub(crate) const SYSTEM_PROGRAMS: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

pub(crate) trait Platform {
    type Process: Process;

    /// A file with no name, for standard input or output.
    fn anonymous_file(&self) -> io::Result<File> {
        tempfile::tempfile()
    }

    /// Starts the request's command, confined to `scratch` as far as the system can.
    fn spawn(&self, request: &Request, scratch: &Path, stdin: File, stdout: File) -> io::Result<Self::Process>;

    /// Ends any process that outlived the programs that were started.
    fn end_strays(&self) {}

    /// The limits that programs inherit, whatever gabarito asks for.
    fn shell_limits(&self) -> Vec<ShellLimit> {
        crate::os::shell_limits()
    }
}

/// A running program, with all its children.
pub(crate) trait Process: Send {
    /// Waits for at most `timeout`, and tells whether it has ended.
    fn wait(&mut self, timeout: Duration) -> io::Result<bool>;

    /// What it is using now.
    fn usage(&mut self) -> Usage;

    /// How long it has waited for a free core.
    fn time_queued(&self) -> Duration;

    /// Ends whatever is left of it.
    fn finish(self) -> io::Result<Finished>;
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub elapsed: Duration,
    /// CPU time.
    pub time: Duration,
    pub memory: u64,
    pub processes: usize,
    pub threads: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    pub stderr: Vec<u8>,
    /// Whether it ended as a program that runs out of stack does.
    pub may_lack_stack: bool,
}
