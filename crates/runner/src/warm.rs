//! Running many inputs from one start of a program.
//!
//! A driver runs inside the sandbox, as any program does. It reads the inputs from its own standard
//! input and writes the outputs to its own standard output, each after a line with its length. It
//! stops at the first run that does not end with exit code 0, that uses more than `GABARITO_WARM`
//! allows (milliseconds of CPU, then KiB of memory), or that leaves a file behind. For a run that an
//! exception of the program's own making ends, it may instead write the line `exception` and go on.

use crate::execution::Limits;
use crate::language::Language;
use crate::sources::Sources;

/// How one input's run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WarmRun {
    /// With exit code 0 and this output.
    Printed(Vec<u8>),
    /// By an exception that no limit causes, such as an index outside a list.
    Raised,
}

impl WarmRun {
    /// The output of a run that ended well.
    pub fn into_output(self) -> Option<Vec<u8>> {
        if let Self::Printed(output) = self { Some(output) } else { None }
    }
}

/// A program of gabarito's own.
pub(crate) struct Helper {
    pub language: &'static Language,
    pub file: &'static str,
    pub source: &'static str,
}

/// Work that a compiler would otherwise repeat for every program.
pub(crate) struct Precompiled {
    pub helper: Helper,
    /// The compiler's option that uses it. `{dir}` is the folder of the helper's build.
    pub option: &'static str,
}

pub(crate) struct Warm {
    pub driver: &'static Helper,
    /// As a language's `run`. Here and in `environment`, `{driver}` is the folder of the driver's build.
    pub run: &'static str,
    pub environment: &'static [(&'static str, &'static str)],
}

impl Helper {
    pub fn sources(&self) -> Sources {
        Sources::of_file(self.language, self.file, self.source)
    }
}

/// A run that comes anywhere near a limit is left to an ordinary one, which measures it properly.
pub(crate) fn settings(limits: Limits) -> String {
    format!("{} {}", (limits.time / 5).as_millis().clamp(1, 500), limits.memory >> 11)
}

pub(crate) fn packed(inputs: &[&[u8]]) -> Vec<u8> {
    inputs.iter().flat_map(|input| [format!("{}\n", input.len()).into_bytes(), input.to_vec()]).flatten().collect()
}

/// The whole runs that the text starts with, up to an output of more than `most_bytes`.
pub(crate) fn unpacked(mut text: &[u8], most_bytes: u64) -> Vec<WarmRun> {
    let next = || {
        if let Some(rest) = text.strip_prefix(b"exception\n") {
            text = rest;
            return Some(WarmRun::Raised);
        }
        let (length, rest) = text.split_at(text.iter().position(|&byte| byte == b'\n')?);
        let length: usize = std::str::from_utf8(length).ok()?.parse().ok()?;
        let (output, rest) = rest[1..].split_at_checked(length).filter(|_| length as u64 <= most_bytes)?;
        text = rest;
        Some(WarmRun::Printed(output.to_vec()))
    };
    std::iter::from_fn(next).collect()
}
