//! Waiting for a file that another program holds open.
//!
//! On Windows an antivirus or an indexer opens each new file, and until it lets go, the file and its
//! folder cannot be renamed or deleted. WSL passes the same refusal on to Linux programs.

use std::io;
use std::time::Duration;

const FIRST_PAUSE: Duration = Duration::from_millis(10);
/// Each pause is twice the one before, so these add up to ten seconds.
const MAX_PAUSES: u32 = 10;

/// Repeats `work` while it is refused a file, and at last returns the refusal.
pub(crate) fn retry_while_busy<T>(mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pauses in 0..MAX_PAUSES {
        match work() {
            Err(error) if is_busy(&error) => std::thread::sleep(FIRST_PAUSE * 2u32.pow(pauses)),
            done => return done,
        }
    }
    work()
}

fn is_busy(error: &io::Error) -> bool {
    /// A sharing violation, a lock violation, and a file that is mapped into memory.
    const WINDOWS_CODES: [i32; 3] = [32, 33, 1224];
    if error.kind() == io::ErrorKind::PermissionDenied {
        return true;
    }
    cfg!(windows) && error.raw_os_error().is_some_and(|code| WINDOWS_CODES.contains(&code))
}
