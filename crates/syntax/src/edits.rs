//! Rewriting a copy of a program. Nothing here adds or removes a line unless its text does.

use std::cmp::Reverse;
use std::ops::Range;

use crate::tree::{Node, SourceFile};

#[derive(Clone)]
struct Edit<'a> {
    file: &'a SourceFile,
    bytes: Range<usize>,
    before: String,
    after: String,
    deletes: bool,
}

/// Changes to a program. They may nest; of two around the same bytes, the earlier is the outer.
#[derive(Clone, Default)]
pub struct Edits<'a>(Vec<Edit<'a>>);

impl<'a> Edits<'a> {
    /// Just one [`replace`](Self::replace).
    pub fn replacing(node: Node<'a>, text: impl Into<String>) -> Self {
        let mut edits = Self::default();
        edits.replace(node, text);
        edits
    }

    /// Just one [`wrap`](Self::wrap).
    pub fn wrapping(node: Node<'a>, before: impl Into<String>, after: impl Into<String>) -> Self {
        let mut edits = Self::default();
        edits.wrap(node, before, after);
        edits
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds text on both sides of a node.
    pub fn wrap(&mut self, node: Node<'a>, before: impl Into<String>, after: impl Into<String>) {
        self.wrap_bytes(node.file, node.bytes(), before, after);
    }

    /// Adds text on both sides of these bytes.
    pub fn wrap_bytes(
        &mut self,
        file: &'a SourceFile,
        bytes: Range<usize>,
        before: impl Into<String>,
        after: impl Into<String>,
    ) {
        self.0.push(Edit { file, bytes, before: before.into(), after: after.into(), deletes: false });
    }

    /// Adds text just inside the braces of a block.
    pub fn wrap_inside(&mut self, block: Node<'a>, before: impl Into<String>, after: impl Into<String>) {
        let start = block.start() + 1;
        self.wrap_bytes(block.file, start..start.max(block.end() - 1), before, after);
    }

    /// Puts text in a node's place.
    pub fn replace(&mut self, node: Node<'a>, text: impl Into<String>) {
        self.0.push(Edit {
            file: node.file,
            bytes: node.bytes(),
            before: text.into(),
            after: String::new(),
            deletes: true,
        });
    }

    /// The text of `node` with the changes, which must all be inside it.
    pub fn applied_to(&self, node: Node<'a>) -> String {
        self.applied_within(node.file, node.bytes())
    }

    /// The name and the new text of each file that is changed.
    pub fn changed_files(&self) -> Vec<(&'a str, String)> {
        let mut files: Vec<&SourceFile> = self.0.iter().map(|edit| edit.file).collect();
        files.sort_by_key(|file| &file.name);
        files.dedup_by_key(|file| &file.name);
        files.into_iter().map(|file| (file.name.as_str(), self.applied_within(file, 0..file.text().len()))).collect()
    }

    /// These bytes of a file with the changes, which must all be inside them.
    pub fn applied_within(&self, file: &SourceFile, part: Range<usize>) -> String {
        let mut edits: Vec<&Edit<'_>> = self.0.iter().filter(|edit| std::ptr::eq(edit.file, file)).collect();
        edits.sort_by_key(|edit| (edit.bytes.start, Reverse(edit.bytes.end)));
        let source = file.text();
        let mut text = String::new();
        let mut copied = part.start;
        let mut open: Vec<&Edit<'_>> = Vec::new();
        for next in edits.into_iter().map(Some).chain([None]) {
            let start = next.map_or(part.end, |edit| edit.bytes.start);
            while let Some(edit) = open.pop_if(|edit| edit.bytes.end <= start) {
                text += source.get(copied..edit.bytes.end).unwrap_or_default();
                text += &edit.after;
                copied = copied.max(edit.bytes.end);
            }
            // What lay in a replaced piece is gone with it.
            if start < copied {
                continue;
            }
            text += &source[copied..start];
            if let Some(edit) = next {
                text += &edit.before;
                copied = if edit.deletes { edit.bytes.end } else { start };
                open.push(edit);
            }
        }
        text
    }
}

#[test]
fn edits_nest_in_any_order() {
    use crate::kind::Kind;

    let file = SourceFile::parse("a.c", "int main(){f(a+b);g();}".into(), Some(&crate::grammar::C));
    let mut edits = Edits::replacing(file.root().find(Kind::Binary)[0], "0");
    file.find(Kind::Name).skip(1).for_each(|name| edits.wrap(name, "<", ">"));
    file.find(Kind::ExpressionStatement).for_each(|statement| edits.wrap(statement, "[", "]"));
    assert_eq!(edits.applied_to(file.root()), "int main(){[<f>(0);][<g>();]}");
}
