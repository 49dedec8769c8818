//! Running many inputs from one start of a program.
//!
//! A driver runs inside the sandbox, as any program does. It writes the line `gabarito warm`. Then it
//! reads the inputs from its own standard input and writes the outputs to its own standard output,
//! each after a line with its length.
//!
//! An output must be the one that an ordinary run gives, so a driver stops wherever that is in doubt:
//! at the first run that does not end with exit code 0, that leaves a file behind, or that uses more
//! than `GABARITO_WARM` allows (milliseconds of CPU, then KiB of memory; on the clock, five times as long).

use crate::execution::Limits;
use crate::language::Language;
use crate::sources::Sources;

/// A program of gabarito's own.
pub(crate) struct Helper {
    pub language: &'static Language,
    /// Names and texts. The first is the entry point.
    pub files: &'static [(&'static str, &'static str)],
}

/// Work that a compiler does once for all programs, with none of a course's flags.
pub(crate) struct Precompiled {
    pub helper: Helper,
    /// The compiler's option that uses it. `{dir}` is the folder of the helper's build.
    pub option: &'static str,
}

pub(crate) struct Warm {
    pub driver: &'static Helper,
    /// As a language's `run`. Here and in `environment`, `{driver}` is the folder of the driver's build.
    pub run: &'static str,
    /// Search paths. Each goes before the one that an ordinary run has.
    pub environment: &'static [(&'static str, &'static str)],
}

impl Helper {
    pub fn sources(&self) -> Sources {
        let files = self.files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        Sources { language: self.language, entry: self.entry().into(), files, flags: Vec::new() }
    }

    pub fn entry(&self) -> &'static str {
        self.files[0].0
    }
}

/// A run that comes anywhere near a limit is left to an ordinary one, which measures it properly.
pub(crate) fn settings(limits: Limits) -> String {
    format!("{} {}", (limits.time / 5).as_millis().clamp(1, 500), limits.memory >> 11)
}

pub(crate) fn packed(inputs: &[&[u8]]) -> Vec<u8> {
    inputs.iter().flat_map(|input| [format!("{}\n", input.len()).into_bytes(), input.to_vec()]).flatten().collect()
}

/// The whole runs that the text starts with, up to an output of more than `max_bytes`.
pub(crate) fn unpacked(text: &[u8], max_bytes: u64) -> Vec<Vec<u8>> {
    // Otherwise no driver was loaded, as into a statically linked program, and the text is the program's own.
    let Some(mut text) = text.strip_prefix(b"gabarito warm\n") else { return Vec::new() };
    let next = || {
        let (length, rest) = text.split_at(text.iter().position(|&byte| byte == b'\n')?);
        let length: usize = std::str::from_utf8(length).ok()?.parse().ok()?;
        let (output, rest) = rest[1..].split_at_checked(length).filter(|_| length as u64 <= max_bytes)?;
        text = rest;
        Some(output.to_vec())
    };
    std::iter::from_fn(next).collect()
}
