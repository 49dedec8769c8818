//! From HTML to blocks of text. Nothing in the page is run or loaded.

use gabarito_message::{Message, msg};
use gabarito_runner::regex;
use scraper::{ElementRef, Html, Node};

use crate::blocks::Block;

/// The parser's time grows with the square of how deep tags nest.
const MAX_TAGS: usize = 40_000;
const MAX_DEPTH: usize = 150;

const UNSEEN: [&str; 11] =
    ["head", "script", "style", "noscript", "template", "button", "select", "textarea", "svg", "nav", "iframe"];
const BREAKING: [&str; 18] = [
    "p",
    "div",
    "li",
    "ul",
    "ol",
    "section",
    "article",
    "center",
    "blockquote",
    "table",
    "dd",
    "dt",
    "hr",
    "caption",
    "summary",
    "details",
    "header",
    "footer",
];

/// Whether the text has the tags of a page, and not only a stray one.
pub(crate) fn is_html(text: &str) -> bool {
    regex!(r"(?i)</(?:p|div|h[1-6]|table|pre|body)>").is_match(text)
}

pub(crate) fn blocks(html: &str) -> Result<Vec<Block>, Message> {
    if html.matches('<').count() > MAX_TAGS {
        return Err(msg!(
            "a page may have up to {MAX_TAGS} tags; copy only the problem",
            "uma página pode ter até {MAX_TAGS} marcas; copie só o problema"
        ));
    }
    Ok(blocks_in(Html::parse_document(html).root_element(), 0))
}

fn blocks_in(element: ElementRef<'_>, depth: usize) -> Vec<Block> {
    let mut reader = Reader::default();
    reader.children(element, depth);
    reader.end_paragraph();
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    line: String,
    is_verbatim: bool,
}

impl Reader {
    fn end_line(&mut self) {
        if self.is_verbatim {
            return self.line.push('\n');
        }
        // Only no-break spaces keep their width.
        let words: Vec<&str> = self.line.split_ascii_whitespace().collect();
        self.blocks.push(Block::Line(words.join(" ").replace('\u{A0}', " ").trim_end().into()));
        self.line.clear();
    }

    fn end_paragraph(&mut self) {
        let is_open = if self.is_verbatim { !self.line.ends_with('\n') } else { !self.line.trim_ascii().is_empty() };
        if is_open && !self.line.is_empty() {
            self.end_line();
        }
    }

    fn children(&mut self, element: ElementRef<'_>, depth: usize) {
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.line += text,
                (_, Some(inner)) if depth < MAX_DEPTH => self.element(inner, depth + 1),
                _ => {}
            }
        }
    }

    fn element(&mut self, element: ElementRef<'_>, depth: usize) {
        if let Some(formula) = formula(element) {
            return self.line += &formula;
        }
        match element.value().name() {
            _ if is_unseen(element) => {}
            "br" => self.end_line(),
            name @ ("sup" | "sub") => {
                self.line += if name == "sup" { "^" } else { "_" };
                self.line += element.text().collect::<String>().trim();
            }
            "pre" if !self.is_verbatim => {
                let mut inner = Self { is_verbatim: true, ..Self::default() };
                inner.children(element, depth);
                self.add(Block::Verbatim(inner.line.replace('\u{A0}', " ")));
            }
            "tr" if !self.is_verbatim => {
                self.add(Block::Row(element.child_elements().map(|cell| blocks_in(cell, depth + 1)).collect()));
            }
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") if !self.is_verbatim => {
                let title = crate::blocks::text_of(&blocks_in(element, depth));
                self.add(Block::Heading(title.trim().replace('\n', " "), name.as_bytes()[1] - b'0'));
            }
            name if BREAKING.contains(&name) => {
                self.end_paragraph();
                self.children(element, depth);
                self.end_paragraph();
            }
            _ => self.children(element, depth),
        }
    }

    fn add(&mut self, block: Block) {
        self.end_paragraph();
        self.blocks.push(block);
    }
}

/// Buttons, and the drawn twin of a formula whose source is in the page too.
fn is_unseen(element: ElementRef<'_>) -> bool {
    let tag = element.value();
    let is_unseen_class =
        |class: &str| regex!(r"^(?:MathJax|katex-html$|btn-copy$|input-output-copier$|lang-ja$)").is_match(class);
    UNSEEN.contains(&tag.name()) || tag.attr("hidden").is_some() || tag.classes().any(is_unseen_class)
}

/// The LaTeX that MathJax or KaTeX drew.
fn formula(element: ElementRef<'_>) -> Option<String> {
    let source = match element.value().name() {
        "script" if element.attr("type")?.starts_with("math/tex") => element,
        "math" => element.descendent_elements().find(|inner| inner.value().name() == "annotation")?,
        _ => return None,
    };
    Some(source.text().collect())
}
