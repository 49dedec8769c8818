//! `/dev/stdin` and its kin, on a system that lacks them.
//!
//! A program in any language may open its streams by name. Where its sources spell such a name, they
//! get that of a file in the working folder instead, and that file is made the stream.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use crate::language::{Language, Staged};

/// The names have the length of the usual ones, so that a message's column stays right.
const STDIN: &str = ".dev/stdin";
const STDOUT: &str = ".dev/stdout";
const STDERR: &str = ".dev/stderr";

/// Works on bytes, since C keeps a legacy encoding.
static QUOTED_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(["'`])/(?:dev/std|dev/fd/|proc/self/fd/)(in|out|err|0|1|2)(["'`])"#).expect("the pattern is valid")
});

/// Points the sources at the files that [`create`] makes.
pub(crate) fn redirect(language: &Language, staged: &mut Staged) {
    for (name, bytes) in &mut staged.files {
        if language.owns(name) && QUOTED_NAME.is_match(bytes) {
            *bytes = QUOTED_NAME.replace_all(bytes, stand_in).into_owned();
            staged.has_named_streams = true;
        }
    }
}

fn stand_in(found: &Captures<'_>) -> Vec<u8> {
    let name = match &found[2] {
        b"in" | b"0" => STDIN,
        b"out" | b"1" => STDOUT,
        _ => STDERR,
    };
    [&found[1], name.as_bytes(), &found[3]].concat()
}

/// Empty files for standard input and output, in a program's working folder.
pub(crate) fn create(scratch: &Path) -> io::Result<(File, File)> {
    fs::create_dir_all(scratch.join(".dev"))?;
    Ok((File::create_new(scratch.join(STDIN))?, File::create_new(scratch.join(STDOUT))?))
}
