//! A statement's Markdown, drawn for a terminal.

use gabarito_message::escaped;
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::terminal::{BOLD, padded};

#[derive(Default)]
struct Page {
    text: String,
    width: usize,
    /// The paragraph, heading or cell being read.
    words: String,
    /// The next number of each open list, if it has numbers.
    lists: Vec<Option<u64>>,
    bullet: String,
    table: Vec<Vec<String>>,
    links: Vec<String>,
}

/// Headings in bold, paragraphs refilled and tables aligned. Code and formulas stay as they were written.
pub fn drawn(source: &str, width: usize) -> String {
    let mut page = Page { width, ..Page::default() };
    gabarito_engine::markdown::events(source).for_each(|event| page.add(event));
    page.text.trim_end().to_owned() + "\n"
}

impl Page {
    fn add(&mut self, event: Event<'_>) {
        match event {
            Event::Text(text) => self.words += &text,
            Event::Code(code) => self.words += &format!("`{code}`"),
            Event::InlineMath(formula) | Event::DisplayMath(formula) => self.words += &format!("${formula}$"),
            Event::SoftBreak => self.words.push(' '),
            Event::HardBreak | Event::End(TagEnd::Item) => self.end_line(),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                self.links.push(dest_url.into_string())
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let target = self.links.pop().filter(|target| !self.words.ends_with(target));
                self.words.extend(target.map(|target| format!(" ({target})")));
            }
            Event::Start(Tag::List(first)) => {
                self.end_line();
                self.lists.push(first);
            }
            Event::Start(Tag::Item) => {
                let number =
                    self.lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                self.bullet = number.map_or("- ".into(), |number| format!("{number}. "));
            }
            Event::End(TagEnd::List(_)) => {
                self.lists.pop();
                self.end_block();
            }
            Event::End(TagEnd::Heading(_)) => {
                self.text += &format!("{BOLD}{}{BOLD:#}\n\n", harmless(&std::mem::take(&mut self.words)));
            }
            Event::End(TagEnd::CodeBlock) => {
                self.text
                    .extend(std::mem::take(&mut self.words).lines().map(|line| format!("    {}\n", harmless(line))));
                self.end_block();
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => self.table.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                let cell = harmless(&std::mem::take(&mut self.words));
                self.table.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            Event::End(TagEnd::Table) => self.end_table(),
            Event::End(TagEnd::Paragraph | TagEnd::HtmlBlock) | Event::Start(Tag::CodeBlock(_)) => self.end_block(),
            _ => {}
        }
    }

    fn end_line(&mut self) {
        if self.words.is_empty() {
            return;
        }
        let first = "  ".repeat(self.lists.len().saturating_sub(1)) + &std::mem::take(&mut self.bullet);
        let (words, rest) =
            (harmless(std::mem::take(&mut self.words).replace('\n', " ").trim_end()), " ".repeat(first.len()));
        self.text += &(textwrap::fill(
            &words,
            textwrap::Options::new(self.width).initial_indent(&first).subsequent_indent(&rest),
        ) + "\n");
    }

    fn end_block(&mut self) {
        self.end_line();
        if self.lists.is_empty() && !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    fn end_table(&mut self) {
        let rows = std::mem::take(&mut self.table);
        let width = |column: usize| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(|cell| textwrap::core::display_width(cell))
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
        for row in &rows {
            let cells: String = row.iter().zip(&widths).map(|(cell, width)| padded(cell, width + 3)).collect();
            self.text += &format!("  {}\n", cells.trim_end());
        }
        self.end_block();
    }
}

fn harmless(text: &str) -> String {
    escaped(&text.replace('\t', "    ").replace('\u{A0}', " "))
}
