//! Sending the user's browser to the page, without showing the page's secret to anyone else.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use tempfile::TempPath;

/// A private file that leads to the page. The browser gets its name, since other users can read a command line.
#[derive(Default)]
pub struct Redirect(Mutex<Option<TempPath>>);

impl Redirect {
    /// Writes the file, and opens it in the user's browser.
    pub fn open_in_browser(&self, address: &str) -> io::Result<()> {
        // A snap, such as Ubuntu's Firefox, has a temporary folder of its own, and sees no hidden part of the home.
        let home = std::env::home_dir().ok_or(io::ErrorKind::NotFound)?;
        let mut file = tempfile::Builder::new().prefix("gabarito-open-").suffix(".html").tempfile_in(home)?;
        write!(file, r#"<!doctype html><meta http-equiv="refresh" content="0;url={address}">"#)?;
        let path = file.into_temp_path();
        open::that_detached(&path)?;
        self.keep(Some(path));
        Ok(())
    }

    /// Deletes the file, once a browser has reached the page. Ctrl-C would leave it in the user's sight.
    pub fn remove(&self) {
        self.keep(None);
    }

    fn keep(&self, path: Option<TempPath>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = path;
    }
}
