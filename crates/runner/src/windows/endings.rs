//! Windows's exit codes, as the signals that a judge would report.

use crate::execution::Ending;
use crate::regex;

const SIGILL: i32 = 4;
const SIGTRAP: i32 = 5;
const SIGABRT: i32 = 6;
const SIGFPE: i32 = 8;
const SIGSEGV: i32 = 11;

/// A signal's name, such as `SIGSEGV`.
pub fn signal_name(signal: i32) -> String {
    let names =
        [(SIGILL, "SIGILL"), (SIGTRAP, "SIGTRAP"), (SIGABRT, "SIGABRT"), (SIGFPE, "SIGFPE"), (SIGSEGV, "SIGSEGV")];
    names.into_iter().find(|(number, _)| *number == signal).map_or_else(|| signal.to_string(), |(_, name)| name.into())
}

pub(super) fn ending(code: i32, stderr: &[u8]) -> Ending {
    let aborted = regex!("terminate called|Assertion failed|abnormal program termination|requested the Runtime");
    Ending::Signalled(match code.cast_unsigned() {
        // An access violation, a guard page, a stack overflow.
        0xC000_0005 | 0x8000_0001 | 0xC000_00FD => SIGSEGV,
        0xC000_008D..=0xC000_0095 => SIGFPE,
        0xC000_001D | 0xC000_0096 => SIGILL,
        0x8000_0003 => SIGTRAP,
        // A failed check, a damaged heap.
        0xC000_0409 | 0xC000_0374 | 0x4000_0015 => SIGABRT,
        3 if aborted.is_match(&String::from_utf8_lossy(stderr)) => SIGABRT,
        _ => return Ending::Exited(code),
    })
}
