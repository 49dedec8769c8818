//! Faster ways in and out for inputs and answers of many megabytes.

use std::fs::File;
use std::io::{self, Write};

/// Standard output without the standard library's line buffer, which searches every block for a
/// line end and splits it into two writes.
pub fn unbuffered_stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(copy) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(File::from(copy));
    }
    Box::new(io::stdout())
}

/// Standard input as a file, where the system allows that.
pub fn stdin_file() -> Option<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok().map(File::from);
    #[cfg(not(unix))]
    None
}

/// The rest of a large file of at most `limit` bytes, read on two threads. With `None`, nothing
/// was consumed: the file is to be read in the usual way, which also reports any error.
#[cfg(unix)]
pub fn read_large(mut file: &File, limit: usize) -> Option<Vec<u8>> {
    use std::io::{Seek, SeekFrom};
    use std::os::unix::fs::FileExt;

    const SMALLEST: usize = 4 << 20;
    let end = file.metadata().ok().filter(std::fs::Metadata::is_file)?.len();
    let start = file.stream_position().ok()?;
    let len = usize::try_from(end.checked_sub(start)?).ok().filter(|len| (SMALLEST..=limit).contains(len))?;
    let mut bytes = vec![0; len];
    let (head, tail) = bytes.split_at_mut(len / 2);
    let tail_start = start + head.len() as u64;
    std::thread::scope(|scope| {
        let other = std::thread::Builder::new().spawn_scoped(scope, || file.read_exact_at(tail, tail_start)).ok()?;
        let own = file.read_exact_at(head, start);
        other.join().ok()?.and(own).ok()
    })?;
    file.seek(SeekFrom::Start(end)).ok()?;
    Some(bytes)
}

/// Files are always read in the usual way here.
#[cfg(not(unix))]
pub fn read_large(_file: &File, _limit: usize) -> Option<Vec<u8>> {
    None
}
