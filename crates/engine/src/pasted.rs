//! Problems from a statement's file.

use gabarito_judge::Blob;
use gabarito_message::{Locale, Localize, Message};
use gabarito_statement::Page;
pub use gabarito_statement::{MAX_BYTES, Pasted, Sample};

/// The problems of a page: text, Markdown, HTML, a PDF, or Competitive Companion's JSON. There is one at least.
/// Comments in their files are in `locale`.
pub fn read(bytes: Vec<u8>, locale: Locale) -> Result<Vec<Pasted>, Message> {
    gabarito_statement::check_size(bytes.len())?;
    if bytes.starts_with(b"%PDF-") {
        return gabarito_statement::read(Page::Pdf(&bytes), locale);
    }
    let text = Blob::from(bytes).text().map_err(|error| error.to_message())?;
    gabarito_statement::read(Page::Text(&text), locale)
}
