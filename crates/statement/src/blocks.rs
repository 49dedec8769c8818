//! A page, as far as its structure matters here.

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Line(String),
    /// A heading, and its level from 1.
    Heading(String, u8),
    /// Text whose lines are exactly as written: `<pre>`, or a fence.
    Verbatim(String),
    /// A table's row, by its cells.
    Row(Vec<Vec<Block>>),
}

/// As plain lines, each with its line break. A row's cells follow one another.
pub(crate) fn text_of(blocks: &[Block]) -> String {
    let text = |block: &Block| match block {
        Block::Line(line) | Block::Heading(line, _) => format!("{line}\n"),
        Block::Verbatim(text) => format!("{}\n", text.trim_end()),
        Block::Row(cells) => cells.iter().map(|cell| text_of(cell)).collect(),
    };
    blocks.iter().map(text).collect()
}
