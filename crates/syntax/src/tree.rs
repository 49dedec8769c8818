//! A parsed file, and moving about in it.
//!
//! tree-sitter finds a node's parent by walking down from the root, which on a long `else if` chain makes every question
//! slow. So its tree is copied into an array, where each node knows what is around it.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::grammar::{Family, Grammar};
use crate::kind::{Kind, Pattern};

/// Past this, a source is generated data, and only its start is parsed.
const MAX_PARSED_BYTES: usize = 2 << 20;

/// The kinds of which each node knows the nearest one around it.
const REMEMBERED: [Kind; 3] = [Kind::Function, Kind::Loop, Kind::Block];

/// A source file, with its tree.
pub struct SourceFile {
    /// Its path in the program.
    pub name: String,
    family: Family,
    is_cpp: bool,
    text: String,
    line_starts: Vec<usize>,
    /// In the order of the text, so that all that is inside a node follows it.
    entries: Vec<Entry>,
    symbols: Vec<(String, Kind)>,
    field_names: Vec<String>,
}

#[derive(Clone)]
struct Entry {
    /// Its place in `symbols`.
    symbol: usize,
    /// The place in `field_names` of what its parent calls it.
    field: Option<usize>,
    bytes: Range<usize>,
    parent: Option<usize>,
    /// The index after its last descendant.
    end: usize,
    nearest: [Option<usize>; REMEMBERED.len()],
    is_named: bool,
    is_missing: bool,
    has_error: bool,
}

impl SourceFile {
    /// Parses `text`, whose lines end with LF. With no grammar it has lines, and an empty tree.
    pub fn parse(name: &str, text: String, grammar: Option<&Grammar>) -> Self {
        let parsed_bytes = if grammar.is_some() { text.floor_char_boundary(MAX_PARSED_BYTES) } else { 0 };
        let family = grammar.map_or(Family::Other, |grammar| grammar.family);
        let grammar = grammar.unwrap_or(&crate::grammar::C);
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&(grammar.parser)()).expect("the grammars are built with the library");
        let tree = parser.parse(&text[..parsed_bytes], None).expect("nothing cancels the parser");
        let later_starts = text.match_indices('\n').map(|(at, _)| at + 1);
        let mut file = Self {
            name: name.into(),
            family,
            is_cpp: std::ptr::eq(grammar, &crate::grammar::CPP),
            line_starts: std::iter::once(0).chain(later_starts).collect(),
            text,
            entries: Vec::new(),
            symbols: Vec::new(),
            field_names: Vec::new(),
        };
        file.copy_tree(&tree, grammar);
        file
    }

    fn copy_tree(&mut self, tree: &tree_sitter::Tree, grammar: &Grammar) {
        let mut symbols: HashMap<u16, usize> = HashMap::new();
        let mut cursor = tree.walk();
        let mut parent: Option<usize> = None;
        loop {
            let node = cursor.node();
            let symbol = *symbols.entry(node.kind_id()).or_insert_with(|| {
                let kind = if node.is_named() { grammar.kind_of(node.kind()) } else { Kind::Other };
                self.symbols.push((node.kind().into(), kind));
                self.symbols.len() - 1
            });
            let index = self.entries.len();
            let mut nearest = parent.map(|parent| self.entries[parent].nearest).unwrap_or_default();
            if let Some(slot) = REMEMBERED.iter().position(|kind| *kind == self.symbols[symbol].1) {
                nearest[slot] = Some(index);
            }
            let field = cursor.field_name().map(|name| self.field_number(name));
            self.entries.push(Entry {
                symbol,
                field,
                bytes: node.byte_range(),
                parent,
                end: index + 1,
                nearest,
                is_named: node.is_named(),
                is_missing: node.is_missing(),
                has_error: node.has_error(),
            });
            if cursor.goto_first_child() {
                parent = Some(index);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(finished) = parent else { return };
                cursor.goto_parent();
                self.entries[finished].end = self.entries.len();
                parent = self.entries[finished].parent;
            }
        }
    }

    fn field_number(&mut self, name: &str) -> usize {
        self.field_names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.field_names.push(name.into());
            self.field_names.len() - 1
        })
    }

    /// The family of its language.
    pub fn family(&self) -> Family {
        self.family
    }

    /// Whether it is C++, and not only of its family.
    pub fn is_cpp(&self) -> bool {
        self.is_cpp
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of a line, counted from 1, without its line break.
    pub fn line_bytes(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.line_starts.get(line.checked_sub(1)?)?;
        match self.line_starts.get(line) {
            Some(next) => Some(start..next - 1),
            None => (start < self.text.len()).then_some(start..self.text.len()),
        }
    }

    /// The line that a byte is on, from 1.
    pub fn line_of(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    /// The node of the whole file.
    pub fn root(&self) -> Node<'_> {
        Node { file: self, index: 0, is_whole_line: false }
    }

    /// The nodes that start within these bytes, in the order of the text.
    pub(crate) fn starting_in(&self, bytes: Range<usize>) -> impl Iterator<Item = Node<'_>> {
        let first_from = |byte: usize| self.entries.partition_point(|entry| entry.bytes.start < byte);
        (first_from(bytes.start)..first_from(bytes.end)).map(|index| self.root().at(index))
    }

    /// The innermost node that holds this byte.
    pub(crate) fn node_at(&self, byte: usize) -> Option<Node<'_>> {
        let last_started = self.entries.partition_point(|entry| entry.bytes.start <= byte).checked_sub(1)?;
        self.root().at(last_started).outwards().find(|node| node.bytes().contains(&byte))
    }
}

