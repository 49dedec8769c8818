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

/// How hard a driver tries to notice that an output depends on the rubbish in unset memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rigour {
    /// Each input runs over two kinds of rubbish. A mark rests on every single input.
    Full,
    /// The inputs take turns between the two. A search needs only one of the many that would show the fault.
    Sampled,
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
