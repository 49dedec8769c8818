//! Source text as a syntax tree. A source with mistakes still gets one, with error nodes in it.

pub use tree_sitter::Node;
use tree_sitter::{Parser, Tree};

/// Past this, a source is generated data, and only its start is parsed.
const MOST_PARSED_BYTES: usize = 2 << 20;

/// A parsed source.
pub struct SyntaxTree {
    source: String,
    tree: Tree,
}

impl SyntaxTree {
    pub(crate) fn parse(grammar: &tree_sitter::Language, source: String) -> Self {
        let mut parser = Parser::new();
        parser.set_language(grammar).expect("the grammars are built with the library");
        let parsed = &source[..source.floor_char_boundary(MOST_PARSED_BYTES)];
        let tree = parser.parse(parsed, None).expect("nothing cancels the parser");
        Self { source, tree }
    }

    /// A source in a language that has no grammar here: its lines, under an empty tree.
    pub(crate) fn unparsed(source: String) -> Self {
        Self { source, ..Self::parse(&tree_sitter_c::LANGUAGE.into(), String::new()) }
    }

    /// The whole text, with LF line ends.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The node of the whole file.
    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// The text of a node.
    pub fn text(&self, node: Node<'_>) -> &str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a node's named part, or nothing.
    pub fn field(&self, node: Node<'_>, name: &str) -> &str {
        node.child_by_field_name(name).map_or("", |part| self.text(part))
    }

    /// The nodes of these kinds, in the order of the text.
    pub fn find<'a>(&'a self, kinds: &'a [&str]) -> impl Iterator<Item = Node<'a>> {
        descendants(self.root()).filter(|node| kinds.contains(&node.kind()))
    }

    /// The words and symbols, comments aside.
    pub fn tokens(&self) -> impl Iterator<Item = Node<'_>> {
        descendants(self.root()).filter(|node| node.child_count() == 0 && !node.kind().ends_with("comment"))
    }

    /// The first of these tokens in a row. This finds things even where macros confuse the tree.
    pub fn sequence(&self, words: &[&str]) -> Option<Node<'_>> {
        let tokens: Vec<Node<'_>> = self.tokens().collect();
        let matches = |window: &&[Node<'_>]| window.iter().map(|&token| self.text(token)).eq(words.iter().copied());
        tokens.windows(words.len()).find(matches).map(|window| window[0])
    }
}

/// The node and all that is inside it, in the order of the text.
pub fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let (mut cursor, mut is_done) = (node.walk(), false);
    std::iter::from_fn(move || {
        let current = (!is_done).then(|| cursor.node())?;
        if !cursor.goto_first_child() {
            while !is_done && !cursor.goto_next_sibling() {
                is_done = !cursor.goto_parent();
            }
        }
        Some(current)
    })
}

/// The nodes around this one, innermost first.
pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// The node's parts, punctuation and comments aside.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.kind().ends_with("comment")).collect()
}

/// The line on which the node starts, from 1.
pub fn line(node: Node<'_>) -> usize {
    node.start_position().row + 1
}
