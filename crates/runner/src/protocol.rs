//! What gabarito and its helper process say to each other: a line of JSON, then the bytes whose
//! lengths it gave.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::execution::Dialogue;
use crate::execution::{Ending, Limits, ShellLimit};

/// Followed by the input, then each file.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Request {
    pub launch: Launch,
    pub limits: Limits,
    pub input_len: u64,
    pub files: Vec<(String, u64)>,
    pub collect: Option<String>,
    /// The program that this one talks to. Its files follow this one's, and its report this one's report.
    pub interactor: Option<Box<Request>>,
}

impl Request {
    /// How many bytes follow it.
    pub fn payload_len(&self) -> u64 {
        self.input_len
            + self.files.iter().map(|(_, len)| len).sum::<u64>()
            + self.interactor.as_ref().map_or(0, |other| other.payload_len())
    }
}

/// A command, and what it may see.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Launch {
    pub command: Vec<String>,
    /// The whole environment, besides folders: the user's own may hold secrets.
    pub environment: Vec<(String, String)>,
    /// Readable and executable, besides the system's own folders.
    pub readable: Vec<PathBuf>,
    /// Searched for programs before the system's folders.
    pub tool_folders: Vec<PathBuf>,
    /// For a compiler: its working folder, which outlives the run.
    pub build_folder: Option<PathBuf>,
    /// Whether it may trace its own children.
    pub is_debugger: bool,
    /// Whether its standard input and output are the files of `named_streams`.
    pub has_named_streams: bool,
}

/// Followed by standard output, standard error, then the collected file.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub ending: Ending,
    pub time: Duration,
    pub memory: u64,
    pub shell_limit: Option<ShellLimit>,
    pub lens: [u64; 3],
    pub dialogue: Option<Dialogue>,
}

/// The report, or why the program could not be started.
pub(crate) type Response = Result<Report, Refusal>;

/// An error of the helper's.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Refusal {
    DiskFull,
    Other(String),
}

impl From<&io::Error> for Refusal {
    fn from(error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<Refusal> for io::Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::DiskFull => io::ErrorKind::StorageFull.into(),
            Refusal::Other(why) => Self::other(why),
        }
    }
}

pub(crate) fn send(sink: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *sink, message)?;
    sink.write_all(b"\n")
}

/// The next message, or `None` when the other side has left.
pub(crate) fn receive<T: DeserializeOwned>(source: &mut impl BufRead) -> io::Result<Option<T>> {
    let mut line = String::new();
    Ok(if source.read_line(&mut line)? == 0 { None } else { Some(serde_json::from_str(&line)?) })
}
