//! Text as people save it: any usual encoding, line end and spacing.

pub(crate) mod block;
mod encoding;
mod lines;
mod tidy;

use std::io::Read;

pub use encoding::Encoding;
pub(crate) use lines::{Lines, Span};

use crate::{ErrorKind, Place, ReadError, Warning};

/// The largest input, in bytes.
pub const MAX_BYTES: usize = 1 << 30;
/// The longest line, in bytes.
pub const MAX_LINE_BYTES: usize = 16 << 20;

/// Turns bytes into text as [`Text::decode`] does, but leaves the spacing and line ends as they are.
/// A byte order mark and a final Ctrl-Z are dropped. Also returns the encoding, if it had to be assumed.
///
/// ```
/// use gabarito_solve::text::{Encoding, decode};
///
/// let (text, guessed) = decode(b" Jos\xe9\t\r\n\x1a".to_vec(), None)?;
/// assert_eq!((text.as_str(), guessed), (" José\t\r\n", Some(Encoding::Windows1252)));
/// # Ok::<(), gabarito_solve::ReadError>(())
/// ```
pub fn decode(bytes: Vec<u8>, encoding: Option<Encoding>) -> Result<(String, Option<Encoding>), ReadError> {
    let (mut text, guessed) = encoding::decode(bytes, encoding)?;
    if let Some(data) = text.trim_end().strip_suffix('\x1A') {
        text.truncate(data.trim_end_matches('\x1A').len());
    }
    Ok((text, guessed))
}

/// A decoded input, ready for an exercise's `read`.
///
/// Its spacing is tidy: no line starts or ends with a space, and any run of tabs, no-break spaces
/// and the like is one plain space.
#[derive(Clone, Debug)]
pub struct Text {
    content: String,
    guessed: Option<Encoding>,
    /// Known to be printable ASCII and line ends, which spares readers some passes.
    pub(crate) is_plain: bool,
}

impl Text {
    /// Reads to the end of `reader`, or to the first limit that is passed, and [decodes](Self::decode).
    pub fn read(mut reader: impl Read, encoding: Option<Encoding>) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        let mut line_start = 0;
        loop {
            // A short first read keeps small inputs cheap; later ones grow the buffer in big steps.
            let chunk = if bytes.is_empty() { 1 << 16 } else { MAX_LINE_BYTES / 2 };
            bytes.reserve(chunk);
            let read = reader.by_ref().take(chunk as u64).read_to_end(&mut bytes);
            let read = read.map_err(|error| ReadError::new(ErrorKind::Io(error), None))?;
            line_start = check_limits(&bytes, line_start)?;
            if read < chunk {
                return Self::decode(bytes, encoding);
            }
        }
    }

    /// Decodes `bytes`. Without an `encoding`, it goes by the byte order mark. Text with none is
    /// UTF-8 if it is valid as that, and Windows-1252 otherwise.
    ///
    /// ```
    /// use gabarito_solve::text::Text;
    ///
    /// let text = Text::decode(b"  Jos\xe9\tMaria \r\n".to_vec(), None)?;
    /// assert_eq!(text.as_str(), "José Maria\r\n");
    /// # Ok::<(), gabarito_solve::ReadError>(())
    /// ```
    pub fn decode(bytes: Vec<u8>, encoding: Option<Encoding>) -> Result<Self, ReadError> {
        check_limits(&bytes, 0)?;
        let (content, guessed) = decode(bytes, encoding)?;
        let (content, is_plain) = tidy::tidy(content)?;
        // Spans are 32-bit, and one legacy byte can decode to three.
        if content.len() > i32::MAX as usize {
            return Err(ReadError::new(ErrorKind::TooLarge, None));
        }
        Ok(Self { content, guessed, is_plain })
    }

    /// The tidied text. Lines keep their numbers and their ends.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    pub(crate) fn warnings(&self) -> Vec<Warning> {
        self.guessed.map(Warning::GuessedEncoding).into_iter().collect()
    }
}

/// Checks the size, and the lines from `line_start` on. Returns where to go on from next time.
fn check_limits(bytes: &[u8], mut line_start: usize) -> Result<usize, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::new(ErrorKind::TooLarge, None));
    }
    while let Some(window) = bytes.get(line_start..=line_start + MAX_LINE_BYTES) {
        let Some(end) = memchr::memrchr2(b'\n', b'\r', window) else {
            let text = String::from_utf8_lossy(&window[..80]).into_owned();
            let place = Place { line: lines::line_number(bytes, line_start), span: 0..text.len(), text };
            return Err(ReadError::new(ErrorKind::LineTooLong, place));
        };
        line_start += end + 1;
    }
    Ok(line_start)
}
