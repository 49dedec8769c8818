//! From Markdown to HTML, whose reader does the rest.

use gabarito_runner::regex;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Whether it has a fence or a table, and a heading or a label to go with it. An example's own lines may look like anything.
pub(crate) fn is_markdown(text: &str) -> bool {
    regex!(r"(?m)^ {0,3}(?:```|~~~|\|? *:?-+:? *\| *:?-+|#{1,6} +\w.*\n\s*\n)").is_match(text)
}

pub(crate) fn to_html(text: &str) -> String {
    let mut is_product = false;
    let events = Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_MATH).into_offset_iter();
    let as_written = events.map(|(event, bytes)| match event {
        // The signs of `2*N and 3*M` are no emphasis.
        Event::Start(Tag::Emphasis) if text[..bytes.start].ends_with(char::is_alphanumeric) => {
            is_product = true;
            Event::Text("*".into())
        }
        Event::End(TagEnd::Emphasis) if std::mem::take(&mut is_product) => Event::Text("*".into()),
        // Whoever pastes a statement means its line breaks.
        Event::SoftBreak => Event::HardBreak,
        event => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, as_written);
    html
}