/// A piece of a source file.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// Its file.
    pub file: &'a SourceFile,
    index: usize,
    /// Only the line is known, and it has other statements too.
    pub(crate) is_whole_line: bool,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.file, other.file) && self.index == other.index
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.index.hash(hasher);
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.file.entries[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { file: self.file, index, is_whole_line: false }
    }

    /// The same node, to be shown as its whole line.
    pub(crate) fn as_whole_line(self) -> Self {
        Self { is_whole_line: true, ..self }
    }

    /// What it is, in any language.
    pub fn kind(self) -> Kind {
        self.file.symbols[self.entry().symbol].1
    }

    /// What its own grammar calls it. Only code about one language should ask.
    pub fn symbol(self) -> &'a str {
        &self.file.symbols[self.entry().symbol].0
    }

    /// Whether it fits `pattern`.
    pub fn is(self, pattern: impl Pattern) -> bool {
        pattern.matches(self.kind(), self.symbol())
    }

    /// Whether it is more than a keyword or a sign.
    pub fn is_named(self) -> bool {
        self.entry().is_named
    }

    /// Whether the parser had to imagine it.
    pub fn is_missing(self) -> bool {
        self.entry().is_missing
    }

    /// Whether there is a syntax error in it.
    pub fn has_error(self) -> bool {
        self.entry().has_error
    }

    /// Whether it is one word or sign.
    pub fn is_token(self) -> bool {
        self.entry().end == self.index + 1 && !self.is(Kind::Comment)
    }

    /// Its bytes in the file.
    pub fn bytes(self) -> Range<usize> {
        self.entry().bytes.clone()
    }

    /// Its first byte.
    pub fn start(self) -> usize {
        self.entry().bytes.start
    }

    /// The byte after its last.
    pub fn end(self) -> usize {
        self.entry().bytes.end
    }

    /// Its text.
    pub fn text(self) -> &'a str {
        self.file.text.get(self.bytes()).unwrap_or_default()
    }

    /// The line on which it starts, from 1.
    pub fn line(self) -> usize {
        self.file.line_of(self.start())
    }

    /// How many bytes of that line come before it.
    pub fn column(self) -> usize {
        self.start() - self.file.line_starts[self.line() - 1]
    }

    /// The node around it.
    pub fn parent(self) -> Option<Self> {
        Some(self.at(self.entry().parent?))
    }

    /// What that node calls it.
    pub fn field_name(self) -> Option<&'a str> {
        Some(&self.file.field_names[self.entry().field?])
    }

    /// Its parts, with the signs and the comments.
    fn parts(self) -> impl Iterator<Item = Self> {
        let inside = move |index: usize| (index < self.entry().end).then(|| self.at(index));
        std::iter::successors(inside(self.index + 1), move |part| inside(part.entry().end))
    }

    /// Its parts, signs and comments aside.
    pub fn children(self) -> Vec<Self> {
        self.parts().filter(|part| part.is_child()).collect()
    }

    fn is_child(self) -> bool {
        self.is_named() && !self.is(Kind::Comment)
    }

    /// The children of its parent that come after it.
    pub fn later_siblings(self) -> impl Iterator<Item = Self> {
        let end = self.parent().map_or(0, |parent| parent.entry().end);
        let next = move |node: &Self| (node.entry().end < end).then(|| self.at(node.entry().end));
        std::iter::successors(next(&self), next).filter(|sibling| sibling.is_child())
    }

    /// Its first part of this name.
    pub fn field(self, name: &str) -> Option<Self> {
        self.parts().find(|part| part.field_name() == Some(name))
    }

    /// All its parts of this name.
    pub fn fields(self, name: &str) -> Vec<Self> {
        self.parts().filter(|part| part.field_name() == Some(name)).collect()
    }

    /// The text of its part of this name, or nothing.
    pub fn field_text(self, name: &str) -> &'a str {
        self.field(name).map_or("", Self::text)
    }

    /// Itself and all that is inside it, in the order of the text.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.index..self.entry().end).map(move |index| self.at(index))
    }

    /// Those of them that fit `pattern`.
    pub fn find(self, pattern: impl Pattern) -> Vec<Self> {
        self.descendants().filter(|node| node.is(pattern)).collect()
    }

    /// Itself and what is around it, innermost first.
    pub fn outwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The first of those that fits `pattern`.
    pub fn enclosing(self, pattern: impl Pattern) -> Option<Self> {
        match REMEMBERED.iter().position(|kind| Some(*kind) == pattern.as_kind()) {
            Some(slot) => Some(self.at(self.entry().nearest[slot]?)),
            None => self.outwards().find(|node| node.is(pattern)),
        }
    }

    /// Whether its text holds that of `other`.
    pub fn contains(self, other: Self) -> bool {
        std::ptr::eq(self.file, other.file) && self.start() <= other.start() && other.end() <= self.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grammar::{C, JAVA, JAVASCRIPT, PYTHON};

    #[test]
    fn every_language_has_the_same_kinds() {
        let sources = [
            (&C, "int f(int n) { while (n < 9) { n = g(v[n]); } return n; }"),
            (&JAVA, "class A { int f(int n) { while (n < 9) { n = g(v[n]); } return n; } }"),
            (&JAVASCRIPT, "function f(n) { while (n < 9) { n = g(v[n]) } return n }"),
            (&PYTHON, "def f(n):\n    while n < 9:\n        n = g(v[n])\n    return n\n"),
        ];
        for (grammar, text) in sources {
            let file = SourceFile::parse("a", text.into(), Some(grammar));
            let only = |kind| match file.root().find(kind)[..] {
                [node] => node,
                _ => panic!("{kind:?} in {text}"),
            };
            let texts =
                [Kind::Binary, Kind::Assignment, Kind::Call, Kind::Index, Kind::Number].map(|kind| only(kind).text());
            assert_eq!(texts, ["n < 9", "n = g(v[n])", "g(v[n])", "v[n]", "9"]);
            // What each node remembers is what a walk outwards finds.
            for node in file.root().descendants() {
                for kind in REMEMBERED {
                    assert!(node.enclosing(kind) == node.enclosing(&[kind]));
                }
            }
            assert!(only(Kind::Index).enclosing(Kind::Loop) == Some(only(Kind::Loop)));
            assert!(only(Kind::Return).enclosing(Kind::Loop).is_none());
        }
    }
}
