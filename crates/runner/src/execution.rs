//! What a run is given, and what comes of it.

use std::collections::VecDeque;
use std::time::Duration;

use gabarito_message::{Locale, Localize, tr};
use serde::{Deserialize, Serialize};

/// The bounds of one run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, over all threads and children.
    pub time: Duration,
    /// Peak resident memory, in bytes. The stack may use all of it.
    pub memory: u64,
    /// Standard output, in bytes.
    pub output: u64,
    /// Whether slow languages get a multiple of the time. ICPC packages have one limit for all.
    pub scales_time: bool,
}

impl Limits {
    /// The clock time after which a program that sleeps or waits is stopped.
    pub fn wall_time(&self) -> Duration {
        self.time * 2 + self.time.min(Duration::from_secs(1))
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(1), memory: 256 << 20, output: 8 << 20, scales_time: true }
    }
}

/// One run of a program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Invocation<'a> {
    /// Standard input.
    pub input: &'a [u8],
    /// Command-line arguments.
    pub arguments: &'a [String],
    /// Variables to add to the environment.
    pub environment: &'a [(&'a str, &'a str)],
    /// Files to put in the working folder first. A name that ends in `/` is a folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Files of the working folder to bring back, with spaces between their names.
    pub collect: Option<&'a str>,
    /// The bounds, before the language's allowance.
    pub limits: Limits,
    /// Wait until nothing else runs, so that the time is the program's own.
    pub alone: bool,
    /// Run it under [`GDB`](crate::languages::GDB).
    pub is_debugged: bool,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// By itself, with this exit code.
    Exited(i32),
    /// By this signal.
    Signalled(i32),
    /// It used up its CPU time.
    TimeLimit,
    /// It used up its clock time, and not its CPU time.
    WallLimit,
    /// It used up its memory.
    MemoryLimit,
    /// It printed too much.
    OutputLimit,
    /// It wrote too much, or too many files, in its working folder.
    FileLimit,
    /// It had too many processes or threads at once.
    TaskLimit,
}

/// A finished run.
#[derive(Clone, Debug)]
pub struct Execution {
    /// How it ended.
    pub ending: Ending,
    /// Standard output, up to the limit.
    pub stdout: Vec<u8>,
    /// The start and the end of standard error.
    pub stderr: Vec<u8>,
    /// The files that [`Invocation::collect`] named, with a zero byte between them. A missing one is empty.
    pub collected: Vec<u8>,
    /// CPU time used.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
    /// A limit that gabarito inherited, and that may be why the run ended badly.
    pub shell_limit: Option<ShellLimit>,
}

impl Execution {
    /// Standard error, as text.
    pub fn stderr_text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.stderr)
    }
}

/// A limit set by `ulimit`, which gabarito cannot lift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShellLimit {
    /// The stack, in bytes.
    Stack(u64),
    /// The address space, in bytes.
    AddressSpace(u64),
    /// The size of a file, in bytes.
    FileSize(u64),
    /// CPU time, in seconds.
    CpuTime(u64),
}

impl Localize for ShellLimit {
    fn localize(&self, locale: Locale) -> String {
        let size =
            |bytes: u64| if bytes < 1 << 20 { format!("{} KB", bytes >> 10) } else { format!("{} MB", bytes >> 20) };
        let (flag, what, bound) = match *self {
            Self::Stack(bytes) => ('s', locale.pick("the stack", "a pilha"), size(bytes)),
            Self::AddressSpace(bytes) => ('v', locale.pick("the address space", "o espaço de endereços"), size(bytes)),
            Self::FileSize(bytes) => ('f', locale.pick("files", "os arquivos"), size(bytes)),
            Self::CpuTime(seconds) => ('t', locale.pick("CPU time", "o tempo de CPU"), format!("{seconds} s")),
        };
        tr!(
            locale,
            "this shell limits {what} to {bound} (ulimit -{flag}), so try again in one that does not",
            "este shell limita {what} a {bound} (ulimit -{flag}), então tente de novo em um que não limite"
        )
    }
}

/// Something that the sandbox keeps a program from doing, where the kernel lets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    /// Reading the user's files, or writing outside the scratch folder.
    Files,
    /// Using the network.
    Network,
    /// Signalling other processes.
    Signals,
    /// Leaving the process group that is counted and killed.
    Processes,
}

impl Guard {
    /// Every guard.
    pub const ALL: [Self; 4] = [Self::Files, Self::Network, Self::Signals, Self::Processes];
}

/// A solution's run with an interactor.
#[derive(Clone, Debug)]
pub struct Interaction {
    /// The solution's run. Its output is in the dialogue.
    pub solution: Execution,
    /// The interactor's run.
    pub interactor: Execution,
    /// What they said.
    pub dialogue: Dialogue,
}

/// The end of what two programs said.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dialogue {
    /// The last turns: whether it was the solution's, and the start of what was said.
    pub turns: VecDeque<(bool, Vec<u8>)>,
    /// How many turns there were in all.
    pub count: usize,
    /// Whether the interactor ended before the solution did.
    pub interactor_ended_first: bool,
}
