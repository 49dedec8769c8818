use std::io::{self, Write};

/// Standard output without the standard library's line buffer, which searches every block for a
/// line end and splits it into two writes.
pub fn unbuffered_stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(copy) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(copy));
    }
    Box::new(io::stdout())
}
