//! Examples whose ends the markup shows: the cells of a table, and verbatim blocks under labels.

use super::labels::{Kind, Label, joined};
use super::plain;
use crate::blocks::{Block, text_of};
use crate::stated::Sample;

pub(crate) fn of_markup(blocks: &[Block]) -> Vec<Sample> {
    let mut reader = Reader::default();
    blocks.iter().for_each(|block| reader.block(block));
    reader.examples
}

#[derive(Default)]
struct Reader {
    examples: Vec<Sample>,
    has_examples_begun: bool,
    /// What the next verbatim block is.
    awaited: Option<Kind>,
    input: Option<String>,
    /// The columns of the input and of the answer, in a table of examples.
    columns: Option<(usize, usize)>,
}

fn tidied(text: &str) -> String {
    joined(&Vec::from_iter(text.lines()))
}

impl Reader {
    fn add(&mut self, input: String, answer: &str) {
        self.examples.push(Sample { input, answer: tidied(answer), is_doubtful: false });
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Line(line) => self.line(line),
            Block::Heading(title, _) => {
                self.awaited.take_if(|_| Label::of(title).is_none());
                self.columns = None;
                self.line(title);
            }
            Block::Verbatim(text) => self.verbatim(text),
            Block::Row(cells) => self.row(cells),
        }
    }

    fn line(&mut self, line: &str) {
        let Some(label) = Label::of(line) else { return };
        self.has_examples_begun |= label.is_of_example;
        // Under a bare "Input" that comes before the examples, a verbatim block describes the input.
        let may_have_no_input = label.is_of_example || self.awaited == Some(Kind::Section);
        if self.has_examples_begun && (label.kind != Kind::Output || self.input.is_some() || may_have_no_input) {
            self.awaited = Some(label.kind);
        }
        if label.kind == Kind::Input && self.has_examples_begun {
            self.input = Some(String::new());
        }
    }

    fn verbatim(&mut self, text: &str) {
        match self.awaited {
            Some(Kind::Input) => self.input = Some(tidied(text)),
            Some(Kind::Output) => {
                let input = self.input.take().unwrap_or_default();
                self.add(input, text);
            }
            // The labels are inside it.
            _ if self.has_examples_begun => return self.examples.extend(plain::of_exact_text(text)),
            _ => {}
        }
        self.awaited = None;
    }

    fn row(&mut self, cells: &[Vec<Block>]) {
        let texts: Vec<String> = cells.iter().map(|cell| text_of(cell)).collect();
        let column =
            |kind| texts.iter().position(|text| Label::of(text.trim()).is_some_and(|label| label.kind == kind));
        if let Some(columns) = column(Kind::Input).zip(column(Kind::Output)) {
            self.columns = Some(columns);
            return;
        }
        match self.columns.and_then(|(input, answer)| texts.get(input).zip(texts.get(answer))) {
            Some((input, answer)) => self.add(tidied(input), answer),
            // The table only lays the page out.
            None => cells.iter().flatten().for_each(|block| self.block(block)),
        }
    }
}
