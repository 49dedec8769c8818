//! A file of a problem or of a class.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use gabarito_solve::text::{Encoding, decode};

use crate::error::JudgeError;

/// A file's bytes, read only when they are needed.
#[derive(Clone, Debug)]
pub struct Blob {
    content: Content,
    /// What the user says that it is in, should it not be Unicode.
    encoding: Option<Encoding>,
}

#[derive(Clone, Debug)]
enum Content {
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

/// How a file that is not Unicode was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legacy {
    /// The encoding.
    pub encoding: Encoding,
    /// Whether nobody named it.
    pub is_assumed: bool,
}

impl Blob {
    /// The largest file that is read, in bytes.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// The file at `path`.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { content: Content::File(path.into()), encoding: None }
    }

    /// Where it is, if it is a file on the disk.
    pub fn path(&self) -> Option<&std::path::Path> {
        if let Content::File(path) = &self.content { Some(path) } else { None }
    }

    /// The same file, read in `encoding` unless it is Unicode.
    pub fn in_encoding(self, encoding: Option<Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Its size in bytes.
    pub fn size(&self) -> u64 {
        match &self.content {
            Content::File(path) => path.metadata().map_or(0, |file| file.len()),
            Content::Bytes(bytes) => bytes.len() as u64,
        }
    }

    /// The bytes as they are.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, JudgeError> {
        match &self.content {
            Content::File(path) => {
                let read = if self.size() > Self::MAX_BYTES {
                    Err(io::ErrorKind::FileTooLarge.into())
                } else {
                    std::fs::read(path)
                };
                read.map(Cow::Owned).map_err(|error| JudgeError::Unreadable(path.clone(), error))
            }
            Content::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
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

    /// How it is read, if it is not Unicode.
    pub fn legacy(&self) -> Result<Option<Legacy>, JudgeError> {
        Ok(self.decoded()?.1)
    }

    fn decoded(&self) -> Result<(String, Option<Legacy>), JudgeError> {
        let bytes = self.bytes()?.into_owned();
        // One folder may hold files in both UTF-8 and the user's encoding.
        let chosen = self.encoding.filter(|_| bytes.contains(&0) || std::str::from_utf8(&bytes).is_err());
        let (text, assumed) = decode(bytes, chosen).map_err(|error| {
            let line = error.place().map_or(1, |place| place.line);
            self.undecodable(line)
        })?;
        // This is what UTF-16 without its byte order mark looks like.
        if let Some(at) = text.find('\0') {
            return Err(self.undecodable(1 + text[..at].matches('\n').count()));
        }
        let legacy = chosen.or(assumed).filter(|encoding| matches!(encoding, Encoding::Windows1252 | Encoding::Cp850));
        Ok((text, legacy.map(|encoding| Legacy { encoding, is_assumed: chosen.is_none() })))
    }

    fn undecodable(&self, line: usize) -> JudgeError {
        match &self.content {
            Content::File(path) => JudgeError::Undecodable(Some(path.clone()), line),
            Content::Bytes(_) => JudgeError::Undecodable(None, line),
        }
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self { content: Content::Bytes(bytes.into()), encoding: None }
    }
}
