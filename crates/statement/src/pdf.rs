//! The text of a PDF.

use gabarito_message::{Message, msg};
use pdf_extract::Document;

use crate::glyphs::Typist;

pub(crate) fn text(bytes: &[u8]) -> Result<String, Message> {
    let pages = pages(bytes).ok_or_else(|| {
        msg!(
            "this PDF cannot be read: it is damaged, or has a password. Copy its text from a viewer instead",
            "este PDF não pode ser lido: está danificado, ou tem senha. Copie o texto dele de um visualizador"
        )
    })?;
    if !pages.iter().any(|page| page.contains(char::is_alphabetic)) {
        return Err(msg!(
            "this PDF has no text, only pictures of it. Type the statement and its examples into a text file",
            "este PDF não tem texto, só imagens dele. Digite o enunciado e os exemplos em um arquivo de texto"
        ));
    }
    Ok(without_margins(&pages))
}

/// The library panics on what it does not know, such as a rare kind of font.
fn pages(bytes: &[u8]) -> Option<Vec<String>> {
    let read = || {
        let mut document = Document::load_mem(bytes).ok()?;
        // Most that are locked open with no password.
        if document.is_encrypted() {
            document.decrypt("").ok()?;
        }
        let mut typist = Typist::default();
        pdf_extract::output_doc(&document, &mut typist).ok()?;
        Some(typist.pages)
    };
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let pages = std::panic::catch_unwind(read);
    std::panic::set_hook(usual_hook);
    pages.ok()?
}

/// Without what is at the top or the foot of the pages: their numbers, and the lines that most of them repeat.
fn without_margins(pages: &[String]) -> String {
    let unnumbered = |line: &str| line.trim().replace(char::is_numeric, "");
    let edges = |page: &str| {
        [page.trim().lines().next(), page.trim().lines().next_back()].map(|line| unnumbered(line.unwrap_or_default()))
    };
    let is_repeated = |line: &str| {
        let pages_with_it = pages.iter().filter(|page| edges(page).contains(&unnumbered(line))).count();
        line.contains(char::is_alphabetic) && pages_with_it > 1 && 2 * pages_with_it > pages.len()
    };
    let has_numbers =
        (1..).zip(pages).all(|(number, page): (usize, _)| page.trim().ends_with(&format!("\n\n{number}")));
    let mut text = String::new();
    for page in pages {
        let lines: Vec<&str> = page.trim().lines().collect();
        for (nth, line) in lines.iter().enumerate() {
            let is_last = nth + 1 == lines.len();
            if !(is_last && has_numbers || (nth == 0 || is_last) && is_repeated(line)) {
                text += &format!("{}\n", line.trim());
            }
        }
    }
    text
}
