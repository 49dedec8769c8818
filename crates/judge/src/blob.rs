//! A file of a problem or of a class.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use gabarito_solve::text::{Encoding, decode};

use crate::error::JudgeError;

/// A file's bytes, read only when they are needed.
#[derive(Clone, Debug)]
pub enum Blob {
    /// On the disk.
    File(PathBuf),
    /// In memory.
    Bytes(Arc<[u8]>),
}

impl Blob {
    /// The largest file that is read, in bytes.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// Its size in bytes.
    pub fn size(&self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |file| file.len()),
            Self::Bytes(bytes) => bytes.len() as u64,
        }
    }

    /// The bytes as they are.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, JudgeError> {
        match self {
            Self::File(path) => {
                let read = if self.size() > Self::MAX_BYTES {
                    Err(io::ErrorKind::FileTooLarge.into())
                } else {
                    std::fs::read(path)
                };
                read.map(Cow::Owned).map_err(|error| JudgeError::Unreadable(path.clone(), error))
            }
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }

    /// The text in UTF-8 with LF line ends, however it was saved. Spaces stay as they are.
    pub fn text(&self) -> Result<String, JudgeError> {
        let (text, _) = self.decoded()?;
        Ok(match (text.contains('\r'), text.contains('\n')) {
            (false, _) => text,
            (true, false) => text.replace('\r', "\n"),
            (true, true) => text.replace("\r\n", "\n"),
        })
    }

    /// If the file is in an 8-bit encoding, its own bytes with LF line ends.
    pub fn legacy_bytes(&self) -> Result<Option<Vec<u8>>, JudgeError> {
        let (_, Some(_)) = self.decoded()? else { return Ok(None) };
        let bytes = self.bytes()?;
        Ok(Some((0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| bytes[at]).collect()))
    }

    fn decoded(&self) -> Result<(String, Option<Encoding>), JudgeError> {
        let path = || if let Self::File(path) = self { Some(path.clone()) } else { None };
        decode(self.bytes()?.into_owned(), None).map_err(|error| JudgeError::Undecodable(path(), error))
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}
