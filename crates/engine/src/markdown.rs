//! Reading a statement's Markdown.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The events of `source`, with tables and maths. Stars inside a word, as in `2*3*4`, stay what they are.
pub fn events(source: &str) -> impl Iterator<Item = Event<'_>> {
    Parser::new_ext(source, Options::ENABLE_TABLES | Options::ENABLE_MATH).into_offset_iter().map(|(event, range)| {
        let is_in_word = || source[..range.start].ends_with(|before: char| before.is_alphanumeric() || before == ')');
        match event {
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if is_in_word() => Event::Text("*".into()),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_in_word() => Event::Text("**".into()),
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            other => other,
        }
    })
}
